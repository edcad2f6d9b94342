/* Cases in a form that can be checked without floatspec: see docs/reference/export.md. */
#ifndef FS_EXPORT_EXPORT_H
#define FS_EXPORT_EXPORT_H

#include <jansson.h>

#include "cases/selection.h"
#include "protocol/python.h"

typedef struct fs_exported_case {
    const fs_group *group;
    const char *request;
    char *expected; /* with its message only if that is to be compared */
    char *python;
    json_t *traits; /* what the judge would allow, as docs/export.schema.json describes it */
} fs_exported_case;

typedef struct fs_export {
    const pf_profile *profile;
    fs_level level;
    bool holds_every_case; /* even those that no reply could fail */
    fs_spelling spelling;  /* FS_AS_LITERALS or FS_AS_COMPUTED */
    bool has_named_routes;
    bool is_for_compiler;
    bool has_every_profile; /* the file picks its answers by the running version */
    GArray *cases;          /* of fs_exported_case; they borrow from the vectors */
} fs_export;

/* An empty array that frees what its cases own. */
GArray *fs_exported_cases_new(void);

/* Sets export->cases to the selected cases, for every hash width. The caller unrefs the array. */
bool fs_export_gather(fs_export *export, const fs_selection *selection, const fs_vectors *vectors,
                      GError **error);

static inline const fs_exported_case *fs_exported_at(const fs_export *export, size_t index)
{
    return &g_array_index(export->cases, fs_exported_case, index);
}

/* Whether its source, as written, would cost a whole-program compiler the whole file. */
bool fs_troubles_compilers(const fs_exported_case *exported);

typedef bool fs_export_writer(const fs_export *export, GString *out, GError **error);

fs_export_writer fs_export_program, fs_export_pytest, fs_export_unittest;

/* As the user gives them. */
typedef struct fs_export_options {
    const fs_selection *selection;
    const pf_profile *profile;
    fs_level level;
    const char *output;
    const char *format;
    const char *operands; /* these two may be NULL */
    const char *baseline;
    bool names_profile;
    bool is_for_compiler;
    size_t kilobytes; /* 0 for no limit */
} fs_export_options;

/* Writes the selected cases to the output. */
bool fs_export_cases(fs_export_options options, GError **error);

#endif
