/* A subject whose math functions are correctly rounded, by MPFR. Only the wording of its errors
 * comes from the reference. It answers the operations that it has no function for as unsupported.
 */
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <mpfr.h>

#include "expect/reference/reference.h"
#include "subject/handshake.h"

enum { EVERY_BIT = 4400 };

static int log_of_gamma(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t rounding)
{
    int sign;
    return mpfr_lgamma(y, &sign, x, rounding);
}

/* Each works at twice the precision that decides any rounding to a double. */
static int scale_by_half_turn(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t rounding, bool to_degrees)
{
    MPFR_DECL_INIT(degree, 320);
    mpfr_const_pi(degree, MPFR_RNDN);
    mpfr_div_ui(degree, degree, 180, MPFR_RNDN);
    return (to_degrees ? mpfr_div : mpfr_mul)(y, x, degree, rounding);
}

static int degrees(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t rounding)
{
    return scale_by_half_turn(y, x, rounding, true);
}

static int radians(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t rounding)
{
    return scale_by_half_turn(y, x, rounding, false);
}

static int log_to_base(mpfr_ptr y, mpfr_srcptr x, mpfr_srcptr base, mpfr_rnd_t rounding)
{
    MPFR_DECL_INIT(above, 320);
    MPFR_DECL_INIT(below, 320);
    mpfr_log(above, x, MPFR_RNDN);
    mpfr_log(below, base, MPFR_RNDN);
    return mpfr_div(y, above, below, rounding);
}

static const struct function {
    const char *name;
    int (*of_one)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
    int (*of_two)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
} functions[] = {
    {"exp", mpfr_exp, NULL},        {"exp2", mpfr_exp2, NULL},
    {"expm1", mpfr_expm1, NULL},    {"log", mpfr_log, log_to_base},
    {"log2", mpfr_log2, NULL},      {"log10", mpfr_log10, NULL},
    {"log1p", mpfr_log1p, NULL},    {"cbrt", mpfr_cbrt, NULL},
    {"sqrt", mpfr_sqrt, NULL},      {"sin", mpfr_sin, NULL},
    {"cos", mpfr_cos, NULL},        {"tan", mpfr_tan, NULL},
    {"asin", mpfr_asin, NULL},      {"acos", mpfr_acos, NULL},
    {"atan", mpfr_atan, NULL},      {"sinh", mpfr_sinh, NULL},
    {"cosh", mpfr_cosh, NULL},      {"tanh", mpfr_tanh, NULL},
    {"asinh", mpfr_asinh, NULL},    {"acosh", mpfr_acosh, NULL},
    {"atanh", mpfr_atanh, NULL},    {"erf", mpfr_erf, NULL},
    {"erfc", mpfr_erfc, NULL},      {"gamma", mpfr_gamma, NULL},
    {"lgamma", log_of_gamma, NULL}, {"degrees", degrees, NULL},
    {"radians", radians, NULL},     {"math_pow", NULL, mpfr_pow},
    {"atan2", NULL, mpfr_atan2},    {"hypot", NULL, mpfr_hypot},
    {"fmod", NULL, mpfr_fmod},      {"remainder", NULL, mpfr_remainder},
};

static bool is_one_of(const fs_request *request, const char *names)
{
    g_auto(GStrv) split = g_strsplit(names, " ", -1);
    return g_strv_contains((const char *const *)split, request->operation->name);
}

/* An int is rounded to a double, unless it is too large for one. False in that case. */
static bool set_number(mpfr_ptr x, const fs_value *value)
{
    mpfr_set_d(x, value->real, MPFR_RNDN);
    if (value->kind != FS_FLOAT) {
        mpz_t n;
        mpz_init(n);
        mpz_import(n, value->integer.count, -1, sizeof(uint64_t), 0, 0, value->integer.limbs);
        mpfr_set_z(x, n, MPFR_RNDN);
        mpfr_setsign(x, x, value->integer.negative, MPFR_RNDN);
        mpz_clear(n);
    }
    return value->kind == FS_FLOAT || isfinite(mpfr_get_d(x, MPFR_RNDN));
}

/* Rounding to odd first makes the second rounding, to a double, as good as the only one. */
static double to_double(mpfr_ptr y, int truncated)
{
    if (truncated != 0 && mpfr_regular_p(y) && mpfr_min_prec(y) < mpfr_get_prec(y)) {
        (mpfr_sgn(y) > 0 ? mpfr_nextabove : mpfr_nextbelow)(y);
    }
    return mpfr_get_d(y, MPFR_RNDN);
}

/* Each gives the type of its exception, or NULL and a result. */

