/* Vector files: recorded cases in explained groups. See docs/reference/vectors.md. */
#ifndef FS_CASES_VECTORS_VECTORS_H
#define FS_CASES_VECTORS_VECTORS_H

#include "base/error.h"
#include "expect/judge.h"
#include "protocol/route.h"

/* An edition is the set of cases of one release. A released edition never gains or loses a case. */
enum { FS_NEWEST_EDITION = 3 };

bool fs_read_edition(const char *text, int *edition, GError **error);

/* Owns every text and group that it hands out. */
typedef struct fs_vectors fs_vectors;

/* Loads files, and the *.vec files at any depth of directories, from a list that ends with NULL.
 * Without a list, loads the shipped ones. */
fs_vectors *fs_vectors_load(const char *const *paths, GError **error);
void fs_vectors_free(fs_vectors *vectors);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fs_vectors, fs_vectors_free)

/* Of fs_group, in the order of the files. */
const GPtrArray *fs_vectors_groups(const fs_vectors *vectors);

/* The path, as it was given, that the group was loaded from; NULL for the shipped vectors. */
const char *fs_vectors_source(const fs_vectors *vectors, const fs_group *group);

/* A new array of every fs_case of the judge's version of Python, in the order of the files, with
 * those that its subject cannot be asked. No request comes twice. Of the shipped vectors, it has
 * either those of the C API or the others, as the judge's standard says. */
GPtrArray *fs_vectors_cases(const fs_vectors *vectors, fs_judge *judge);

/* The requests of every version, in any order. The caller frees the array. */
GPtrArray *fs_vectors_requests(const fs_vectors *vectors);

#endif
