#include "subject/calibration.h"

#include <math.h>

enum { LONG_TEXT = 5000, SHOWN_SIZE = 120 };

typedef struct probe {
    const char *value;
    const char *advice;
} probe;

#define FLOAT_ADVICE                                                                               \
    "a float is 16 hex digits, and every bit must survive; for singles, say float=32 in the "      \
    "handshake"
#define NAN_ADVICE "if NaNs lose their sign or payload, say nan=lost in the handshake"
#define INT_ADVICE "an int is signed hex of any size; answer unsupported if it does not fit"
#define TEXT_ADVICE "text writes a space, a backslash and all outside printable ASCII as \\HEX;"
#define OTHER_ADVICE "a value must keep its type; answer unsupported for a type that is missing"

static const probe probes[] = {
    {"f:3ff8000000000000", FLOAT_ADVICE},
    {"f:0000000000000000", FLOAT_ADVICE},
    {"f:8000000000000000", FLOAT_ADVICE},
    {"f:0000000000000001", FLOAT_ADVICE},
    {"f:800fffffffffffff", FLOAT_ADVICE},
    {"f:3fd5555555555555", FLOAT_ADVICE},
    {"f:433fffffffffffff", FLOAT_ADVICE},
    {"f:7fefffffffffffff", FLOAT_ADVICE},
    {"f:fff0000000000000", FLOAT_ADVICE},
    {"f:fff8000000abcdef", NAN_ADVICE},
    {"i:0", INT_ADVICE},
    {"i:-1f", INT_ADVICE},
    {"i:80000000", INT_ADVICE},
    {"i:20000000000001", INT_ADVICE},
    {"i:-8000000000000001", INT_ADVICE},
    {"i:123456789abcdef0fedcba9876543210123456789abcdef", INT_ADVICE},
    {"b:0", OTHER_ADVICE},
    {"b:1", OTHER_ADVICE},
    {"n:", OTHER_ADVICE},
    {"s:", TEXT_ADVICE},
    {"s:\\20;a;b:c'\"#\\5c;n\\9;\\d;\\a;", TEXT_ADVICE},
    {"s:1\\0;2\\7f;", TEXT_ADVICE},
    {"s:\\a0;\\661;\\1d7ce;", TEXT_ADVICE},
    {"s:\\d800;", "answer unsupported if a str cannot hold a lone surrogate"},
    {"y:\\0;1\\80;\\ff;", TEXT_ADVICE},
    {"a:1\\ff;", OTHER_ADVICE},
    {"m:1\\ff;", OTHER_ADVICE},
    {"c:3ff8000000000000,c004000000000000", OTHER_ADVICE},
};

/* A binary32 subject gets these in place of the floats above. */
static const probe single_probes[] = {
    {"f:3ff8000000000000", FLOAT_ADVICE}, {"f:8000000000000000", FLOAT_ADVICE},
    {"f:36a0000000000000", FLOAT_ADVICE}, {"f:b80fffffc0000000", FLOAT_ADVICE},
    {"f:3fd5555560000000", FLOAT_ADVICE}, {"f:416fffffe0000000", FLOAT_ADVICE},
    {"f:47efffffe0000000", FLOAT_ADVICE}, {"f:fff0000000000000", FLOAT_ADVICE},
    {"f:fff8abcde0000000", NAN_ADVICE},
};

static bool is_nan(const fs_value *value)
{
    return value->kind == FS_FLOAT && isnan(value->real);
}

static bool is_faithful(const char *value, const char *text, const fs_identity *identity)
{
    g_autoptr(fs_arena) arena = fs_arena_new();
    fs_reply reply;
    if (fs_reply_parse(text, arena, &reply) != NULL) {
        return false;
    }
    if (reply.form != FS_REPLY_OK || reply.count != 1) {
        return reply.form == FS_REPLY_UNSUPPORTED;
    }
    fs_value sent;
    fs_value_parse(value, strlen(value), arena, &sent);
    if (!identity->keeps_nan_bits && is_nan(&sent)) {
        return is_nan(&reply.values[0]);
    }
    g_autoptr(GString) echoed = g_string_new(NULL);
    fs_put_value(echoed, &reply.values[0]);
    return strcmp(echoed->str, value) == 0;
}

static bool echo(fs_conversation *conversation, const fs_identity *identity, double seconds,
                 probe sent, GError **error)
{
    g_autoptr(GStringChunk) texts = g_string_chunk_new(SHOWN_SIZE);
    g_autofree char *request = g_strconcat("echo ", sent.value, NULL);
    g_autofree char *shown = fs_printable(request, strlen(request), SHOWN_SIZE);
    fs_exchange exchange;
    fs_conversation_say(conversation, request);
    if (!fs_conversation_hear(conversation, seconds, texts, &exchange)) {
        return fs_fail(error, "the adapter failed calibration at \"%s\": %s", shown,
                       exchange.detail);
    }
    if (is_faithful(sent.value, exchange.reply, identity)) {
        return true;
    }
    g_autofree char *reply = fs_printable(exchange.reply, strlen(exchange.reply), SHOWN_SIZE);
    return fs_fail(error,
                   "the adapter failed calibration: it answered \"%s\" with \"%s\", not with ok "
                   "and the same value\nRule: %s.",
                   shown, reply, sent.advice);
}

/* A new token. */
static char *as_stored(const char *token, fs_last_bits last_bits)
{
    g_autoptr(fs_arena) arena = fs_arena_new();
    fs_value single;
    fs_value_parse(token, strlen(token), arena, &single);
    single.real = fs_as_stored(single.real, last_bits);
    GString *stored = g_string_new(NULL);
    fs_put_value(stored, &single);
    return g_string_free(stored, FALSE);
}

bool fs_calibrate(fs_conversation *conversation, const fs_identity *identity, double seconds,
                  GError **error)
{
    for (size_t i = 0; identity->widths.is_binary32 && i < G_N_ELEMENTS(single_probes); i++) {
        g_autofree char *stored = as_stored(single_probes[i].value, identity->widths.last_bits);
        if (!echo(conversation, identity, seconds, (probe){stored, single_probes[i].advice},
                  error)) {
            return false;
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(probes); i++) {
        if (!(identity->widths.is_binary32 && probes[i].value[0] == 'f') &&
            !echo(conversation, identity, seconds, probes[i], error)) {
            return false;
        }
    }
    g_autofree char *digits = g_strnfill(LONG_TEXT, '7');
    g_autofree char *long_text = g_strconcat("s:", digits, NULL);
    return echo(conversation, identity, seconds,
                (probe){long_text, "a line may be of any length up to 16 MiB"}, error);
}
