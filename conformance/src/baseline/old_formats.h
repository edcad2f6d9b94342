/* All that baselines of formats 1 and 2 need, so that they gate as they did until an update
 * migrates them. They list cases in the protocol's notation. Format 2 also has lines of digests,
 * each of which stands for the failures of one operation and route in one group: a cell. */
#ifndef FS_BASELINE_OLD_FORMATS_H
#define FS_BASELINE_OLD_FORMATS_H

#include "baseline/baseline_file.h"
#include "baseline/editor.h"
#include "subject/results.h"

bool fs_is_old_entry(const char *line);

/* Appends the name and the answer that format 3 has for it. No answer if the line says nothing. */
bool fs_convert_old_entry(const char *request, const char *written, GString *name, GString *answer,
                          GError **error);

/* The line `@group NAME` before a line of digests. */
typedef struct fs_old_group {
    const char *name;
    const char *source;
    size_t line;
} fs_old_group;

typedef struct fs_digest fs_digest;

bool fs_is_digest_line(const char *line);
bool fs_read_digests(fs_baseline_file *file, fs_old_group group, char *line, size_t number,
                     GError **error);

/* That of a cell, or NULL. `path` is as fs_vectors_source gives it. */
fs_digest *fs_find_digest(const fs_baseline_file *file, const char *path, const fs_group *group,
                          const char *head);

bool fs_digest_has_deaths(const fs_digest *digest);

/* These are for the baseline that state.h describes. */
struct fs_baseline;

/* Holds all of a cell's results against its digest. One from `unselected` on is another run's to
 * report. */
void fs_check_digest(struct fs_baseline *baseline, const fs_digest *digest,
                     const GPtrArray *results, const fs_result *unselected);

/* Notes the digests of these vectors that no case has asked for. With an editor, removes them, and
 * those that fs_retire_digest was given. */
void fs_sweep_digests(struct fs_baseline *baseline, fs_editor *editor);
void fs_retire_digest(fs_digest *digest);

/* Whether any digest under this `@vectors` name is still needed. */
bool fs_keeps_digests(const struct fs_baseline *baseline, const char *source);

#endif
