#include "subject/conversation.h"

#include "protocol/route_source.h"

enum {
    ID_SIZE = sizeof "18446744073709551615 ",
    BLOCK_SIZE = 4 << 10,
    SHOWN_SIZE = 200,
    LONG_REPLY = 16 << 10,
    MAX_LONG_REPLY_BYTES = 4 * FS_MAX_LINE
};

/* An id and its space, at the end of `buffer`. printf would be most of the cost of a request. */
static fs_text spell_id(uint64_t id, char buffer[ID_SIZE])
{
    char *start = buffer + ID_SIZE;
    *--start = ' ';
    do {
        *--start = (char)('0' + id % 10);
        id /= 10;
    } while (id != 0);
    return (fs_text){start, (size_t)(buffer + ID_SIZE - start)};
}

bool fs_conversation_start(fs_conversation *conversation, char **argv, char **variables,
                           GError **error)
{
    conversation->process = fs_process_start_with(argv, variables, error);
    conversation->asked = conversation->answered = 0;
    conversation->unannounced = 0;
    conversation->has_begun = conversation->sends_blocks = false;
    return conversation->process != NULL;
}

/* Puts the line "#SIZE" before the requests that were queued since the last such line. */
static void close_block(fs_conversation *conversation)
{
    if (conversation->unannounced > 0) {
        GString *input = fs_process_input(conversation->process);
        char header[ID_SIZE + 1];
        g_snprintf(header, sizeof header, "#%zu\n", conversation->unannounced);
        g_string_insert(input, (gssize)(input->len - conversation->unannounced), header);
        conversation->unannounced = 0;
    }
}

void fs_conversation_say(fs_conversation *conversation, const char *request)
{
    char buffer[ID_SIZE];
    const fs_text id = spell_id(conversation->asked++, buffer);
    GString *input = fs_process_input(conversation->process);
    const size_t start = input->len;
    g_string_append_len(input, id.bytes, (gssize)id.length);
    fs_put_wire_request(input, request);
    g_string_append_c(input, '\n');
    conversation->unannounced += conversation->sends_blocks ? input->len - start : 0;
    if (conversation->unannounced >= BLOCK_SIZE) {
        close_block(conversation);
    }
}

void fs_conversation_flush(fs_conversation *conversation)
{
    close_block(conversation);
    fs_process_flush(conversation->process);
}

static const char *keep_printable(GStringChunk *texts, const char *text, size_t length)
{
    unsigned char unprintable = 0;
    for (size_t i = 0; i < length; i++) {
        unprintable |= (unsigned char)(text[i] - ' ') > '~' - ' ';
    }
    if (!unprintable) {
        return g_string_chunk_insert_len(texts, text, (gssize)length);
    }
    /* No token holds \x, so such a reply cannot come to parse. */
    g_autofree char *shown = fs_printable(text, length, length);
    return g_string_chunk_insert(texts, shown);
}

static void put_event(const fs_conversation *conversation, fs_heard heard, fs_text line,
                      double seconds, GString *detail)
{
    g_autofree char *shown = fs_printable(line.bytes, line.length, SHOWN_SIZE);
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(detail, "the subject ");
    switch (heard) {
    case FS_HEARD_LINE:
        g_string_append_printf(detail,
                               "printed \"%s\" in place of the reply to request %" G_GUINT64_FORMAT,
                               shown, conversation->answered);
        return;
    case FS_HEARD_FLOOD:
        g_string_append_printf(detail, "flooded its standard output with \"%s\"", shown);
        return;
    case FS_HEARD_END:
        fs_process_put_ending(conversation->process, detail);
        break;
    case FS_HEARD_NOTHING:
        g_string_append_printf(detail, "gave no reply within %s s",
                               g_ascii_formatd(number, sizeof number, "%g", seconds));
        break;
    case FS_HEARD_INTERRUPT:
        g_string_assign(detail, "interrupted");
        return;
    }
    if (line.length > 0) {
        g_string_append_printf(detail, ", after printing \"%s\" with no newline", shown);
    }
}

