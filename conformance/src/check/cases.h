/* The cases that the settings select from the vectors. */
#ifndef FS_CHECK_CASES_H
#define FS_CHECK_CASES_H

#include "check/settings.h"

/* The files of --vectors, or the shipped ones. */
fs_vectors *fs_load_vectors(const fs_settings *settings, GError **error);

/* Cuts an array of fs_case down by --edition, --only, --skip and --quick. */
bool fs_narrow_cases(const fs_settings *settings, GArray *cases, fs_judge *judge, GError **error);

/* None at all is an error. */
bool fs_check_any_case(const GArray *cases, GError **error);

/* A new array of fs_case, after both of those and --shard. */
GArray *fs_select_cases(const fs_settings *settings, const fs_vectors *vectors, fs_judge *judge,
                        GError **error);

#endif
