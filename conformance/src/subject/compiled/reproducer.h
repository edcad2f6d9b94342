/* The typed function behind an answer of a compiled subject. */
#ifndef FS_SUBJECT_COMPILED_REPRODUCER_H
#define FS_SUBJECT_COMPILED_REPRODUCER_H

#include "subject/results.h"

/* Appends a module that defines f, and then a line that calls it as the failed case did. Appends
 * nothing and returns false if the subject cannot tell which function that was. */
bool fs_put_typed_reproducer(GString *script, fs_subject *subject, const fs_result *result);

#endif
