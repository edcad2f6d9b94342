#include "subject/transcript.h"

#include "base/files.h"
#include "base/text_hash.h"
#include "protocol/route_source.h"

struct fs_transcript {
    fs_identity identity;
    fs_batch *batch;       /* the handshake, then the cases */
    guint64 first_id;      /* of the cases */
    GHashTable *exchanges; /* by request */
};

/* Small enough for any adapter's ints, and never 1. */
static guint64 first_id_for(const char *const *requests, size_t count)
{
    uint64_t hash = FS_TEXT_HASH_START;
    for (size_t i = 0; i < count; i++) {
        hash = fs_hash_text(fs_hash_text(hash, requests[i]), "\n");
    }
    return 100000000 + hash % 800000000;
}

void fs_put_requests(GString *out, const GPtrArray *requests)
{
    const guint64 first = first_id_for((const char *const *)requests->pdata, requests->len);
    g_string_append(out, "0 " FS_HELLO "\n");
    for (guint i = 0; i < requests->len; i++) {
        g_string_append_printf(out, "%" G_GUINT64_FORMAT " ", first + i);
        fs_put_wire_request(out, requests->pdata[i]);
        g_string_append_c(out, '\n');
    }
}

/* Its place in the batch; past the end for an id that is not this file's. */
static guint64 place_of(const fs_transcript *transcript, guint64 id)
{
    return id == 0 ? 0 : id < transcript->first_id ? G_MAXUINT64 : id - transcript->first_id + 1;
}

/* Steps past the id. */
static bool read_id(char **line, guint64 *id, GError **error)
{
    fs_tidy_tokens(*line);
    char *space = strchr(*line, ' ');
    if (space != NULL) {
        *space = '\0';
    }
    if (space == NULL || !g_ascii_string_to_unsigned(*line, 10, 0, G_MAXUINT, id, NULL)) {
        return fs_fail(error, "the line does not start with an id and a space");
    }
    *line = space + 1;
    return true;
}

static bool read_request(char *line, size_t number, void *context, GError **error)
{
    (void)number;
    fs_transcript *transcript = context;
    fs_batch *batch = transcript->batch;
    guint64 id = 0;
    if (!read_id(&line, &id, error)) {
        return false;
    }
    transcript->first_id = batch->exchanges->len == 1 ? id : transcript->first_id;
    if (place_of(transcript, id) != batch->exchanges->len ||
        (id == 0 && strcmp(line, FS_HELLO) != 0)) {
        return fs_fail(error, "this is not what floatspec export --format requests wrote");
    }
    g_autoptr(fs_arena) arena = fs_arena_new();
    g_autoptr(GString) spelling = g_string_new(NULL);
    fs_request request;
    if (id > 0) {
        fs_strip_source(line);
        const char *problem = fs_request_parse(line, arena, &request);
        if (problem != NULL) {
            return fs_fail(error, "%s", problem);
        }
        fs_put_request(spelling, &request);
    }
    fs_batch_add(batch, spelling->str, NULL);
    return true;
}

static bool read_reply(char *line, size_t number, void *context, GError **error)
{
    (void)number;
    fs_transcript *transcript = context;
    fs_batch *batch = transcript->batch;
    guint64 id = 0;
    if (!read_id(&line, &id, error)) {
        return false;
    }
    if (place_of(transcript, id) >= batch->exchanges->len) {
        return fs_fail(error, "no request has this id; these are the replies to another export");
    }
    fs_exchange *exchange = fs_batch_at(batch, (size_t)place_of(transcript, id));
    if (exchange->outcome == FS_ANSWERED) {
        return fs_fail(error, "another reply has this id");
    }
    g_autofree char *reply = fs_printable(line, strlen(line), FS_MAX_LINE);
    exchange->outcome = FS_ANSWERED;
    exchange->reply = g_string_chunk_insert(batch->texts, reply);
    return true;
}

bool fs_transcript_is_sealed(const fs_transcript *transcript)
{
    return transcript->first_id != 1;
}

static bool check_whole(const fs_transcript *transcript, const char *path, GError **error)
{
    g_autoptr(GPtrArray) requests = g_ptr_array_new();
    for (guint i = 1; i < transcript->batch->exchanges->len; i++) {
        g_ptr_array_add(requests, (char *)fs_batch_at(transcript->batch, i)->request);
    }
    return !fs_transcript_is_sealed(transcript) ||
           transcript->first_id ==
               first_id_for((const char *const *)requests->pdata, requests->len) ||
           fs_fail(error,
                   "%s was cut short or changed after floatspec export wrote it; it now holds %u "
                   "requests",
                   path, requests->len);
}

fs_transcript *fs_transcript_load(const char *requests, const char *replies, GError **error)
{
    g_autoptr(fs_transcript) transcript = g_new0(fs_transcript, 1);
    fs_batch *batch = transcript->batch = fs_batch_new();
    transcript->exchanges = g_hash_table_new(g_str_hash, g_str_equal);
    if (!fs_read_lines(requests, read_request, transcript, error) ||
        !check_whole(transcript, requests, error) ||
        !fs_read_lines(replies, read_reply, transcript, error)) {
        return NULL;
    }
    if (batch->exchanges->len == 0 || fs_batch_at(batch, 0)->outcome != FS_ANSWERED) {
        fs_fail(error, "%s: there is no reply to the handshake, request 0", replies);
        return NULL;
    }
    bool stopped = false;
    for (guint i = 1; i < batch->exchanges->len; i++) {
        fs_exchange *exchange = fs_batch_at(batch, i);
        if (exchange->outcome != FS_ANSWERED && !stopped) {
            exchange->outcome = FS_DIED;
            exchange->detail = "it is the first request without a reply";
            stopped = true;
        }
        g_hash_table_insert(transcript->exchanges, (char *)exchange->request, exchange);
    }
    return fs_identity_parse(fs_batch_at(batch, 0)->reply, replies, &transcript->identity, error)
               ? g_steal_pointer(&transcript)
               : NULL;
}

void fs_transcript_free(fs_transcript *transcript)
{
    fs_batch_free(transcript->batch);
    g_hash_table_unref(transcript->exchanges);
    g_free(transcript);
}

const fs_identity *fs_transcript_identity(const fs_transcript *transcript)
{
    return &transcript->identity;
}

guint fs_transcript_size(const fs_transcript *transcript)
{
    return g_hash_table_size(transcript->exchanges);
}

const fs_exchange *fs_transcript_find(const fs_transcript *transcript, const char *request)
{
    return g_hash_table_lookup(transcript->exchanges, request);
}
