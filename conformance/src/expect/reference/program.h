/* The reference's answer to a program, from its answers to the operations in it. */
#ifndef FS_EXPECT_REFERENCE_PROGRAM_H
#define FS_EXPECT_REFERENCE_PROGRAM_H

#include "expect/reference/reference.h"

/* Appends the reply. It is `unsupported` where a step's answer may vary by platform, as that of an
 * inexact power does, since the next step would make any use of the difference. Unless `steps` is
 * NULL, a new string is added to it for the plain request of each step, in order. */
void fs_program_answer(fs_reference *reference, const fs_request *request, GString *reply,
                       GPtrArray *steps);

/* The same, where each step whose request is a key of `replies` gives that key's value instead.
 * It needs `steps`. */
void fs_program_answer_with(fs_reference *reference, const fs_request *request, GHashTable *replies,
                            GString *reply, GPtrArray *steps);

#endif
