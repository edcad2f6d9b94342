/* The reference's version of a float beside a complex. Before 3.14 the float becomes a complex with
 * an imaginary part of 0.0. From then on it stays real, as in Annex G of the C standard. */
#include <math.h>
#include <pyfloat/text.h>

#include "expect/reference/functions.h"

typedef struct number {
    double re;
    double im;
    bool is_real; /* it has no imaginary part, not even a zero */
} number;

static number number_of(const pf_heap *heap, const pf_object *object)
{
    number z = {0};
    if (pf_is_exactly(object, &pf_complex_type)) {
        pf_complex_value(object, &z.re, &z.im);
        return z;
    }
    return (number){pf_float_value(object), 0.0, fs_minor_of(heap) >= 14};
}

static bool are_equal(const pf_heap *heap, pf_object *const *a)
{
    const number x = number_of(heap, a[0]);
    const number y = number_of(heap, a[1]);
    return x.re == y.re && x.im == y.im;
}

static pf_object *add(pf_heap *heap, number x, number y)
{
    return pf_complex_new(heap, x.re + y.re, x.is_real ? y.im : y.is_real ? x.im : x.im + y.im);
}

static pf_object *multiply(pf_heap *heap, number x, number y)
{
    if (x.is_real || y.is_real) {
        return pf_complex_new(heap, x.re * y.re, x.is_real ? x.re * y.im : x.im * y.re);
    }
    return pf_complex_new(heap, x.re * y.re - x.im * y.im, x.re * y.im + x.im * y.re);
}

/* Smith's method (CACM 5(8), 1962), which scales by the divisor's larger part. Other methods round
 * and overflow differently, so a divisor that is off both axes is left open unless all is exact. */
static pf_object *divide(pf_heap *heap, number x, number y)
{
    if (y.re == 0 && y.im == 0) {
        return pf_raise(heap, PF_ZERO_DIVISION_ERROR,
                        fs_minor_of(heap) >= 14 ? "division by zero" : "complex division by zero");
    }
    if (y.is_real) {
        return pf_complex_new(heap, x.re / y.re, x.im / y.re);
    }
    const bool is_diagonal = fabs(y.re) == fabs(y.im) && (fabs(y.re) == 1 || fabs(y.re) == 2);
    if (y.re != 0 && y.im != 0 && !(is_diagonal && fabs(x.re) > 1e-300 && fabs(x.re) < 1e300)) {
        return fs_left_open(heap);
    }
    if (fabs(y.re) >= fabs(y.im)) {
        const double slope = y.im / y.re;
        const double scale = y.re + y.im * slope;
        return pf_complex_new(heap, (x.is_real ? x.re : x.re + x.im * slope) / scale,
                              (x.is_real ? -(x.re * slope) : x.im - x.re * slope) / scale);
    }
    const double slope = y.re / y.im;
    const double scale = y.re * slope + y.im;
    return pf_complex_new(heap, (x.is_real ? x.re * slope : x.re * slope + x.im) / scale,
                          (x.is_real ? -x.re : x.im * slope - x.re) / scale);
}

static number negated(number z)
{
    return (number){-z.re, -z.im, z.is_real};
}

static void put_part(GString *text, double x, bool needs_sign)
{
    char digits[PF_REPR_SIZE];
    const size_t length = pf_repr(x, digits);
    g_string_append(text, needs_sign && *digits != '-' ? "+" : "");
    g_string_append_len(text, digits, (gssize)length - (g_str_has_suffix(digits, ".0") ? 2 : 0));
}

OPERATION(complex_repr)
{
    const number z = number_of(heap, a[0]);
    const bool shows_real = z.re != 0 || signbit(z.re);
    g_autoptr(GString) text = g_string_new(NULL);
    if (shows_real) {
        put_part(g_string_append_c(text, '('), z.re, false);
    }
    put_part(text, z.im, shows_real);
    g_string_append(text, shows_real ? "j)" : "j");
    return pf_text_new(heap, &pf_str_type, text->str, text->len);
}

OPERATION(complex_lt)
{
    g_autofree char *message = g_strdup_printf(
        "'<' not supported between instances of '%s' and '%s'", a[0]->type->name, a[1]->type->name);
    return pf_raise(heap, PF_TYPE_ERROR, message);
}

/* clang-format off */
DEFINE(complex_eq, pf_bool(heap, are_equal(heap, a)))
DEFINE(complex_ne, pf_bool(heap, !are_equal(heap, a)))
DEFINE(complex_hash, isnan(pf_float_value(a[0])) ? fs_left_open(heap) : pf_bool(heap, true))
DEFINE(to_complex, pf_complex_new(heap, pf_float_value(a[0]), count > 1 ? pf_float_value(a[1]) : 0))
DEFINE(complex_add, add(heap, number_of(heap, a[0]), number_of(heap, a[1])))
DEFINE(complex_sub, add(heap, number_of(heap, a[0]), negated(number_of(heap, a[1]))))
DEFINE(complex_mul, multiply(heap, number_of(heap, a[0]), number_of(heap, a[1])))
DEFINE(complex_truediv, divide(heap, number_of(heap, a[0]), number_of(heap, a[1])))
DEFINE(complex_str, fs_reference_complex_repr(heap, a, count))
/* clang-format on */
