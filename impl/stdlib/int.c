/* Ints that turn into floats. */
#include <string.h>

#include "stdlib/internal.h"
#include "stdlib/numbers.h"
#include "stdlib/rounded.h"

static bool convert(pfs_call *call, pf_int n, double *x)
{
    return pfs_as_double(call, (pfs_number){PFS_INT, .integer = n}, x);
}

bool pfs_int_power(pfs_call *call, pf_int base, pf_int exponent, double *result)
{
    double x;
    double y;
    if (!exponent.negative) {
        return PFS_LEFT_OPEN;
    }
    if (!convert(call, base, &x) || !convert(call, exponent, &y)) {
        return false;
    }
    pf_power power;
    if (pfs_rounded_pow(x, y, &power) != PF_OK) {
        return pfs_raise(call, "ZeroDivisionError",
                         pfs_behaviour_of(call).shortens_division
                             ? "zero to a negative power"
                             : "0.0 cannot be raised to a negative power");
    }
    return pfs_give(result, power.real);
}

static bool ends_in_one_of(const char *text, size_t length, const char *types)
{
    return length > 0 && text[length - 1] != '\0' && strchr(types, text[length - 1]) != NULL;
}

/* The spec is read before the int is converted. */
bool pfs_int_under_format(pfs_call *call, pf_int n, const char *spec, size_t length, double *x)
{
    pf_output nowhere = {.text = NULL};
    if (!ends_in_one_of(spec, length, "eEfFgG%")) {
        return PFS_LEFT_OPEN;
    }
    if (pf_format(call->profile, NAN, spec, length, &nowhere) != PF_INVALID) {
        return convert(call, n, x);
    }
    return nowhere.problem == PF_FORMAT_PRECISION_TOO_BIG ? PFS_LEFT_OPEN
                                                          : pfs_raise(call, "ValueError", "");
}

bool pfs_int_under_percent(pfs_call *call, pf_int n, const char *text, size_t length, double *x)
{
    pf_output nowhere = {.text = NULL};
    const bool is_plain = ends_in_one_of(text, length, "eEfFgG") && text[0] == '%' &&
                          strspn(text + 1, "-+ #0123456789.") == length - 2 &&
                          pf_percent(call->profile, NAN, text, length, &nowhere) != PF_INVALID;
    return is_plain ? convert(call, n, x) : PFS_LEFT_OPEN;
}
