/* A subject against the reference or a live CPython, on cases that its coverage leads to. */
#ifndef FS_CHECK_FUZZ_FUZZ_H
#define FS_CHECK_FUZZ_FUZZ_H

#include "check/settings.h"

typedef struct fs_fuzz_options {
    double seconds;
    bool uses_libfuzzer;
    const char *oracle; /* the command of a CPython; or NULL */
    const char *corpus; /* a directory to resume from and to add to; or NULL */
    uint32_t seed;
} fs_fuzz_options;

/* Writes the report and returns the exit status. */
int fs_fuzz(const fs_settings *given, const fs_fuzz_options *options, GError **error);

#endif
