/* How far a long job has come, on standard error. A terminal gets one line that is kept up to date,
 * from the third second on. A log gets a line every half minute. */
#ifndef FS_BASE_PROGRESS_H
#define FS_BASE_PROGRESS_H

#include <glib.h>
#include <stdint.h>

typedef struct fs_progress fs_progress;

/* The job ends after `total` of its `units`, such as "cases", or after `seconds`. Either may be 0.
 */
fs_progress *fs_progress_new(const char *units, uint64_t total, double seconds);

/* Any thread may call it, and `progress` may be NULL. */
void fs_progress_add(fs_progress *progress, uint64_t done);

/* Words to show after the count, in place of the last ones. */
void fs_progress_note(fs_progress *progress, const char *note);

/* Clears the terminal's line. */
void fs_progress_free(fs_progress *progress);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fs_progress, fs_progress_free)

/* Appends "1 case" or "1,204 cases"; with a NULL noun, the number alone. */
void fs_say_count(GString *out, uint64_t count, const char *noun);

/* A new string: "1,204 cases in 2.0 s, 602 a second, 4 failed". */
char *fs_pace_text(uint64_t cases, double seconds, uint64_t failures);

#endif
