/* Changing some lines of a baseline file, and leaving the rest as the user saved them. Lines are
 * numbered from 1, as they were when the file was opened. */
#ifndef FS_BASELINE_EDITOR_H
#define FS_BASELINE_EDITOR_H

#include "base/error.h"

typedef struct fs_editor fs_editor;

/* The file has been read already, or does not exist. */
fs_editor *fs_editor_open(const char *path, GError **error);
void fs_editor_free(fs_editor *editor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fs_editor, fs_editor_free)

/* NULL removes the line. A comment at its end stays. */
void fs_editor_replace(fs_editor *editor, size_t line, const char *text);

/* Adds lines before the first that is no comment. */
void fs_editor_prepend(fs_editor *editor, const char *text);

/* Adds a line under a heading among those of `@vectors source`, in sorted order. Headings stay when
 * their lines go, so that git sees the fixes of two faults as changes in two places. */
void fs_editor_add(fs_editor *editor, const char *source, const char *heading, const char *text);

bool fs_editor_save(fs_editor *editor, GError **error);

#endif
