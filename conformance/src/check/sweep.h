/* A subject against the reference, on generated cases. */
#ifndef FS_CHECK_SWEEP_H
#define FS_CHECK_SWEEP_H

#include "check/pipeline.h"

/* Writes the report and returns the exit status. */
int fs_sweep(const fs_settings *settings, const fs_plan_spec *given, fs_extent extent,
             GError **error);

/* Prints the requests, and checks nothing. */
int fs_sweep_print(const fs_settings *settings, const fs_plan_spec *spec, fs_extent extent,
                   GError **error);

#endif
