/* A subject against the recorded vectors. */
#ifndef FS_CHECK_RUN_H
#define FS_CHECK_RUN_H

#include "base/error.h"
#include "check/settings.h"
#include "subject/transcript.h"

/* Writes the report and returns the exit status. With a transcript, no subject is started. */
int fs_run(const fs_settings *settings, const fs_transcript *transcript, GError **error);

#endif
