#include "protocol/value.h"

/* Room for `size` more bytes, to be given back through `finish`. */
static char *reserve(GString *line, size_t size)
{
    const size_t length = line->len;
    if (length + size >= line->allocated_len) {
        g_string_set_size(line, length + size);
    }
    return line->str + length;
}

static void finish(GString *line, char *end)
{
    *end = '\0';
    line->len = (size_t)(end - line->str);
}

static char *write_hex(char *out, uint64_t number, int digits)
{
    for (int i = digits - 1; i >= 0; i--, number >>= 4) {
        out[i] = "0123456789abcdef"[number & 0xf];
    }
    return out + digits;
}

static char *write_short_hex(char *out, uint64_t number)
{
    return write_hex(out, number, (67 - __builtin_clzll(number | 1)) / 4);
}

static char *write_int(char *out, pf_int n)
{
    if (n.negative) {
        *out++ = '-';
    }
    out = write_short_hex(out, n.count > 0 ? n.limbs[n.count - 1] : 0);
    for (size_t i = n.count; i > 1; i--) {
        out = write_hex(out, n.limbs[i - 2], 16);
    }
    return out;
}

static char *write_text(char *out, const fs_value *value, bool is_part)
{
    const char *end = value->text.bytes + value->text.length;
    for (const char *at = value->text.bytes; at < end;) {
        gunichar code = (unsigned char)*at;
        if (code >= 0x80 && value->kind == FS_STR) {
            code = g_utf8_get_char(at);
            at = g_utf8_next_char(at);
        } else {
            at++;
        }
        if (code >= '!' && code <= '~' && code != '\\' && !(is_part && code == '|')) {
            *out++ = (char)code;
        } else {
            *out++ = '\\';
            out = write_short_hex(out, code);
            *out++ = ';';
        }
    }
    return out;
}

static void append_plain(GString *line, const fs_value *value, bool is_part)
{
    char *out = reserve(line, 40 + 16 * value->integer.count + 4 * value->text.length);
    if (!is_part && out != line->str) {
        *out++ = ' ';
    }
    *out++ = FS_KIND_LETTERS[__builtin_ctz(value->kind)];
    *out++ = ':';
    if (value->kind & (FS_FLOAT | FS_COMPLEX)) {
        out = write_hex(out, fs_bits_of(value->real), 16);
    } else if (value->kind & (FS_INT | FS_BOOL)) {
        out = write_int(out, value->integer);
    } else if (value->text.length > 0) {
        out = write_text(out, value, is_part);
    }
    if (value->kind == FS_COMPLEX) {
        *out++ = ',';
        out = write_hex(out, fs_bits_of(value->imag), 16);
    }
    finish(line, out);
}

void fs_put_value(GString *line, const fs_value *value)
{
    static const char *const actions[] = {"", "sub:", "raise", "notimplemented"};
    if (value->kind == FS_LIST) {
        fs_put_list(line, value->list.items, value->list.count);
        return;
    }
    if (value->kind != FS_OBJECT) {
        append_plain(line, value, false);
        return;
    }
    const fs_object *object = value->object;
    fs_put_word(line, object->base.kind == FS_NONE ? "o:object" : "o:");
    if (object->base.kind != FS_NONE) {
        append_plain(line, &object->base, true);
    }
    for (size_t i = 0; i < object->method_count; i++) {
        const fs_method *method = &object->methods[i];
        g_string_append_printf(line, "|%s=%s", method->name, actions[method->action]);
        if (method->action == FS_RETURN || method->action == FS_RETURN_SUBCLASS) {
            append_plain(line, &method->result, true);
        }
    }
}

void fs_put_word(GString *line, const char *word)
{
    const size_t length = strlen(word);
    char *out = reserve(line, length + 1);
    if (out != line->str) {
        *out++ = ' ';
    }
    /* NOLINTNEXTLINE(bugprone-not-null-terminated-result): finish ends the text. */
    finish(line, (char *)memcpy(out, word, length) + length);
}

void fs_put_float(GString *line, double x)
{
    append_plain(line, &(fs_value){FS_FLOAT, .real = x}, false);
}

void fs_put_int(GString *line, pf_int n)
{
    append_plain(line, &(fs_value){FS_INT, .integer = n}, false);
}

void fs_put_int64(GString *line, int64_t n)
{
    const uint64_t magnitude = n < 0 ? -(uint64_t)n : (uint64_t)n;
    fs_put_int(line, (pf_int){&magnitude, n != 0, n < 0});
}

void fs_put_bool(GString *line, bool truth)
{
    fs_put_word(line, truth ? "b:1" : "b:0");
}

void fs_put_complex(GString *line, double real, double imag)
{
    append_plain(line, &(fs_value){FS_COMPLEX, .real = real, .imag = imag}, false);
}

void fs_put_text(GString *line, fs_kind kind, const char *bytes, size_t length)
{
    append_plain(line, &(fs_value){kind, .text = {bytes, length}}, false);
}

void fs_put_str(GString *line, const char *text)
{
    fs_put_text(line, FS_STR, text, strlen(text));
}

void fs_put_list(GString *line, const fs_value *items, size_t count)
{
    fs_put_word(line, "l:");
    for (size_t i = 0; i < count; i++) {
        append_plain(i > 0 ? g_string_append_c(line, ',') : line, &items[i], true);
    }
}
