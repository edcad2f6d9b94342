/* Input families: each draws requests around one hazard. The choices come from a seed, for sweeps
 * and vectors, or from a fuzzer's bytes. See docs/reference/sweep.md. */
#ifndef FS_CASES_FAMILIES_FAMILY_H
#define FS_CASES_FAMILIES_FAMILY_H

#include "cases/vectors/vectors.h"

typedef struct fs_family fs_family;

size_t fs_family_count(void);
const fs_family *fs_family_at(size_t index);
const fs_family *fs_family_find(const char *name); /* NULL if there is none */

/* Its name, AREA/HAZARD, with its reason and its rule. */
const fs_group *fs_family_group(const fs_family *family);

/* Below FS_FAMILY_IDS, unique within its area, and never changed or reused. */
enum { FS_FAMILY_IDS = 32 };
unsigned fs_family_id(const fs_family *family);

/* Its share of a sweep, from 1 to FS_MAX_WEIGHT: more where more can go wrong. */
enum { FS_MAX_WEIGHT = 8 };
unsigned fs_family_weight(const fs_family *family);

/* Appends request number `index` of the family's endless sequence for `seed`. It depends on these
 * three alone, on any machine. */
void fs_family_request(const fs_family *family, uint64_t seed, uint64_t index, GString *request);

/* Working memory, for callers that draw many requests. One thread uses it at a time. */
typedef struct fs_generator fs_generator;

fs_generator *fs_generator_new(void);
void fs_generator_free(fs_generator *generator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fs_generator, fs_generator_free)

/* The same request as fs_family_request gives, valid until the generator's next use. */
const char *fs_generate(fs_generator *generator, const fs_family *family, uint64_t seed,
                        uint64_t index);

/* Gets a well-formed request, valid during the call. */
typedef void fs_request_function(const char *request, const fs_family *family, void *context);

enum { FS_MAX_DECODED = 128 };

/* Decodes a fuzzer's input for `area`, one of fs_areas, into 1 to `limit` related requests:
 * those of the input itself, and then those of variants that differ from it in one byte.
 * Any bytes decode, even none. The first byte, modulo FS_FAMILY_IDS, is a family's id, and the rest
 * are its choices. Returns false if no family has that id yet: another then stands in, and the
 * input should stay out of a corpus, since a new family would change its meaning.
 *
 * In each area, family 0 takes its floats, ints and text almost directly from the bytes, so that
 * dictionaries and traced comparisons work on it. */
bool fs_decode_some(fs_generator *generator, const char *area, const uint8_t *bytes, size_t size,
                    int limit, fs_request_function *each, void *context);

static inline bool fs_decode_input(fs_generator *generator, const char *area, const uint8_t *bytes,
                                   size_t size, fs_request_function *each, void *context)
{
    return fs_decode_some(generator, area, bytes, size, FS_MAX_DECODED, each, context);
}

#endif
