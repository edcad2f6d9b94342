/* Case files: the what `record` asks, in explained groups. See docs/reference/vectors.md. */
#ifndef FS_CASES_RECORD_CASE_FILE_H
#define FS_CASES_RECORD_CASE_FILE_H

#include "cases/families/family.h"
#include "cases/record/expressions.h"

/* A group, or what comes before the first. */
typedef struct fs_section {
    size_t line;
    GString *heading;        /* its directives, as a vector file has them */
    const fs_family *family; /* or NULL, if its cases were written out */
    guint64 draws;
    bool is_routed; /* its draws are asked on the routes of its group */
    GArray *cases;  /* of fs_written, whose texts the file owns */
} fs_section;

typedef struct fs_case_file {
    const char *path;
    int edition;
    bool has_route; /* the group that is being read has a @route */
    GPtrArray *sections;
    fs_expressions *expressions;
    GHashTable *requests;
    GChecksum *digest; /* of its lines */
} fs_case_file;

/* Reads the file's lines, and runs nothing. */
fs_case_file *fs_case_file_load(const char *path, GError **error);
void fs_case_file_free(fs_case_file *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fs_case_file, fs_case_file_free)

/* The comment line that opens its recording. It changes with any line of the file or draw of its
 * families, and so shows a recording to be stale. The caller frees it. */
char *fs_case_file_stamp(const fs_case_file *file);

/* Fills the sections with cases; the command `python` reads the expressions. A request goes to the
 * first group that writes it out, or else to the first family that draws it. */
bool fs_case_file_expand(fs_case_file *file, const char *python, GError **error);

#endif
