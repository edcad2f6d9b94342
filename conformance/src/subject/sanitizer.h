/* What a sanitizer's report says of where the subject died. */
#ifndef FS_SUBJECT_SANITIZER_H
#define FS_SUBJECT_SANITIZER_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* A hash of the line of source that an exchange's detail blames for undefined behaviour, or else of
 * the top three frames of its first stack, leaving out the sanitizer's own. 0 if it has neither. */
uint32_t fs_place_of_crash(const char *detail);

/* Appends what the sanitizer found and its top function, such as "AddressSanitizer: SEGV in parse".
 * False if the detail, which is valid UTF-8, holds no such report. */
bool fs_put_sanitizer_summary(GString *out, const char *detail);

#endif
