/* What several CPythons answer to the same requests, written as vectors. */
#ifndef FS_CHECK_RECORDING_H
#define FS_CHECK_RECORDING_H

#include "subject/subject.h"

/* One CPython whose answers are recorded. */
typedef struct fs_ask_function {
    fs_subject *subject;
    const fs_identity *identity;
    fs_judge *judge;
    fs_batch *batch;
    GPtrArray *answers; /* settled, one for each request; NULL where it has none */
} fs_ask_function;

/* An empty array of fs_ask_function. */
GPtrArray *fs_witnesses_new(void);

/* Opens a subject, which must be a CPython that has a profile. The array stays in order of
 * version, with 31-bit builds after all others. */
bool fs_witnesses_add(GPtrArray *witnesses, const fs_subject_spec *spec, GError **error);

/* Asks them all at once. If one gives no proper reply, `failed` is the index of the request. */
bool fs_witnesses_ask(GPtrArray *witnesses, const GPtrArray *requests, size_t *failed,
                      GError **error);

/* Appends a line for each answer to request number `index`, with the versions and hash width that
 * gave it; none if it is unsupported by all. Fails if two builds of one version disagree. */
bool fs_witnesses_write(const GPtrArray *witnesses, size_t index, const char *request,
                        const char *comment, GString *vectors, GError **error);

#endif
