/* Vector files: recorded cases in explained groups. See docs/vectors.md. */
#ifndef FS_CASES_VECTORS_VECTORS_H
#define FS_CASES_VECTORS_VECTORS_H

#include "expect/judge.h"

/* An edition is the set of cases of one release. A released edition never gains or loses a case. */
enum { FS_NEWEST_EDITION = 2 };

typedef struct fs_group {
    const char *name; /* AREA/HAZARD */
    const char *why;  /* "" if a user's file gives none */
    const char *rule; /* such as "ARITH-4", or "" */
    int edition;      /* that brought its cases */
} fs_group;

/* Reads the number of an edition that this release has. */
bool fs_read_edition(const char *text, int *edition, GError **error);

/* A request and the answer that one standard expects. */
typedef struct fs_case {
    const char *request;
    const char *expected;
    const fs_operation *operation;
    const fs_group *group;
} fs_case;

/* Owns every text and group that it hands out. */
typedef struct fs_vectors fs_vectors;

/* Loads files, and the *.vec files at any depth of directories, from a list that ends with NULL. */
fs_vectors *fs_vectors_load(const char *const *paths, GError **error);
void fs_vectors_free(fs_vectors *vectors);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fs_vectors, fs_vectors_free)

/* Of fs_group, in the order of the files. */
const GPtrArray *fs_vectors_groups(const fs_vectors *vectors);

/* The last part of the path that the group was loaded from, or "(shipped)". */
const char *fs_vectors_source(const fs_vectors *vectors, const fs_group *group);

/* A new array of every fs_case that applies under the judge's standard, in the order of the files.
 * No request comes twice. */
GArray *fs_vectors_cases(const fs_vectors *vectors, fs_judge *judge);

/* Whether any version has this request. */
bool fs_vectors_contain(const fs_vectors *vectors, const char *request);

#endif
