#include "subject/subject.h"

fs_batch *fs_batch_new(void)
{
    fs_batch *batch = g_new0(fs_batch, 1);
    batch->exchanges = g_array_new(FALSE, FALSE, sizeof(fs_exchange));
    batch->texts = g_string_chunk_new(1 << 12);
    return batch;
}

void fs_batch_free(fs_batch *batch)
{
    g_array_unref(batch->exchanges);
    g_string_chunk_free(batch->texts);
    g_free(batch);
}

void fs_batch_clear(fs_batch *batch)
{
    g_array_set_size(batch->exchanges, 0);
    g_string_chunk_clear(batch->texts);
}

void fs_batch_add(fs_batch *batch, const char *request, const void *kin)
{
    const fs_exchange exchange = {.request = g_string_chunk_insert(batch->texts, request),
                                  .kin = kin,
                                  .outcome = FS_NOT_ASKED};
    g_array_append_val(batch->exchanges, exchange);
}

fs_exchange *fs_batch_add_case(fs_batch *batch, const fs_case *one, const void *kin)
{
    const fs_exchange exchange = {.request = one->request, .kin = kin, .outcome = FS_NOT_ASKED};
    g_array_append_val(batch->exchanges, exchange);
    return fs_batch_at(batch, batch->exchanges->len - 1);
}
