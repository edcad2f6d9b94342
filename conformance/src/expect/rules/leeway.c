#include "expect/rules/leeway.h"

#include "expect/rules/areas.h"

void fs_allow(const fs_view *v, fs_leeway leeway)
{
    g_array_append_val(v->leeway, leeway);
}

void fs_allow_exception(const fs_view *v, const char *rule)
{
    fs_allow(v, (fs_leeway){rule, .kind = FS_LEEWAY_EXCEPTION});
}

void fs_allow_anything(const fs_view *v, const char *rule)
{
    fs_allow(v, (fs_leeway){rule, .kind = FS_LEEWAY_ANYTHING});
}

void fs_allow_reply(const fs_view *v, const char *rule, const fs_reply *reply)
{
    g_autoptr(GString) line = g_string_new(NULL);
    fs_put_reply(line, reply);
    if (reply->form != FS_REPLY_UNSUPPORTED) {
        fs_allow(v, (fs_leeway){rule, FS_LEEWAY_REPLY, .text = fs_kept_text(v, line).bytes});
    }
}

void fs_allow_value(const fs_view *v, const char *rule, fs_value value)
{
    fs_allow_reply(v, rule, &(fs_reply){FS_REPLY_OK, .count = 1, .values = {value}});
}

void fs_allow_float(const fs_view *v, const char *rule, double x)
{
    fs_allow_value(v, rule, fs_as_value(x));
}

void fs_allow_either_truth(const fs_view *v, const char *rule)
{
    fs_allow(v, (fs_leeway){rule, FS_LEEWAY_REPLY, .text = "ok b:0"});
    fs_allow(v, (fs_leeway){rule, FS_LEEWAY_REPLY, .text = "ok b:1"});
}

void fs_allow_other_zero(const fs_view *v, const char *rule)
{
    if (v->result == 0) {
        fs_allow_float(v, rule, -v->result);
    }
}

void fs_allow_between(const fs_view *v, const char *rule, double low, double high)
{
    const fs_interval finite = {fmax(low, -DBL_MAX), fmin(high, DBL_MAX)};
    fs_allow(v, (fs_leeway){rule, FS_LEEWAY_FLOAT, .real = finite});
}

void fs_allow_close(const fs_view *v, const char *rule, double share)
{
    const double size = fabs(v->result);
    if (size > 0 && size <= DBL_MAX) {
        const double reach = size * share + DBL_TRUE_MIN;
        const double least = fmax(size - reach, DBL_TRUE_MIN);
        fs_allow_between(v, rule, v->result > 0 ? least : -size - reach,
                         v->result > 0 ? size + reach : -least);
    }
}

void fs_allow_numerals(const fs_view *v, const char *rule, fs_likeness likeness)
{
    const fs_value *text = fs_result_of(v->expected, FS_STR);
    if (text != NULL && strlen(text->text.bytes) == text->text.length) {
        fs_allow(v, (fs_leeway){rule, FS_LEEWAY_NUMERALS, text->text.bytes, .likeness = likeness});
    }
}

void fs_add_leeway(const fs_view *v)
{
    const fs_area_rules *area = fs_rules_of_area(v->request->operation->area);
    if (area->add_leeway != NULL) {
        area->add_leeway(v);
    }
    fs_add_operand_leeway(v);
    if (fs_basis_of(v->request->operation->rule) == FS_CPYTHON_ALONE && area->add_leeway == NULL) {
        fs_allow_anything(v, v->request->operation->rule);
    }
}

GArray *fs_leeway_of(fs_reference *reference, const fs_request *request, const fs_reply *expected,
                     fs_arena *arena)
{
    fs_view v = fs_view_of(reference, request, expected, arena);
    v.leeway = g_array_new(false, false, sizeof(fs_leeway));
    fs_add_leeway(&v);
    return v.leeway;
}

static bool is_reply(const char *text, const fs_reply *actual, fs_arena *arena)
{
    fs_reply reply;
    return fs_reply_parse(text, arena, &reply) == NULL && fs_same_reply(&reply, actual);
}

static bool is_in(fs_interval interval, double x)
{
    return interval.low <= x && x <= interval.high;
}

bool fs_leeway_holds(const fs_leeway *leeway, const fs_reply *actual, fs_arena *arena)
{
    const fs_value *value = actual->values;
    const bool is_one_value = actual->form == FS_REPLY_OK && actual->count == 1;
    switch (leeway->kind) {
    case FS_LEEWAY_REPLY:
        return is_reply(leeway->text, actual, arena);
    case FS_LEEWAY_EXCEPTION:
        return actual->form == FS_REPLY_RAISE && !fs_lacks_a_name(actual);
    case FS_LEEWAY_FLOAT:
        return is_one_value && value->kind == FS_FLOAT &&
               fs_interval_holds(leeway->real, value->real);
    case FS_LEEWAY_COMPLEX:
        return is_one_value && value->kind == FS_COMPLEX && is_in(leeway->real, value->real) &&
               is_in(leeway->imag, value->imag);
    case FS_LEEWAY_NUMERALS:
        return is_one_value && value->kind == FS_STR &&
               fs_numerals_alike(leeway->text, value->text, leeway->likeness);
    case FS_LEEWAY_ANYTHING:
        break;
    }
    return actual->form != FS_REPLY_UNSUPPORTED;
}
