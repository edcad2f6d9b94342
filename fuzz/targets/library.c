/* The targets of floatspec_add_fuzzers: a third party's library against the reference. */
#include <stdlib.h>

#include "adapters/c/floatspec_library.h"
#include "harness/differential.h"

static floatspec_buffer reply;

static void ask_library(fs_batch *batch)
{
    for (size_t i = 0; i < batch->exchanges->len; i++) {
        fs_exchange *exchange = fs_batch_at(batch, i);
        floatspec_answer(&floatspec_subject, exchange->request, &reply);
        exchange->reply = g_string_chunk_insert(batch->texts, reply.bytes);
    }
}

static void close_library(void)
{
    free(reply.bytes);
}

fz_counterpart fz_counterpart_open(void)
{
    fz_counterpart library = {.answer = ask_library, .close = close_library};
    g_autoptr(GError) error = NULL;
    floatspec_answer(&floatspec_subject, FS_HELLO, &reply);
    if (!fs_identity_parse(reply.bytes, "the library", &library.identity, &error)) {
        fz_give_up("floatspec_subject: %s", error->message);
    }
    return library;
}