static const char *apply(const struct function *f, const fs_request *request, double *result)
{
    MPFR_DECL_INIT(a, DBL_MANT_DIG);
    MPFR_DECL_INIT(b, DBL_MANT_DIG);
    MPFR_DECL_INIT(y, 64);
    mpfr_set_ui(b, 2, MPFR_RNDN);
    bool fits = set_number(a, &request->operands[0]);
    fits &= request->count == 1 || set_number(b, &request->operands[1]);
    if (!fits && !is_one_of(request, "log log2 log10")) {
        return "OverflowError";
    }
    if (is_one_of(request, "log") &&
        (mpfr_cmp_d(a, DBL_TRUE_MIN) < 0 || mpfr_cmp_d(b, DBL_TRUE_MIN) < 0)) {
        return "ValueError";
    }
    if (is_one_of(request, "log") && mpfr_number_p(b) && mpfr_cmp_ui(b, 1) == 0) {
        return "ZeroDivisionError";
    }
    mpfr_clear_flags();
    const int truncated =
        request->count == 1 ? f->of_one(y, a, MPFR_RNDZ) : f->of_two(y, a, b, MPFR_RNDZ);
    const bool is_pole = mpfr_divby0_p();
    *result = to_double(y, truncated);
    if (is_pole || (isnan(*result) && !mpfr_unordered_p(a, b) && !is_one_of(request, "log"))) {
        return "ValueError";
    }
    return isinf(*result) && mpfr_number_p(a) && mpfr_number_p(b) &&
                   !is_one_of(request, "degrees hypot")
               ? "OverflowError"
               : NULL;
}

static const char *fused(const fs_request *request, double *result)
{
    MPFR_DECL_INIT(a, DBL_MANT_DIG);
    MPFR_DECL_INIT(b, DBL_MANT_DIG);
    MPFR_DECL_INIT(c, DBL_MANT_DIG);
    MPFR_DECL_INIT(y, 64);
    const fs_value *operands = request->operands;
    if (!set_number(a, operands) || !set_number(b, operands + 1) || !set_number(c, operands + 2)) {
        return "OverflowError";
    }
    *result = to_double(y, mpfr_fma(y, a, b, c, MPFR_RNDZ));
    if (isnan(*result) && !mpfr_unordered_p(a, b) && !mpfr_nan_p(c)) {
        return "ValueError";
    }
    return isinf(*result) && mpfr_number_p(a) && mpfr_number_p(b) && mpfr_number_p(c)
               ? "OverflowError"
               : NULL;
}

static const char *length(const fs_request *request, double *result)
{
    MPFR_DECL_INIT(a, DBL_MANT_DIG);
    MPFR_DECL_INIT(b, DBL_MANT_DIG);
    MPFR_DECL_INIT(squares, EVERY_BIT);
    MPFR_DECL_INIT(y, 64);
    const fs_list from = request->operands[0].list;
    const fs_list to = request->operands[request->count - 1].list;
    if (from.count != to.count) {
        return "ValueError";
    }
    bool is_infinite = false;
    mpfr_set_zero(squares, 1);
    for (size_t i = 0; i < from.count; i++) {
        if (!set_number(a, &from.items[i]) || !set_number(b, &to.items[i])) {
            return "OverflowError";
        }
        const double x =
            mpfr_get_d(a, MPFR_RNDN) - (request->count == 2 ? mpfr_get_d(b, MPFR_RNDN) : 0);
        is_infinite |= isinf(x) != 0;
        mpfr_set_d(a, x, MPFR_RNDN);
        mpfr_fma(squares, a, a, squares, MPFR_RNDN);
    }
    *result = is_infinite ? INFINITY : to_double(y, mpfr_sqrt(y, squares, MPFR_RNDZ));
    return NULL;
}

static void answer(const fs_request *request, fs_reference *reference, GString *reply)
{
    const struct function *f = functions;
    while (f < functions + G_N_ELEMENTS(functions) &&
           !g_str_equal(f->name, request->operation->name)) {
        f++;
    }
    double result = 0;
    const char *exception = NULL;
    if (f < functions + G_N_ELEMENTS(functions)) {
        exception = apply(f, request, &result);
    } else if (is_one_of(request, "fma hypot_list dist")) {
        exception = (request->count == 3 ? fused : length)(request, &result);
    } else {
        fs_put_word(reply, "unsupported");
        return;
    }
    if (exception == NULL) {
        fs_put_float(g_string_assign(reply, "ok"), result);
        return;
    }
    fs_reference_answer(reference, request, reply);
    if (!g_str_has_prefix(reply->str, "raise ") || !g_str_has_prefix(reply->str + 6, exception)) {
        fs_put_raise(g_string_truncate(reply, 0), exception, NULL);
    }
}

int main(void)
{
    g_autoptr(fs_reference) reference = fs_reference_new(pf_profile_newest(), 61);
    g_autoptr(fs_arena) arena = fs_arena_new();
    g_autoptr(GString) reply = g_string_new(NULL);
    fs_identity identity = fs_reference_identity(pf_profile_newest());
    g_strlcpy(identity.name, "MPFR " MPFR_VERSION_STRING, sizeof identity.name);
    char *line = NULL;
    for (size_t size = 0; getline(&line, &size, stdin) > 0; fflush(stdout)) {
        char *text = g_strchomp(line);
        const char *id = strsep(&text, " ");
        fs_request request;
        fs_arena_reset(arena);
        g_string_truncate(reply, 0);
        if (text == NULL) {
            continue;
        }
        if (g_str_has_prefix(text, "hello")) {
            fs_put_identity(reply, &identity);
        } else if (g_str_has_prefix(text, "echo ")) {
            g_string_printf(reply, "ok %s", text + strlen("echo "));
        } else if (fs_request_parse(text, arena, &request) == NULL) {
            answer(&request, reference, reply);
        } else {
            fs_put_word(reply, "unsupported");
        }
        printf("%s %s\n", id, reply->str);
    }
    free(line);
    mpfr_free_cache();
    return 0;
}
