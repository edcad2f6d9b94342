/* A differential target: the reference against a counterpart, on the requests of one area. */
#ifndef FZ_HARNESS_DIFFERENTIAL_H
#define FZ_HARNESS_DIFFERENTIAL_H

#include "harness/target.h"
#include "subject/subject.h"

/* FloatspecFuzz.cmake writes the calls. AFL++ forks between the two, so the first starts nothing.
 */
void fz_differential_prepare(const char *area);
void fz_differential_check(const uint8_t *bytes, size_t size);

typedef struct fz_counterpart {
    fs_identity identity;
    bool is_oracle; /* it is right in a mismatch, and is followed to the letter */
    /* In place of the reference, to show that a fault of its own would be found; or NULL. */
    void (*planted_answer)(fs_reference *reference, const fs_request *request, GString *reply);
    void (*answer)(fs_batch *batch); /* sets every reply, or does not return */
    void (*close)(void);
} fz_counterpart;

/* Called at the first input. Each kind of target defines it. */
fz_counterpart fz_counterpart_open(void);

#endif
