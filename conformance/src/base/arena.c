#include "base/arena.h"

#include <stdbool.h>

#include <stdalign.h>
#include <stddef.h>
#include <string.h>

enum { FIRST_BLOCK = 1 << 13, LATER_BLOCK = 1 << 16 };

struct fs_arena {
    char *free;
    size_t room;
    GSList *later; /* blocks, and pieces too large to share one */
    alignas(max_align_t) char first[FIRST_BLOCK];
};

fs_arena *fs_arena_new(void)
{
    fs_arena *arena = g_new(fs_arena, 1);
    arena->later = NULL;
    fs_arena_reset(arena);
    return arena;
}

void fs_arena_free(fs_arena *arena)
{
    fs_arena_reset(arena);
    g_free(arena);
}

void *fs_arena_take(fs_arena *arena, size_t size)
{
    size += -size % alignof(max_align_t);
    if (size > arena->room) {
        const bool is_large = size > LATER_BLOCK / 8;
        arena->later = g_slist_prepend(arena->later, g_malloc(is_large ? size : LATER_BLOCK));
        if (is_large) {
            return arena->later->data;
        }
        arena->free = arena->later->data;
        arena->room = LATER_BLOCK;
    }
    arena->free += size;
    arena->room -= size;
    return arena->free - size;
}

char *fs_arena_text(fs_arena *arena, const char *text)
{
    const size_t size = strlen(text) + 1;
    return memcpy(fs_arena_take(arena, size), text, size);
}

void fs_arena_reset(fs_arena *arena)
{
    arena->free = arena->first;
    arena->room = sizeof arena->first;
    if (arena->later != NULL) {
        g_slist_free_full(g_steal_pointer(&arena->later), g_free);
    }
}
