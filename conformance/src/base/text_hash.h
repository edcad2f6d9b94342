/* The FNV-1a hash of Fowler, Noll and Vo. Stored files depend on it. */
#ifndef FS_BASE_TEXT_HASH_H
#define FS_BASE_TEXT_HASH_H

#include <stdint.h>

#define FS_TEXT_HASH_START UINT64_C(0xcbf29ce484222325)

/* Continues from `hash`. */
static inline uint64_t fs_hash_text(uint64_t hash, const char *text)
{
    for (; *text != '\0'; text++) {
        hash = (hash ^ (unsigned char)*text) * UINT64_C(0x100000001b3);
    }
    return hash;
}

#endif
