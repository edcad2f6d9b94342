/* A compiled subject: typed functions that are built once, in a directory, and then served by as
 * many processes as a run needs. See docs/guides/compilers.md. */
#ifndef FS_SUBJECT_COMPILED_BUILD_H
#define FS_SUBJECT_COMPILED_BUILD_H

#include "cases/selection.h"

/* As the user gave them; each may be NULL. */
typedef struct fs_build_options {
    char *compiler; /* a shipped name or a description file */
    char *float_type;
    char *python;
    char *keep; /* the directory to build in and leave */
    gboolean uncompiled;
    /* Not the user's: a case with a refused signature passes if its others do, as it did when
     * baselines had format 2. */
    bool overlooks_refusals;
} fs_build_options;

static inline bool fs_needs_build(const fs_build_options *options)
{
    return options->compiler != NULL || options->float_type != NULL;
}

typedef struct fs_build fs_build;

/* Each builds, with progress on standard error; NULL with an error if nothing could be checked. The
 * first takes the usual functions for the selected shipped cases, and the second a function for
 * every one of `requests`, a list of strings. */
fs_build *fs_build_usual(const fs_build_options *options, const GPtrArray *cases,
                         const fs_selection *selection, GError **error);
fs_build *fs_build_exactly(const fs_build_options *options, const GPtrArray *requests,
                           GError **error);

/* Removes the directory, unless it is to be kept. */
void fs_build_free(fs_build *build);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fs_build, fs_build_free)

/* A new command line that serves it. */
char **fs_build_command(const fs_build *build);

/* What the compiler refused, and in which words: a list of strings. */
const GPtrArray *fs_build_notes(const fs_build *build);

#endif
