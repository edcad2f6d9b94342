/* The files inside the single-file program, as cmake/pack.cmake writes them. */
#ifndef FS_BASE_PACKED_H
#define FS_BASE_PACKED_H

#include <stddef.h>

typedef struct fs_packed_file {
    const char *name;
    size_t size;
    size_t start; /* of its Zstandard frame in fs_packed_bytes */
    size_t packed_size;
} fs_packed_file;

/* The last has no name. */
extern const fs_packed_file fs_packed_files[];

/* The assembler defines this, under the same symbol on every system. */
extern const char fs_packed_bytes[] __asm__("fs_packed_bytes");

#endif
