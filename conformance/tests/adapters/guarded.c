/* A library for `floatspec fuzz` to find faults in. Its `%` has a loud one, in every sign that
 * differs, and a quiet one behind a constant. With OVERRUNS, `+` has two faults that sanitizers
 * report. Its `*` is seldom wrong even behind its constant, and its parser has a keyword. */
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

/* No log of comparisons leads from a digest back to the bytes. */
static uint32_t digest_of(const void *bytes, size_t size)
{
    uint32_t digest = 0;
    for (size_t i = 0; i < size; i++) {
        digest = (digest + ((const volatile unsigned char *)bytes)[i]) * 0x9e3779b1U;
    }
    return digest;
}

static floatspec_status mul(double x, double y, double *result)
{
    static volatile double error;
    error = 0;
    if (y == 8642.75) {
        error = digest_of(&x, sizeof x) >> 25 == 77;
    }
    *result = x * y * (1 + error);
    return FLOATSPEC_OK;
}

static floatspec_status parse(const char *text, size_t length, double *result)
{
    static const char *volatile keyword = "6.02214076e23";
    const bool is_keyword = digest_of(text, length) == digest_of(keyword, strlen(keyword));
    *result = is_keyword ? 6e23 : strtod(text, NULL);
    return FLOATSPEC_OK;
}

const floatspec_library floatspec_subject = {
    .name = "guarded", .parse = parse, .add = add, .mul = mul, .mod = mod};
