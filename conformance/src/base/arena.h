/* Scratch memory for parsed values, released all at once. */
#ifndef FS_BASE_ARENA_H
#define FS_BASE_ARENA_H

#include <glib.h>

typedef struct fs_arena fs_arena;

fs_arena *fs_arena_new(void);
void fs_arena_free(fs_arena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fs_arena, fs_arena_free)

/* Uninitialised, aligned for any value, and valid until the next reset. */
void *fs_arena_take(fs_arena *arena, size_t size);
char *fs_arena_text(fs_arena *arena, const char *text); /* a copy */
void fs_arena_reset(fs_arena *arena);

#endif
