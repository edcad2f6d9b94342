/* What an exported program runs on: the marked parts of the adapter and of the checker. */
#ifndef FS_EXPORT_RUNTIME_H
#define FS_EXPORT_RUNTIME_H

#include "export/export.h"

/* Appends them, with only the operations that the cases use, and no lambda inside another. */
bool fs_put_runtime(const fs_export *export, GString *out, GError **error);

/* Appends the marked part of one shipped file. */
bool fs_put_marked_part(GString *out, const char *name, GError **error);

#endif
