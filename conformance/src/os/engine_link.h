/* What a process needs in order to stand in for the target of a fuzzing engine: the pipes and the
 * input file that the engine gave to that target, and its map of coverage. Linux only. */
#ifndef FS_OS_ENGINE_LINK_H
#define FS_OS_ENGINE_LINK_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct fs_engine_link fs_engine_link;

/* Opens the descriptors 0, 198 and 199 of the process `target`, and attaches the shared memory with
 * the id `map`. NULL with errno on failure. */
fs_engine_link *fs_engine_link_open(int target, int map);
void fs_engine_link_free(fs_engine_link *link);

uint8_t *fs_engine_link_map(const fs_engine_link *link);

typedef enum fs_engine_event { FS_ENGINE_ASKS, FS_ENGINE_IDLE, FS_ENGINE_GONE } fs_engine_event;

/* Waits for the engine's next word of four bytes on one or two links, and says which had it. */
fs_engine_event fs_engine_link_wait(fs_engine_link *const *links, size_t count, int milliseconds,
                                    size_t *ready);
void fs_engine_link_send(fs_engine_link *link, const uint32_t *words, size_t count);

/* Reads the start of the present input, and returns its length. */
size_t fs_engine_link_input(fs_engine_link *link, uint8_t *bytes, size_t size);

/* New shared memory that another process can attach by its id, and that goes when its last user
 * does. NULL with errno on failure. */
uint8_t *fs_shared_memory_new(size_t size, int *id);
void fs_shared_memory_free(uint8_t *memory);

/* Has the system free the private shared memory that a process made, when its last user ends. A
 * process id can be used twice, so memory from before `since`, in Unix seconds, is left alone. */
void fs_free_shared_memory_of(int process, gint64 since);

#endif
