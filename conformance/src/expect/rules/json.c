#include "expect/rules/areas.h"

/* Whether the two texts have the same words in the same order, whatever their numbers. */
static bool have_same_words(const fs_view *v, fs_text one, fs_text other)
{
    static const char numbers[] = "-?[.0-9][-+.0-9eE]*+";
    return strcmp(fs_replaced(v, one, numbers, "").bytes,
                  fs_replaced(v, other, numbers, "").bytes) == 0;
}

static const char *broken(const fs_view *v, const fs_reply *actual)
{
    if (v->a->kind != FS_STR) {
        const fs_value *wanted = fs_result_of(v->expected, FS_STR);
        const fs_value *given = fs_result_of(actual, FS_STR);
        const bool has_words =
            wanted != NULL && given != NULL && have_same_words(v, wanted->text, given->text);
        return fs_any_operand(v, fs_is_nonfinite) && !has_words ? "JSON-2" : NULL;
    }
    if (fs_raises(v->expected, NULL)) {
        return "JSON-4";
    }
    if (fs_matches(v->a->text, "Infinity|NaN") &&
        (actual->form != FS_REPLY_OK || v->expected->values[0].kind != FS_LIST)) {
        return "JSON-2";
    }
    return fs_raises(actual, "JSONDecodeError") && isnormal(v->result) ? "JSON-4" : NULL;
}

static void add_leeway(const fs_view *v)
{
    if (v->a->kind != FS_STR) {
        fs_allow_numerals(v, "JSON-1", FS_ANY_JSON);
    }
}

const fs_area_rules fs_json_rules = {"json", broken, add_leeway};
