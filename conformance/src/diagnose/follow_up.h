/* Asking the subject cases of our own making, each once, with the reference as the judge. */
#ifndef FS_DIAGNOSE_FOLLOW_UP_H
#define FS_DIAGNOSE_FOLLOW_UP_H

#include "diagnose/diagnosis.h"

typedef struct fs_follow_up fs_follow_up;

/* Starts from the kept failures, so that none is provoked again. A crash costs a restart
 * and a timeout a wait, so asking ends after `crashes` of the former or a few of the latter. */
fs_follow_up *fs_follow_up_new(fs_diagnosis *diagnosis, int crashes);
void fs_follow_up_free(fs_follow_up *follow_up);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fs_follow_up, fs_follow_up_free)

/* The case of a request line; NULL if it is malformed or the standard leaves it out. */
const fs_case *fs_follow_up_case(fs_follow_up *follow_up, const char *line);

/* Asks these lines in one batch, for fs_follow_up_ask to find. */
void fs_follow_up_ask_all(fs_follow_up *follow_up, const char *const *lines, size_t count);

/* What came of the line; NULL if it has no case or can no longer be asked. It has no group, and
 * lasts as long as the follow_up. */
const fs_result *fs_follow_up_ask(fs_follow_up *follow_up, const char *line);

bool fs_follow_up_can_ask(fs_follow_up *follow_up);
size_t fs_follow_up_count(const fs_follow_up *follow_up);

#endif
