/* What the wrong algorithms share. */
#include "diagnose/pitfalls/catalogue.h"

bool fs_asks(const fs_attempt *t, const char *operation)
{
    return strcmp(t->request->operation->name, operation) == 0;
}

bool fs_give_float(const fs_attempt *t, double x)
{
    if (fs_asks(t, "float_subclass")) {
        return fs_give_with(t, 0, fs_float_value(x));
    }
    fs_put_float(g_string_assign(t->reply, "ok"), x);
    return true;
}

bool fs_give_bool(const fs_attempt *t, bool truth)
{
    fs_put_bool(g_string_assign(t->reply, "ok"), truth);
    return true;
}

bool fs_give_raise(const fs_attempt *t, const char *type)
{
    fs_put_raise(g_string_truncate(t->reply, 0), type, NULL);
    return true;
}

double fs_nearest_double(pf_int n)
{
    double x = n.negative ? -INFINITY : INFINITY;
    (void)pf_from_int(n, &x);
    return x;
}

bool fs_give_int64(const fs_attempt *t, int64_t n)
{
    fs_put_int64(g_string_assign(t->reply, "ok"), n);
    return true;
}

bool fs_give_whole(const fs_attempt *t, double x)
{
    pf_wide_int n;
    if (pf_to_int(x, PF_TOWARD_ZERO, &n) != PF_OK) {
        return fs_give_raise(t, isnan(x) ? "ValueError" : "OverflowError");
    }
    fs_put_int(g_string_assign(t->reply, "ok"), pf_wide_int_view(&n));
    return true;
}

bool fs_give_text(const fs_attempt *t, fs_kind kind, const char *bytes, size_t length)
{
    fs_put_text(g_string_assign(t->reply, "ok"), kind, bytes, length);
    return true;
}

static bool give_answer_to(const fs_attempt *t, const fs_request *request)
{
    fs_reference_answer(t->reference, request, g_string_truncate(t->reply, 0));
    return true;
}

bool fs_give_right(const fs_attempt *t)
{
    return give_answer_to(t, t->request);
}

bool fs_give_with_floats(const fs_attempt *t, double x, double y)
{
    const fs_request changed = {t->request->operation, 2,
                                .operands = {fs_float_value(x), fs_float_value(y)}};
    return give_answer_to(t, &changed);
}

bool fs_give_with(const fs_attempt *t, size_t index, fs_value operand)
{
    fs_request changed = *t->request;
    changed.operands[index] = operand;
    return give_answer_to(t, &changed);
}

int64_t fs_low_int64(pf_int n)
{
    const uint64_t low = n.count > 0 ? n.limbs[0] : 0;
    return (int64_t)(n.negative ? 0 - low : low);
}

bool fs_fits_int64(pf_int n)
{
    return n.count <= 1 && (fs_low_int64(n) < 0) == n.negative;
}
