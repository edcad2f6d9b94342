/* --waive: differences that a subject has on purpose, which its user names by rule or by cause. */
#ifndef FS_CHECK_WAIVERS_H
#define FS_CHECK_WAIVERS_H

#include "subject/results.h"

typedef struct fs_waivers fs_waivers;

/* Borrows the globs, a list that ends with NULL. */
fs_waivers *fs_waivers_new(char **globs);
void fs_waivers_free(fs_waivers *waivers);

/* Makes a wrong answer a known one if it breaks a waived rule, or if a waived cause gives exactly
 * that answer. Nothing else in the run plays a part. A crash or a hang is never on purpose. */
void fs_waive(fs_waivers *waivers, fs_result *result);

/* Whether the glob with this index has accepted any answer. */
bool fs_waiver_was_used(const fs_waivers *waivers, size_t index);

#endif
