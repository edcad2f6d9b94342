/* What a baseline file says, with the line that says it. See docs/reference/baselines.md. */
#ifndef FS_BASELINE_BASELINE_FILE_H
#define FS_BASELINE_BASELINE_FILE_H

#include <stdint.h>

#include "base/arena.h"
#include "base/error.h"

enum { FS_BASELINE_FORMAT = 3 };

/* The names that follow @vectors, beside paths. Lines before the first have the source "". */
#define FS_SHIPPED "(shipped)"
#define FS_SWEPT "(sweep)"

typedef struct fs_entry {
    const char *name;   /* of a case; or the text after the directive */
    const char *answer; /* of a case or a scope; else NULL */
    const char *source;
    const char *old_request; /* if the line is in the notation of formats 1 and 2 */
    size_t line;             /* from 1 */
    struct fs_entry *next;   /* another line with the same name */
} fs_entry;

typedef struct fs_baseline_file {
    int format;         /* 1 if the file does not say */
    int edition;        /* 0 if it does not say */
    GPtrArray *traits;  /* of KEY=VALUE */
    GArray *settings;   /* of size_t: the lines of those three, and others that say nothing */
    GHashTable *cases;  /* these five are from a name to its fs_entry */
    GHashTable *scopes; /* @unsupported and @missing: a head, and perhaps a group */
    GHashTable *flaky;
    GHashTable *sources;
    GPtrArray *digest_lines; /* see old_formats.h */
    GHashTable *digests;
    uint64_t fingerprint; /* of what it says, in any order and spelling */
    fs_arena *arena;
} fs_baseline_file;

/* The line that gives every case of a scope this answer. The caller frees it. */
char *fs_scope_line(const char *scope, const char *answer);

/* A file that does not exist is an empty one. */
fs_baseline_file *fs_baseline_file_read(const char *path, GError **error);
void fs_baseline_file_free(fs_baseline_file *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fs_baseline_file, fs_baseline_file_free)

/* The entries of one of its tables, every line of each name, in the order of the file. */
GPtrArray *fs_entries_of(GHashTable *table);

#endif
