/* A subject under test, and the conversation with it. Whatever it does, a call here returns within
 * its time limits, and no process outlives the subject or this program. One thread uses a subject
 * at a time. */
#ifndef FS_SUBJECT_SUBJECT_H
#define FS_SUBJECT_SUBJECT_H

#include "base/progress.h"
#include "subject/handshake.h"

typedef enum fs_outcome {
    FS_ANSWERED,
    FS_DIED, /* exited, was killed, or broke the protocol */
    FS_TIMED_OUT,
    FS_NOT_ASKED /* too many of its kin, or of all cases, crashed; or an interrupt came */
} fs_outcome;

/* One request and what came of it. */
typedef struct fs_exchange {
    const char *request;
    const void *kin; /* such as its group: a crash that keeps recurring stops its kin; or NULL */
    bool may_die;    /* a crash or a timeout is foreseen, and costs no restart */
    fs_outcome outcome;
    const char *reply;  /* if answered: printable ASCII, but not yet known to parse */
    const char *detail; /* if not: what happened, and the end of its standard error; printable */
} fs_exchange;

/* Requests that are sent together. The batch owns the replies. */
typedef struct fs_batch {
    GArray *exchanges;
    GStringChunk *texts;
    fs_progress *progress; /* counts each reply; or NULL */
} fs_batch;

/* A batch of this many usual requests fits in the pipes, so the subject works while we do. */
enum { FS_BATCH_SIZE = 4096 };

fs_batch *fs_batch_new(void);
void fs_batch_free(fs_batch *batch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fs_batch, fs_batch_free)
void fs_batch_clear(fs_batch *batch);

/* The first copies the request. The second borrows it. */
void fs_batch_add(fs_batch *batch, const char *request, const void *kin);
fs_exchange *fs_batch_add_case(fs_batch *batch, const fs_case *one, const void *kin);

static inline fs_exchange *fs_batch_at(const fs_batch *batch, size_t index)
{
    return &g_array_index(batch->exchanges, fs_exchange, index);
}

typedef struct fs_subject fs_subject;

typedef struct fs_subject_spec {
    char **argv;               /* NULL for the reference, in this process */
    const pf_profile *profile; /* the reference's */
    double timeout;            /* seconds for each reply */
    double start_timeout;      /* seconds for the handshake */
    bool never_restarts;       /* the first crash or timeout leaves it spent */
    bool is_patient; /* restarts it as long as it answers other cases, to learn them all */
    /* NULL, unless only one process can run at a time, as for a board. The subjects of one thread
     * then share this, and each ends the holder's process before it starts its own. */
    fs_subject **holder;
    char **variables; /* added to its environment: NULL, or "NAME=value" up to a NULL */
} fs_subject_spec;

/* Starts the subject, shakes hands and calibrates. NULL with an error if any of them fails. */
fs_subject *fs_subject_open(const fs_subject_spec *spec, GError **error);
void fs_subject_close(fs_subject *subject);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fs_subject, fs_subject_close)

/* Ends its input, after which nothing more is asked. An error if it then fails, as a sanitizer
 * makes it do on a leak. */
bool fs_subject_dismiss(fs_subject *subject, GError **error);

const fs_identity *fs_subject_identity(const fs_subject *subject);

/* Sends what the pipe will take and returns at once. fs_subject_finish must come next. */
void fs_subject_begin(fs_subject *subject, fs_batch *batch);

/* Gives every exchange of the batch its outcome, restarting the subject as often as it may. */
void fs_subject_finish(fs_subject *subject, fs_batch *batch);

/* Both at once. */
void fs_subject_ask(fs_subject *subject, fs_batch *batch);

/* One request. The exchange is valid until the next such call. */
const fs_exchange *fs_subject_ask_one(fs_subject *subject, const char *request);

/* The same, where a crash or a timeout is foreseen. */
const fs_exchange *fs_subject_try_one(fs_subject *subject, const char *request);

/* True once the subject has used up its restarts: nothing more will be asked of it. */
bool fs_subject_is_spent(const fs_subject *subject);

#endif
