/* The answers of a Python with 32-bit floats, from CPython's. See docs/reference/small-floats.md.
 */
#ifndef FS_EXPECT_REFERENCE_FLOAT32_RULES_H
#define FS_EXPECT_REFERENCE_FLOAT32_RULES_H

#include "expect/reference/reference.h"

/* Whether each float in it is a single that is stored unchanged. */
bool fs_holds_only_singles(const fs_value *value, fs_last_bits last_bits);

/* Turns CPython's reply to a request on singles into the right one at 24 bits, as the reference's
 * widths store it, with any new text in `arena`.
 * False where no one answer is right. */
bool fs_binary32_answer(fs_reference *reference, const fs_request *request, fs_arena *arena,
                        fs_reply *reply);

#endif
