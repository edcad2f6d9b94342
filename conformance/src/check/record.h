/* From a case file to a vector file, by asking live CPythons. */
#ifndef FS_CHECK_RECORD_H
#define FS_CHECK_RECORD_H

#include "base/error.h"
#include "check/settings.h"

/* Asks each command of `pythons` and each host of `nodes`, which may be NULL. The last Python reads
 * the file. After an error the output is unchanged. */
bool fs_record(const fs_settings *settings, const char *path, char **pythons, char **nodes,
               GError **error);

#endif
