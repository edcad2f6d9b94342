/* The step between reading the options and checking, for a subject that must be built first. */
#ifndef FS_CLI_COMPILE_H
#define FS_CLI_COMPILE_H

#include "check/settings.h"

/* Each does nothing unless the subject is a compiler or a float type. Otherwise it builds what the
 * command may ask, and sets the settings' build and the subject's command. */
bool fs_compile_for_run(fs_settings *settings, GError **error);
bool fs_compile_for_sweep(fs_settings *settings, GError **error);

/* `cases` are of fs_written. */
bool fs_compile_for_eval(fs_settings *settings, const GArray *cases, GError **error);

#endif
