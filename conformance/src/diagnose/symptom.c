#include "diagnose/symptom.h"

#include <math.h>

#include "expect/traits.h"

const char *const fs_symptom_names[] = {
    "zero-sign",  "other-sign",   "one-step", "same-number",     "other-padding",
    "other-type", "no-exception", "no-value", "other-exception", "garbled",
    "one-answer", "all-seen",     NULL};

enum { OF_VALUES = FS_NO_EXCEPTION - 1, OF_ANY = FS_ONE_ANSWER | FS_ALL_SEEN };

static unsigned of_floats(double right, double wrong)
{
    if (fs_bits_of(right) << 1 == fs_bits_of(wrong) << 1) {
        return right == 0 ? FS_ZERO_SIGN | FS_OTHER_SIGN : FS_OTHER_SIGN;
    }
    return fs_ulps_between(right, wrong) == 1 ? FS_ONE_STEP : 0;
}

static unsigned of_ints(pf_int right, pf_int wrong)
{
    if (right.count > 1 || wrong.count > 1) {
        return 0;
    }
    const uint64_t a = right.count > 0 ? right.limbs[0] : 0;
    const uint64_t b = wrong.count > 0 ? wrong.limbs[0] : 0;
    const bool adjacent =
        MAX(a, b) - MIN(a, b) == 1 && (right.negative == wrong.negative || MIN(a, b) == 0);
    return a == b ? FS_OTHER_SIGN : adjacent ? FS_ONE_STEP : 0;
}

static bool read_number(const GString *text, double *x)
{
    char *end = NULL;
    *x = g_ascii_strtod(text->str, &end);
    return text->len > 0 && end == text->str + text->len && isfinite(*x);
}

static unsigned of_texts(fs_text right, fs_text wrong)
{
    g_autoptr(GString) a = g_string_new_len(right.bytes, (gssize)right.length);
    g_autoptr(GString) b = g_string_new_len(wrong.bytes, (gssize)wrong.length);
    g_string_replace(a, " ", "", 0);
    g_string_replace(b, " ", "", 0);
    double x = 0;
    double y = 0;
    const bool numbers = read_number(a, &x) && read_number(b, &y);
    const unsigned padding = g_string_equal(a, b) ? FS_OTHER_PADDING : 0;
    if (numbers && strcmp(a->str + (*a->str == '-'), b->str + (*b->str == '-')) == 0 && !padding) {
        return of_floats(x, y);
    }
    return padding | (numbers && fs_bits_of(x) == fs_bits_of(y) ? FS_SAME_NUMBER : 0);
}

/* Equal values are no evidence against any symptom. */
static unsigned of_values(const fs_value *right, const fs_value *wrong)
{
    g_autoptr(GString) a = g_string_new(NULL);
    g_autoptr(GString) b = g_string_new(NULL);
    fs_put_value(a, right);
    fs_put_value(b, wrong);
    if (g_string_equal(a, b)) {
        return OF_VALUES;
    }
    return right->kind != wrong->kind ? FS_OTHER_TYPE
           : right->kind == FS_FLOAT  ? of_floats(right->real, wrong->real)
           : right->kind == FS_INT    ? of_ints(right->integer, wrong->integer)
           : right->kind == FS_STR    ? of_texts(right->text, wrong->text)
                                      : 0;
}

static unsigned of_replies(const fs_reply *right, const fs_reply *wrong)
{
    if (wrong->form == FS_REPLY_RAISE) {
        return right->form == FS_REPLY_RAISE ? FS_OTHER_EXCEPTION : FS_NO_VALUE;
    }
    if (wrong->form == FS_REPLY_UNSUPPORTED || right->form == FS_REPLY_RAISE) {
        return wrong->form == FS_REPLY_OK ? FS_NO_EXCEPTION : 0;
    }
    unsigned shared = right->count == wrong->count ? OF_VALUES : 0;
    for (size_t i = 0; shared != 0 && i < right->count; i++) {
        shared &= of_values(&right->values[i], &wrong->values[i]);
    }
    return shared == OF_VALUES ? 0 : shared;
}

unsigned fs_symptoms_of(const fs_result *failure)
{
    const unsigned any = failure->weight > 1 ? FS_ONE_ANSWER : OF_ANY;
    g_autoptr(fs_arena) arena = fs_arena_new();
    fs_reply right;
    fs_reply wrong;
    if (failure->fault < FS_WRONG_VALUE || failure->fault > FS_MISSING ||
        fs_reply_parse(failure->asked->expected, arena, &right) != NULL) {
        return 0;
    }
    if (fs_reply_parse(failure->actual, arena, &wrong) != NULL) {
        /* A sweep cuts a very long reply. */
        return any | (g_str_has_suffix(failure->actual, "...") ? 0 : FS_GARBLED_REPLY);
    }
    return any | of_replies(&right, &wrong);
}

static void put_exception(GString *word, const char *before, const char *reply)
{
    const size_t start = strlen("raise ");
    if (g_str_has_prefix(reply, "raise ")) {
        g_string_append_printf(word, "%s%.*s", before, (int)(fs_answer_length(reply) - start),
                               reply + start);
    }
}

/* The wrong item of a mixed list is of another type only by chance. */
static bool is_another_number(const fs_result *failure)
{
    enum { NUMBER = FS_FLOAT | FS_INT | FS_BOOL };
    g_autoptr(fs_arena) arena = fs_arena_new();
    fs_reply right;
    fs_reply wrong;
    return fs_reply_parse(failure->asked->expected, arena, &right) == NULL &&
           fs_reply_parse(failure->actual, arena, &wrong) == NULL && right.count == 1 &&
           wrong.count == 1 && (right.values[0].kind & NUMBER) && (wrong.values[0].kind & NUMBER) &&
           !fs_numbers_equal(&right.values[0], &wrong.values[0]);
}

void fs_put_symptom(GString *word, const fs_result *failure)
{
    const unsigned symptoms = fs_symptoms_of(failure);
    const char *expected = failure->asked->expected;
    if (symptoms & (FS_NO_VALUE | FS_OTHER_EXCEPTION)) {
        put_exception(word, "", failure->actual);
        put_exception(word, "-for-", expected);
    } else if (failure->fault == FS_WORDING || (symptoms & FS_NO_EXCEPTION)) {
        put_exception(word, failure->fault == FS_WORDING ? "" : "no-", expected);
    } else if (failure->fault == FS_WRONG_VALUE) {
        g_string_append(word, symptoms & FS_GARBLED_REPLY ? "garbled"
                              : (symptoms & FS_OTHER_TYPE) && !is_another_number(failure) ? "type"
                              : symptoms & FS_OTHER_SIGN                                  ? "sign"
                                                         : "value");
    }
}
