/* What Python's documentation and IEEE 754 allow beside CPython's own answer. */
#include "expect/right_answers.h"
#include "expect/rules/broken_rule.h"

/* Where only CPython says which exception is raised, any will do. */
const fs_answer *fs_documented_answers(const fs_question *question, const fs_answer *by_default)
{
    (void)question;
    return by_default;
}
