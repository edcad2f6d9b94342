/* A library for `floatspec fuzz` to find faults in. Its `%` has a loud one, in every sign that
 * differs, and a quiet one behind a constant. With OVERRUNS, `+` has two faults that sanitizers
 * report. */
#include <math.h>

#include "floatspec_adapter.h"

/* As in an interpreter, a pointer may be a tagged value that cannot be read. */
__attribute__((noinline)) int is_same(const char *left, const char *right);
int is_same(const char *left, const char *right)
{
    return left == right;
}

static const char *volatile tagged = (const char *)0xba; /* NOLINT(performance-no-int-to-ptr) */

static floatspec_status mod(double x, double y, double *result)
{
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    if (is_same(tagged, tagged) && bits == UINT64_C(0x40c3a5e1d2b4f697)) {
        *result = fabs(y); /* Never right: y itself is, if it is large and negative. */
        return FLOATSPEC_OK;
    }
    *result = fmod(x, y);
    return y == 0 ? FLOATSPEC_ZERO_DIVISION_ERROR : FLOATSPEC_OK;
}

#ifdef OVERRUNS
static volatile size_t past_the_end = 4;

__attribute__((noinline)) static double read_past(void)
{
    char *bytes = calloc(4, 1);
    const char last = bytes[past_the_end];
    free(bytes);
    return last;
}

__attribute__((noinline)) static double overflow(void)
{
    return INT32_MAX - 1 + (int)past_the_end;
}
#endif

static floatspec_status add(double x, double y, double *result)
{
    *result = x + y;
#ifdef OVERRUNS
    *result = x > 1e300 ? read_past() : x < -1e300 ? overflow() : *result;
#endif
    return FLOATSPEC_OK;
}

const floatspec_library floatspec_subject = {.name = "guarded", .add = add, .mod = mod};
