/* The sources of requests that the first two bytes of a fuzzer's input choose from. */
#ifndef FS_CASES_FAMILIES_FUZZ_SOURCE_H
#define FS_CASES_FAMILIES_FUZZ_SOURCE_H

#include "cases/families/fuzz_input.h"

enum { FS_FUZZ_HEADER = 3, FS_MOST_FUZZ_ITEMS = 60 };

/* A raw source asks every operation of its area that takes operands of its shape. In a shape, f is
 * a float, i an int of 64 bits, j one of 32, n an int of any size, s a str, y bytes, 0 None, b a
 * bool and l a list of floats. */
typedef struct fs_fuzz_source {
    uint16_t key;
    const char *area;
    const char *shape; /* NULL for the area's families */
    GPtrArray *operations;
    fs_group group;
} fs_fuzz_source;

/* Of fs_fuzz_source, in the order of their keys. */
const GArray *fs_fuzz_sources(void);

/* The first whose key is not below the input's. */
const fs_fuzz_source *fs_source_of(const uint8_t *bytes, size_t size);

bool fs_source_has_text(const fs_fuzz_source *from);

fs_kind fs_kind_of_letter(char letter);

/* 0 for an operand that takes what is left. */
size_t fs_size_of_letter(char letter);

#endif
