/* The calls of the C API, whatever their area. */
#include "expect/rules/areas.h"

static bool takes_an_object(const fs_view *v)
{
    return fs_is_asked(v, "PyArg_ParseTuple_f T_FLOAT_set");
}

/* The documentation says little of the flags beyond a sign and a ".0". */
static void add_string_leeway(const fs_view *v)
{
    const char code = v->b->text.bytes[MAX(v->b->text.length, 1) - 1];
    const uint64_t flags = v->c->integer.count > 0 ? v->c->integer.limbs[0] : 0;
    const bool adds_dot = flags & 2;
    const bool is_alternate = flags & 4;
    if ((adds_dot && (g_ascii_tolower(code) == 'g' || is_alternate)) ||
        (code == 'r' && is_alternate)) {
        fs_allow_anything(v, "CAPI-15");
    }
}

static void add_leeway(const fs_view *v)
{
    if (fs_is_asked(v, "PyOS_double_to_string PyOS_double_to_string_no_neg_0")) {
        add_string_leeway(v);
    }
    /* C leaves it undefined to cast a double to a float that cannot hold it. */
    if (fs_is_asked(v, "PyArg_ParseTuple_f Py_BuildValue_f T_FLOAT_set T_FLOAT_get") &&
        isinf(v->result) && !isinf(v->x)) {
        fs_allow_anything(v, "CAPI-16");
    }
    if ((takes_an_object(v) && v->request->operands[0].kind != FS_FLOAT) ||
        (fs_is_asked(v, "PyFloat_FromString") && !(v->a->kind & (FS_STR | FS_BYTES)))) {
        fs_allow_anything(v, "CAPI-17");
    }
}

const char *fs_broken_c_rule(const fs_view *v, const fs_reply *actual)
{
    const fs_value *text = fs_result_of(actual, FS_STR);
    if (text != NULL && strstr(text->text.bytes, "its error value") != NULL) {
        return "CAPI-1"; /* in the words of adapters/c_api/harness.h */
    }
    return fs_is_asked(v, "as_double") ? "CAPI-5" : NULL;
}

const fs_area_rules fs_c_api_rules = {"", NULL, add_leeway};
