#include "expect/rules/view.h"

const fs_value *fs_stored(const fs_value *value)
{
    return value->kind == FS_OBJECT ? &value->object->base : value;
}

double fs_number_of(const fs_value *value)
{
    const fs_value *number = fs_stored(value);
    double x = number->kind == FS_FLOAT ? number->real : 0;
    if (fs_is_an_int(number) && pf_from_int(number->integer, &x) != PF_OK) {
        return number->integer.negative ? -INFINITY : INFINITY;
    }
    return x;
}

fs_view fs_view_of(fs_reference *reference, const fs_request *request, const fs_reply *expected,
                   fs_arena *arena)
{
    static const fs_value none = {.kind = FS_NONE};
    const fs_value *a = request->count > 0 ? fs_stored(&request->operands[0]) : &none;
    const fs_value *b = request->count > 1 ? fs_stored(&request->operands[1]) : &none;
    const fs_value *c = request->count > 2 ? fs_stored(&request->operands[2]) : &none;
    return (fs_view){reference,
                     request,
                     expected,
                     arena,
                     a,
                     b,
                     c,
                     fs_number_of(a),
                     fs_number_of(b),
                     fs_number_of(c),
                     fs_float_of(expected),
                     NULL};
}

const fs_method *fs_method_of(const fs_value *value, const char *name)
{
    for (size_t i = 0; value->kind == FS_OBJECT && i < value->object->method_count; i++) {
        if (strcmp(value->object->methods[i].name, name) == 0) {
            return &value->object->methods[i];
        }
    }
    return NULL;
}

