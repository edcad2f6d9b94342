/* Choosing the expression that a finding shows, by trying it on the subject. */
#ifndef FS_DIAGNOSE_REPRODUCE_H
#define FS_DIAGNOSE_REPRODUCE_H

#include "subject/results.h"

/* An fs_reproducer_function whose context is an fs_diagnosis. It takes the most readable spelling
 * of the operands that the subject reads exactly. A crash or a hang is not provoked again. */
bool fs_reproduce(const fs_result *result, GString *python, GString *script, void *diagnosis);

#endif
