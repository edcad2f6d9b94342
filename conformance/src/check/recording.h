/* What several CPythons answer to the same requests, written as vectors. */
#ifndef FS_CHECK_RECORDING_H
#define FS_CHECK_RECORDING_H

#include "subject/subject.h"

/* One CPython whose answers are recorded. */
typedef struct fs_recorded_python {
    fs_subject *subject;
    const fs_identity *identity;
    fs_judge *judge;
    fs_batch *batch;
    GPtrArray *answers; /* settled, one for each request; NULL where it has none */
} fs_recorded_python;

/* An empty array of fs_recorded_python. */
GPtrArray *fs_recording_new(void);

/* Opens a subject, which must be a CPython that has a profile. The array stays in order of
 * version, with 31-bit builds after all others. */
bool fs_recording_add(GPtrArray *pythons, const fs_subject_spec *spec, GError **error);

/* Asks them all at once. If one gives no proper reply, `failed` is the index of the request. */
bool fs_recording_ask(GPtrArray *pythons, const GPtrArray *requests, size_t *failed,
                      GError **error);

/* Appends a line for each answer to request number `index`, with the versions and hash width that
 * gave it; none if it is unsupported by all. Fails if two builds of one version disagree. */
bool fs_recording_write(const GPtrArray *pythons, size_t index, const char *request,
                        const char *comment, GString *vectors, GError **error);

#endif
