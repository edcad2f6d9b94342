/* No fuzzing engine runs on Windows, so no link is ever opened. */
#include "os/engine_link.h"

#include <errno.h>

fs_engine_link *fs_engine_link_open(G_GNUC_UNUSED int target, G_GNUC_UNUSED int map)
{
    errno = ENOSYS;
    return NULL;
}

void fs_engine_link_free(G_GNUC_UNUSED fs_engine_link *link)
{
}

uint8_t *fs_engine_link_map(G_GNUC_UNUSED const fs_engine_link *link)
{
    return NULL;
}

fs_engine_event fs_engine_link_wait(G_GNUC_UNUSED fs_engine_link *const *links,
                                    G_GNUC_UNUSED size_t count, G_GNUC_UNUSED int milliseconds,
                                    G_GNUC_UNUSED size_t *ready)
{
    return FS_ENGINE_GONE;
}

void fs_engine_link_send(G_GNUC_UNUSED fs_engine_link *link, G_GNUC_UNUSED const uint32_t *words,
                         G_GNUC_UNUSED size_t count)
{
}

size_t fs_engine_link_input(G_GNUC_UNUSED fs_engine_link *link, G_GNUC_UNUSED uint8_t *bytes,
                            G_GNUC_UNUSED size_t size)
{
    return 0;
}

void fs_free_shared_memory_of(G_GNUC_UNUSED int process, G_GNUC_UNUSED gint64 since)
{
}

uint8_t *fs_shared_memory_new(G_GNUC_UNUSED size_t size, G_GNUC_UNUSED int *id)
{
    errno = ENOSYS;
    return NULL;
}

void fs_shared_memory_free(G_GNUC_UNUSED uint8_t *memory)
{
}
