/* Kinds of input that are few enough to try them all. */
#ifndef FS_CASES_FAMILIES_EXHAUSTIVE_H
#define FS_CASES_FAMILIES_EXHAUSTIVE_H

#include "cases/families/family.h"

#define FS_EXHAUSTIVE_MODES "digits, spaces, halves, binades, specs, lengths, functions or all"

typedef struct fs_listing {
    const char *mode;
    /* Writes the operands of one request. */
    void (*put)(fs_generator *g, unsigned index);
    unsigned count;
    const char *before; /* the start of each request */
    const char *after;  /* further operands, or NULL */
    fs_group group;
} fs_listing;

/* Ends with a listing that has no mode. */
extern const fs_listing fs_listings[];

/* Valid until the generator's next use. `index` is below the listing's count. */
const char *fs_listing_request(fs_generator *g, const fs_listing *listing, uint64_t index);

#endif
