/* Exported requests with the replies that a subject gave elsewhere. */
#ifndef FS_SUBJECT_TRANSCRIPT_H
#define FS_SUBJECT_TRANSCRIPT_H

#include "subject/subject.h"

typedef struct fs_transcript fs_transcript;

/* Appends the file of these request lines. Their ids count up from a number that depends on them
 * all, so a file that is cut short is noticed, and so are the replies to another. */
void fs_put_requests(GString *out, const GPtrArray *requests);

fs_transcript *fs_transcript_load(const char *requests, const char *replies, GError **error);
void fs_transcript_free(fs_transcript *transcript);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fs_transcript, fs_transcript_free)

const fs_identity *fs_transcript_identity(const fs_transcript *transcript);

/* False for a file of release 0.1, whose ids count from 1 and vouch for nothing. */
bool fs_transcript_is_sealed(const fs_transcript *transcript);

/* The number of its requests, without the handshake. */
guint fs_transcript_size(const fs_transcript *transcript);

/* NULL if the request was not exported. The first one without a reply counts as a crash. */
const fs_exchange *fs_transcript_find(const fs_transcript *transcript, const char *request);

#endif
