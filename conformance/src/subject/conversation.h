/* One life of a subject's process: numbered requests go out, and each reply must carry the next
 * number. What to do when that fails is for subject.c to decide. */
#ifndef FS_SUBJECT_CONVERSATION_H
#define FS_SUBJECT_CONVERSATION_H

#include "subject/process.h"
#include "subject/subject.h"

typedef struct fs_conversation {
    fs_process *process; /* NULL before the start and after the end */
    uint64_t asked;
    uint64_t answered;
    bool sends_blocks;       /* the owner sets this if the handshake asks for it */
    size_t unannounced;      /* the bytes at the end of the input that no block holds yet */
    bool has_begun;          /* the owner sets this once the subject has started well */
    size_t long_reply_bytes; /* the owner may reset this; past a limit, the subject is flooding */
} fs_conversation;

bool fs_conversation_start(fs_conversation *conversation, char **argv, char **variables,
                           GError **error);

/* Queues a request, to be sent by fs_conversation_flush or while a reply is awaited. */
void fs_conversation_say(fs_conversation *conversation, const char *request);

/* Sends as much of what is queued as the subject will take now. */
void fs_conversation_flush(fs_conversation *conversation);

/* Sets the outcome, and the reply or detail, of the oldest open request; texts go into `texts`.
 * Any outcome but FS_ANSWERED ends the conversation. Returns whether it goes on. */
bool fs_conversation_hear(fs_conversation *conversation, double seconds, GStringChunk *texts,
                          fs_exchange *exchange);

/* Lets the process exit, then kills what is left. An error if it ended in failure within `seconds`.
 * Does nothing after the end. */
bool fs_conversation_part(fs_conversation *conversation, double seconds, GError **error);

/* The same, briefly, and however it ends. */
void fs_conversation_end(fs_conversation *conversation);

#endif
