/* The reference's answers to the operations of protocol/stdlib.def, from impl/stdlib. */
#ifndef FS_EXPECT_REFERENCE_STDLIB_OPERATIONS_H
#define FS_EXPECT_REFERENCE_STDLIB_OPERATIONS_H

#include "protocol/message.h"

/* As fs_reference_answer, for the operation in that row of the file. */
void fs_stdlib_answer(const pf_profile *profile, size_t row, const fs_request *request,
                      fs_arena *arena, GString *reply);

#endif
