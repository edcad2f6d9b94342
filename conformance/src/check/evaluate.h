/* The answers of the reference, CPython and a subject, side by side. */
#ifndef FS_CHECK_EVALUATE_H
#define FS_CHECK_EVALUATE_H

#include "cases/record/expressions.h"
#include "check/settings.h"

/* Prints them and returns the exit status. `cpython` is a command, or NULL for python3. */
int fs_evaluate(const fs_settings *settings, const GArray *cases, const char *cpython,
                GError **error);

#endif
