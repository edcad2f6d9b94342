/* What a sanitizer's report says of where the subject died. */
#ifndef FS_SUBJECT_SANITIZER_H
#define FS_SUBJECT_SANITIZER_H

#include <stdint.h>

/* A hash of the top three frames of the first stack in an exchange's detail, leaving out the
 * sanitizer's own; or of the line of source that it names. 0 if it has neither. */
uint32_t fs_place_of_crash(const char *detail);

#endif
