/* Floats as keys, members and items. */
#include "diagnose/pitfalls/catalogue.h"
#include "expect/traits.h"

#define KEYS "in_dict in_set set_of_two set_size", "* **"
#define SORTS "sorted sorted_reverse sorted_by_tuple", "*"
#define EXTREMES "min max min_of_two max_of_two", "* **"

/* The numbers that a request is about: its list, or else its two operands. */
static fs_list items_of(const fs_attempt *t)
{
    return t->a->kind == FS_LIST ? t->a->list : (fs_list){t->a, 2};
}

static bool is_nan(const fs_value *value)
{
    return value->kind == FS_FLOAT && isnan(value->real);
}

enum { BY_TYPE, BY_ROUNDED_VALUE, BY_SIGN_OF_ZERO, NANS_ALIKE };

static bool is_same_key(const fs_attempt *t, const fs_value *a, const fs_value *b)
{
    const bool equal = fs_numbers_equal(a, b);
    switch (t->variant) {
    case BY_TYPE:
        return equal && (a->kind == FS_FLOAT) == (b->kind == FS_FLOAT);
    case BY_ROUNDED_VALUE:
        return a->kind == b->kind ? equal : fs_number_as_double(a) == fs_number_as_double(b);
    case BY_SIGN_OF_ZERO:
        return equal && !signbit(fs_number_as_double(a)) == !signbit(fs_number_as_double(b));
    default:
        return equal || (is_nan(a) && is_nan(b));
    }
}

static bool is_among(const fs_attempt *t, const fs_value *key, fs_list keys)
{
    bool found = false;
    for (size_t i = 0; i < keys.count; i++) {
        found |= is_same_key(t, key, &keys.items[i]);
    }
    return found;
}

static bool match_keys(const fs_attempt *t)
{
    if (g_str_has_prefix(t->request->operation->name, "in_")) {
        return fs_give_bool(
            t, is_among(t, t->a, t->b->kind == FS_LIST ? t->b->list : (fs_list){t->b, 1}));
    }
    const fs_list list = items_of(t);
    int64_t size = 0;
    for (size_t i = 0; i < list.count; i++) {
        size += !is_among(t, &list.items[i], (fs_list){list.items, i});
    }
    return fs_give_int64(t, size);
}

static bool skip_identity(const fs_attempt *t)
{
    return fs_give_bool(t, !isnan(t->x));
}

/* Of equal numbers, the one that should come last comes first. */
static bool answer_for_reversed(const fs_attempt *t)
{
    const fs_list list = items_of(t);
    g_autofree fs_value *reversed = g_new(fs_value, list.count + 1);
    for (size_t i = 0; i < list.count; i++) {
        if (is_nan(&list.items[i])) {
            return false;
        }
        reversed[list.count - 1 - i] = list.items[i];
    }
    const fs_request swapped = {t->request->operation, 2, .operands = {*t->b, *t->a}};
    if (t->a->kind != FS_LIST) {
        fs_reference_answer(t->reference, &swapped, t->reply);
        return true;
    }
    return fs_give_with(t, 0, (fs_value){FS_LIST, .list = {reversed, list.count}});
}

static bool sort_by_rounded_value(const fs_attempt *t)
{
    const fs_list list = t->a->list;
    const double direction = fs_asks(t, "sorted") ? 1 : -1;
    g_autofree fs_value *sorted = g_new(fs_value, list.count + 1);
    for (size_t i = 0; i < list.count; i++) {
        const double key = direction * fs_number_as_double(&list.items[i]);
        size_t place = i;
        for (; place > 0 && key < direction * fs_number_as_double(&sorted[place - 1]); place--) {
            sorted[place] = sorted[place - 1];
        }
        sorted[place] = list.items[i];
    }
    fs_put_list(g_string_assign(t->reply, "ok"), sorted, list.count);
    return true;
}

static bool mixes_ints_and_floats(fs_list list)
{
    unsigned kinds = 0;
    for (size_t i = 0; i < list.count; i++) {
        kinds |= list.items[i].kind;
    }
    return (kinds & FS_FLOAT) != 0 && kinds != FS_FLOAT;
}

static bool refuse_mixed(const fs_attempt *t)
{
    return mixes_ints_and_floats(t->a->list) && fs_give_raise(t, "TypeError");
}

static bool extreme_is_float(const fs_attempt *t)
{
    g_autoptr(fs_arena) arena = fs_arena_new();
    fs_reply right;
    return mixes_ints_and_floats(items_of(t)) && fs_give_right(t) &&
           fs_reply_parse(t->reply->str, arena, &right) == NULL &&
           fs_give_float(t, fs_number_as_double(&right.values[0]));
}

static bool extreme_spreads_nan(const fs_attempt *t)
{
    const fs_list list = items_of(t);
    for (size_t i = 0; i < list.count; i++) {
        if (is_nan(&list.items[i])) {
            return fs_give_float(t, list.items[i].real);
        }
    }
    return false;
}

const fs_pitfall fs_containers_pitfalls[] = {
    {"keys-differ-by-type", KEYS, match_keys, .variant = BY_TYPE},
    {"keys-match-after-rounding", KEYS, match_keys, .variant = BY_ROUNDED_VALUE},
    {"keys-tell-zeros-apart", KEYS, match_keys, .variant = BY_SIGN_OF_ZERO},
    {"nans-are-one-key", KEYS, match_keys, .variant = NANS_ALIKE},
    {"items-skip-identity", "same_in_list same_in_dict same_in_tuple", "f", .run = skip_identity},
    {"last-key-stays", "dict_keys set_members", "* **", .run = answer_for_reversed},
    {"sort-reverses-afterwards", "sorted_reverse sorted_by_tuple", "*", .run = answer_for_reversed},
    {"sort-by-rounded-value", SORTS, .run = sort_by_rounded_value},
    {"sort-refuses-mixed-keys", "sorted_by_tuple", "*", .run = refuse_mixed},
    {"extreme-is-last-of-equals", EXTREMES, .run = answer_for_reversed},
    {"extreme-is-float", EXTREMES, .run = extreme_is_float},
    {"extreme-spreads-nan", EXTREMES, .run = extreme_spreads_nan},
    {.run = NULL}};