/* Some interpreters print a traceback on standard output, and its last line says the most. */
static void put_later_output(fs_process *process, GString *detail)
{
    enum { MOST_LINES = 100, SHOWN_LINES = 12 };
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    for (fs_heard heard = FS_HEARD_LINE; heard == FS_HEARD_LINE && lines->len < MOST_LINES;) {
        fs_text line;
        heard = fs_process_read_line(process, 0.2, &line);
        if (heard == FS_HEARD_LINE || line.length > 0) {
            g_ptr_array_add(lines, fs_printable(line.bytes, line.length, SHOWN_SIZE));
        }
    }
    g_string_append(detail, lines->len > 0 ? "; its standard output went on:" : "");
    g_string_append(detail, lines->len > SHOWN_LINES ? "\n..." : "");
    for (guint i = lines->len - MIN(lines->len, SHOWN_LINES); i < lines->len; i++) {
        g_string_append_printf(detail, "\n%s", (char *)lines->pdata[i]);
    }
}

static void break_off(fs_conversation *conversation, fs_heard heard, fs_text line, double seconds,
                      GStringChunk *texts, fs_exchange *exchange)
{
    g_autoptr(GString) detail = g_string_new(NULL);
    put_event(conversation, heard, line, seconds, detail);
    if (heard == FS_HEARD_LINE &&
        (!conversation->has_begun || g_str_has_prefix(line.bytes, "Traceback"))) {
        put_later_output(conversation->process, detail);
    }
    g_autofree char *last_words = fs_process_last_words(conversation->process);
    if (heard != FS_HEARD_INTERRUPT && *last_words != '\0') {
        g_string_append_printf(detail, "%sits standard error ended with:\n%s",
                               strchr(detail->str, '\n') != NULL ? "\nand " : "; ", last_words);
    }
    exchange->outcome = heard == FS_HEARD_INTERRUPT ? FS_NOT_ASKED
                        : heard == FS_HEARD_NOTHING ? FS_TIMED_OUT
                                                    : FS_DIED;
    exchange->reply = NULL;
    exchange->detail = g_string_chunk_insert(texts, detail->str);
    g_clear_pointer(&conversation->process, fs_process_free);
}

bool fs_conversation_hear(fs_conversation *conversation, double seconds, GStringChunk *texts,
                          fs_exchange *exchange)
{
    char buffer[ID_SIZE];
    const fs_text id = spell_id(conversation->answered, buffer);
    close_block(conversation);
    fs_text line;
    fs_heard heard = fs_process_read_line(conversation->process, seconds, &line);
    if (heard == FS_HEARD_LINE && line.length > LONG_REPLY) {
        conversation->long_reply_bytes += line.length;
        heard = conversation->long_reply_bytes > MAX_LONG_REPLY_BYTES ? FS_HEARD_FLOOD : heard;
    }
    if (heard != FS_HEARD_LINE || line.length < id.length ||
        memcmp(line.bytes, id.bytes, id.length) != 0) {
        break_off(conversation, heard, line, seconds, texts, exchange);
        return false;
    }
    conversation->answered++;
    exchange->outcome = FS_ANSWERED;
    exchange->reply = keep_printable(texts, line.bytes + id.length, line.length - id.length);
    exchange->detail = NULL;
    return true;
}

bool fs_conversation_part(fs_conversation *conversation, double seconds, GError **error)
{
    const bool is_clean =
        conversation->process == NULL || fs_process_dismiss(conversation->process, seconds);
    if (!is_clean) {
        g_autoptr(GStringChunk) texts = g_string_chunk_new(SHOWN_SIZE);
        fs_exchange ending;
        break_off(conversation, FS_HEARD_END, (fs_text){"", 0}, seconds, texts, &ending);
        fs_fail(error, "after its last reply, %s", ending.detail);
    }
    g_clear_pointer(&conversation->process, fs_process_free);
    return is_clean;
}

void fs_conversation_end(fs_conversation *conversation)
{
    fs_conversation_part(conversation, 1, NULL);
}
