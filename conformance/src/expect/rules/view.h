/* One case as the rules of an area see it, and the questions that they ask about it. */
#ifndef FS_EXPECT_RULES_VIEW_H
#define FS_EXPECT_RULES_VIEW_H

#include <float.h>
#include <math.h>
#include <pyfloat/pyfloat.h>

#include "expect/answers.h"
#include "expect/reference/reference.h"
#include "protocol/operation.h"

enum { FS_INTEGER = FS_INT | FS_BOOL, FS_ANY_NUMBER = FS_FLOAT | FS_INTEGER };

typedef struct fs_view {
    fs_reference *reference;
    const fs_request *request;
    const fs_reply *expected;
    fs_arena *arena;
    /* The operands, with an instance of a subclass as its stored value; None if absent. */
    const fs_value *a, *b, *c;
    double x, y, z;           /* the same as by fs_number_of */
    double result;            /* the expected result if that is one float, and otherwise a NaN */
    const fs_answer **leeway; /* where fs_allow adds to */
} fs_view;

fs_view fs_view_of(fs_reference *reference, const fs_request *request, const fs_reply *expected,
                   fs_arena *arena);

/* The stored value of an instance of a subclass; any other value itself. */
const fs_value *fs_stored(const fs_value *value);

/* A float or an int as the nearest double, perhaps an infinity; 0 for any other value. */
double fs_number_of(const fs_value *value);

static inline fs_value fs_as_value(double x)
{
    return (fs_value){.kind = FS_FLOAT, .real = x};
}

/* The special method, such as "float", of an object's class; or NULL. */
const fs_method *fs_method_of(const fs_value *value, const char *name);

/* Whether the operation has one of these names, which are split by spaces. */
bool fs_is_asked(const fs_view *v, const char *names);

/* Whether any operand, or any item of a list among them, is so. */
bool fs_any_operand(const fs_view *v, bool (*is_so)(const fs_value *value));
bool fs_is_an_int(const fs_value *value);
bool fs_is_huge_int(const fs_value *value);    /* past every float */
bool fs_is_rounded_int(const fs_value *value); /* equal to no float */
bool fs_is_a_nan(const fs_value *value);
bool fs_is_nonfinite(const fs_value *value);
bool fs_is_special(const fs_value *value); /* a zero, an infinity or a NaN */

/* With a NULL type, whether it raises at all. */
bool fs_raises(const fs_reply *reply, const char *type);

/* The reply's one result, as by fs_stored, if that is of one of these kinds; or NULL. */
const fs_value *fs_result_of(const fs_reply *reply, unsigned kinds);

/* The reply's one float, or a NaN. */
double fs_float_of(const fs_reply *reply);

/* Any two NaNs are the same here, and so are two exceptions of one type. */
bool fs_same_value(const fs_value *one, const fs_value *other);
bool fs_same_reply(const fs_reply *one, const fs_reply *other);

/* The reference's plain answer to a request, or to the case's with one operand replaced. */
fs_reply fs_ask(const fs_view *v, fs_request request);
fs_reply fs_ask_with(const fs_view *v, size_t index, fs_value operand);

/* The items of a first operand that is a list, or else the operands; and the reference's answer
 * with those in reverse. */
fs_list fs_items_of(const fs_view *v);
fs_reply fs_ask_reversed(const fs_view *v);

/* A copy in the view's arena. */
fs_text fs_kept_text(const fs_view *v, const GString *text);

/* Regular expressions over bytes. A pattern must be a string constant. */
const GRegex *fs_regex(const char *pattern);
bool fs_matches(fs_text text, const char *pattern);
fs_text fs_replaced(const fs_view *v, fs_text text, const char *pattern, const char *replacement);

#endif