bool fs_is_asked(const fs_view *v, const char *names)
{
    const char *name = v->request->operation->name;
    const size_t length = strlen(name);
    for (const char *at = names; (at = strstr(at, name)) != NULL; at += length) {
        if ((at == names || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0')) {
            return true;
        }
    }
    return false;
}

static bool any_of(const fs_value *values, size_t count, bool (*is_so)(const fs_value *))
{
    for (const fs_value *value = values; value < values + count; value++) {
        if (value->kind == FS_LIST ? any_of(value->list.items, value->list.count, is_so)
                                   : is_so(fs_stored(value))) {
            return true;
        }
    }
    return false;
}

bool fs_any_operand(const fs_view *v, bool (*is_so)(const fs_value *value))
{
    return any_of(v->request->operands, v->request->count, is_so);
}

bool fs_is_an_int(const fs_value *value)
{
    return (value->kind & FS_INTEGER) != 0;
}

bool fs_is_huge_int(const fs_value *value)
{
    return fs_is_an_int(value) && isinf(fs_number_of(value));
}

bool fs_is_rounded_int(const fs_value *value)
{
    return fs_is_an_int(value) && pf_compare_int(fs_number_of(value), value->integer) != PF_EQUAL;
}

bool fs_is_a_nan(const fs_value *value)
{
    return value->kind == FS_FLOAT && isnan(value->real);
}

bool fs_is_nonfinite(const fs_value *value)
{
    return value->kind == FS_FLOAT && !isfinite(value->real);
}

bool fs_is_special(const fs_value *value)
{
    return fs_is_nonfinite(value) || ((value->kind & FS_ANY_NUMBER) && fs_number_of(value) == 0);
}

bool fs_raises(const fs_reply *reply, const char *type)
{
    return reply->form == FS_REPLY_RAISE && (type == NULL || strcmp(reply->exception, type) == 0);
}

const fs_value *fs_result_of(const fs_reply *reply, unsigned kinds)
{
    return reply->form == FS_REPLY_OK && reply->count == 1 &&
                   (fs_stored(reply->values)->kind & kinds)
               ? fs_stored(reply->values)
               : NULL;
}

double fs_float_of(const fs_reply *reply)
{
    const fs_value *result = fs_result_of(reply, FS_FLOAT);
    return result != NULL ? result->real : NAN;
}

static bool same_double(double x, double y)
{
    return fs_bits_of(x) == fs_bits_of(y) || (isnan(x) && isnan(y));
}

static bool same_values(const fs_value *ones, const fs_value *others, size_t count)
{
    bool same = true;
    for (size_t i = 0; i < count; i++) {
        same &= fs_same_value(&ones[i], &others[i]);
    }
    return same;
}

static bool same_bytes(const void *one, size_t size, const void *other, size_t other_size)
{
    return size == other_size && (size == 0 || memcmp(one, other, size) == 0);
}

bool fs_same_value(const fs_value *one, const fs_value *other)
{
    if (one->kind != other->kind) {
        return false;
    }
    switch (one->kind) {
    case FS_NONE:
        return true;
    case FS_FLOAT:
        return same_double(one->real, other->real);
    case FS_COMPLEX:
        return same_double(one->real, other->real) && same_double(one->imag, other->imag);
    case FS_INT:
    case FS_BOOL:
        return one->integer.negative == other->integer.negative &&
               same_bytes(one->integer.limbs, one->integer.count * sizeof(uint64_t),
                          other->integer.limbs, other->integer.count * sizeof(uint64_t));
    case FS_OBJECT:
        return fs_same_value(fs_stored(one), fs_stored(other));
    case FS_LIST:
        return one->list.count == other->list.count &&
               same_values(one->list.items, other->list.items, one->list.count);
    default:
        return same_bytes(one->text.bytes, one->text.length, other->text.bytes, other->text.length);
    }
}

bool fs_same_reply(const fs_reply *one, const fs_reply *other)
{
    if (one->form == FS_REPLY_RAISE) {
        return fs_raises(other, one->exception);
    }
    return one->form == FS_REPLY_OK && other->form == FS_REPLY_OK && one->count == other->count &&
           same_values(one->values, other->values, one->count);
}

fs_reply fs_ask(const fs_view *v, fs_request request)
{
    g_autoptr(GString) line = g_string_new(NULL);
    fs_reply reply = {FS_REPLY_UNSUPPORTED, .count = 0};
    request.route = NULL;
    if (fs_check_operands(&request) == NULL) {
        fs_reference_answer(v->reference, &request, line);
        fs_reply_parse(line->str, v->arena, &reply);
    }
    return reply;
}

fs_reply fs_ask_with(const fs_view *v, size_t index, fs_value operand)
{
    fs_request request = *v->request;
    request.operands[index] = operand;
    return fs_ask(v, request);
}

fs_list fs_items_of(const fs_view *v)
{
    return v->a->kind == FS_LIST ? v->a->list : (fs_list){v->request->operands, v->request->count};
}

fs_reply fs_ask_reversed(const fs_view *v)
{
    const fs_list list = fs_items_of(v);
    fs_request request = *v->request;
    fs_value *items = v->a->kind == FS_LIST
                          ? fs_arena_take(v->arena, (list.count + 1) * sizeof *items)
                          : request.operands;
    for (size_t i = 0; i < list.count; i++) {
        items[i] = list.items[list.count - 1 - i];
    }
    if (v->a->kind == FS_LIST) {
        request.operands[0].list.items = items;
    }
    return fs_ask(v, request);
}

fs_text fs_kept_text(const fs_view *v, const GString *text)
{
    return (fs_text){memcpy(fs_arena_take(v->arena, text->len + 1), text->str, text->len + 1),
                     text->len};
}

const GRegex *fs_regex(const char *pattern)
{
    static GPrivate compiled = G_PRIVATE_INIT((GDestroyNotify)g_hash_table_unref);
    if (g_private_get(&compiled) == NULL) {
        g_private_set(&compiled,
                      g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_regex_unref));
    }
    GRegex *regex = g_hash_table_lookup(g_private_get(&compiled), pattern);
    if (regex == NULL) {
        regex =
            g_regex_new(pattern, G_REGEX_RAW | G_REGEX_DOTALL | G_REGEX_DOLLAR_ENDONLY, 0, NULL);
        g_hash_table_insert(g_private_get(&compiled), (char *)pattern, regex);
    }
    return regex;
}

bool fs_matches(fs_text text, const char *pattern)
{
    return g_regex_match_full(fs_regex(pattern), text.length > 0 ? text.bytes : "",
                              (gssize)text.length, 0, 0, NULL, NULL);
}

fs_text fs_replaced(const fs_view *v, fs_text text, const char *pattern, const char *replacement)
{
    g_autoptr(GString) result = g_string_new(NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int done = 0;
    g_regex_match_full(fs_regex(pattern), text.bytes, (gssize)text.length, 0, 0, &match, NULL);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        const int from = done;
        int start = 0;
        g_match_info_fetch_pos(match, 0, &start, &done);
        g_string_append(g_string_append_len(result, text.bytes + from, start - from), replacement);
    }
    g_string_append_len(result, text.bytes + done, (gssize)text.length - done);
    return fs_kept_text(v, result);
}
