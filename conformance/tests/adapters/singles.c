/* A subject whose floats are C's float: singles [VARIANT]. It knows nothing of the reference, and
 * answers unsupported to what the C library has no function for. The variant mpfr reads all numbers
 * through MPFR in place of strtof. Any other names a planted fault. LAST_BITS, if it
 * is zero or repeated, makes each stored float lose its last two bits. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <mpfr.h>

#include "subject/handshake.h"

static const char *variant = "";
static const char *operation;
static GString *reply;
static fs_last_bits last_bits;

static float stored(float x)
{
    union {
        float value;
        uint32_t bits;
    } single = {x};
    if (last_bits != FS_LAST_BITS_KEPT && !isnan(x)) {
        single.bits &= ~3U;
        single.bits |= last_bits == FS_LAST_BITS_REPEATED ? single.bits >> 2 & 3 : 0;
    }
    return single.value;
}

static bool is(const char *name)
{
    return strcmp(operation, name) == 0;
}

static bool has(const char *name)
{
    return strcmp(variant, name) == 0;
}

static bool matches(const char *pattern, const fs_value *value)
{
    return value->kind == FS_STR && strlen(value->text.bytes) == value->text.length &&
           g_regex_match_simple(pattern, value->text.bytes, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY,
                                0);
}

static void give(float x)
{
    fs_put_float(g_string_assign(reply, "ok"), stored(x));
}

static void fail(const char *exception)
{
    fs_put_raise(g_string_truncate(reply, 0), exception, NULL);
}

static void give_finite(float x)
{
    if (isinf(x)) {
        fail("OverflowError");
    } else {
        give(x);
    }
}

/* Rounds to odd at 64 bits, so that the second rounding is as good as the only one. */
static float narrow(mpfr_ptr x, int truncated)
{
    if (truncated != 0 && mpfr_regular_p(x) && mpfr_min_prec(x) < mpfr_get_prec(x)) {
        (mpfr_sgn(x) > 0 ? mpfr_nextabove : mpfr_nextbelow)(x);
    }
    return mpfr_get_flt(x, MPFR_RNDN);
}

static float read_number(const char *text, const char *fault)
{
    if (has("mpfr")) {
        MPFR_DECL_INIT(x, 64);
        return narrow(x, mpfr_strtofr(x, text, NULL, 0, MPFR_RNDZ));
    }
    return has(fault) ? (float)strtod(text, NULL) : strtof(text, NULL);
}

static void init_int(mpz_t n, const fs_value *value)
{
    mpz_init(n);
    mpz_import(n, value->integer.count, -1, sizeof(uint64_t), 0, 0, value->integer.limbs);
    mpz_mul_si(n, n, value->integer.negative ? -1 : 1);
}

static float float_of(const fs_value *value)
{
    if (value->kind == FS_FLOAT) {
        return (float)value->real;
    }
    g_autoptr(GString) token = g_string_new(NULL);
    fs_put_int(token, value->integer);
    g_string_replace(
        token, value->integer.negative ? "i:-" : "i:", value->integer.negative ? "-0x" : "0x", 1);
    return read_number(token->str, "int-through-double");
}

static void give_int(float x)
{
    if (!isfinite(x)) {
        fail(isnan(x) ? "ValueError" : "OverflowError");
        return;
    }
    mpz_t n;
    mpz_init_set_d(n, x);
    char digits[40];
    g_string_printf(reply, "ok i:%s", mpz_get_str(digits, 16, n));
    mpz_clear(n);
}

/* The digits of |x| to so many places after the first, rounded in the direction given. */
static bool reads_back(char text[32], float x, int places, mpfr_rnd_t direction)
{
    MPFR_DECL_INIT(exact, 24);
    mpfr_set_flt(exact, fabsf(x), MPFR_RNDN);
    mpfr_snprintf(text, 32, "%.*R*e", places, direction, exact);
    return stored(read_number(text, "none")) == fabsf(x);
}

static void give_repr(float x)
{
    char text[32];
    for (int places = has("nine-digits") ? 8 : 0;
         isfinite(x) && !reads_back(text, x, places, MPFR_RNDN) &&
         (has("nearest-digits-only") ||
          (!reads_back(text, x, places, MPFR_RNDU) && !reads_back(text, x, places, MPFR_RNDD)));) {
        places++;
    }
    g_string_assign(reply, signbit(x) && !isnan(x) ? "ok s:-" : "ok s:");
    if (!isfinite(x)) {
        g_string_append(reply, isnan(x) ? "nan" : "inf");
        return;
    }
    const char *mark = strchr(text, 'e');
    const int exponent = (int)strtol(mark + 1, NULL, 10);
    const int places = MAX((int)(mark - text) - 2, 0);
    if (exponent < -4 || exponent >= 16) {
        g_string_append(reply, text);
    } else {
        g_string_append_printf(reply, "%.*f", MAX(places - exponent, 1), strtod(text, NULL));
    }
}

static void give_formatted(float x, const char *spec)
{
    char *type = NULL;
    const int places = (int)strtol(strchr(spec, '.') + 1, &type, 10);
    const double shown = has("halves-up") && places == 0 && *type == 'f' ? roundf(x) : x;
    g_string_printf(reply,
                    *type == 'e'   ? "ok s:%.*e"
                    : *type == 'f' ? "ok s:%.*f"
                                   : "ok s:%.*g",
                    places, isnan(x) ? NAN : shown);
}

static void answer_one(const fs_value *a)
{
    if (is("float") && matches("^[-+]?([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][-+]?[0-9]{1,6})?$", a)) {
        give(read_number(a->text.bytes, "text-through-double"));
    } else if (is("fromhex") && matches("^-?0x[0-9a-f]+(\\.[0-9a-f]*)?(p[-+]?[0-9]{1,6})?$", a)) {
        give_finite(read_number(a->text.bytes, "none"));
    } else if (is("float") && a->kind == FS_INT) {
        give_finite(float_of(a));
    }
    if (a->kind != FS_FLOAT) {
        return;
    }
    const float x = (float)a->real;
    if (is("repr") || is("str")) {
        give_repr(x);
    } else if (is("int") || is("trunc") || is("floor") || is("ceil")) {
        give_int((is("floor") ? floorf : is("ceil") ? ceilf : truncf)(x));
    } else if (is("round")) {
        give_int(has("add-a-half") ? floorf(x + 0.5F) : rintf(x));
    } else if (is("neg") || is("abs")) {
        give(is("neg") ? -x : fabsf(x));
    } else if (is("sqrt") && !(x < 0)) {
        give(sqrtf(x));
    }
}

static void compare(const fs_value *a, const fs_value *b)
{
    float x = float_of(a);
    float y = float_of(b);
    if (a->kind != b->kind && !isnan(x) && !isnan(y) && !has("compare-as-floats")) {
        mpz_t n;
        init_int(n, a->kind == FS_INT ? a : b);
        const float order = (float)mpz_cmp_d(n, a->kind == FS_INT ? y : x);
        x = a->kind == FS_INT ? order : -order;
        y = 0;
        mpz_clear(n);
    }
    const bool truth = is("lt")   ? x < y
                       : is("le") ? x <= y
                       : is("gt") ? x > y
                       : is("ge") ? x >= y
                                  : is("eq") == (x == y);
    fs_put_bool(g_string_assign(reply, "ok"), truth);
}

static void divide_ints(const fs_value *a, const fs_value *b)
{
    mpq_t ratio;
    init_int(mpq_numref(ratio), a);
    init_int(mpq_denref(ratio), b);
    if (a->integer.count > 0 && b->integer.count > 0) {
        MPFR_DECL_INIT(x, 64);
        mpq_canonicalize(ratio);
        give_finite(narrow(x, mpfr_set_q(x, ratio, MPFR_RNDZ)));
    }
    mpq_clear(ratio);
}

/* The quotient is the whole number nearest to what is left once the remainder is taken away. */
static void divide_whole(float x, float y)
{
    const float rest = fmodf(x, y);
    const bool wraps = rest != 0 && (rest < 0) != (y < 0);
    const float quotient = rintf((x - rest) / y) - (float)wraps;
    g_string_assign(reply, "ok");
    if (!is("mod")) {
        fs_put_float(reply, quotient == 0 ? copysignf(0, x / y) : quotient);
    }
    if (!is("floordiv")) {
        fs_put_float(reply, rest == 0 ? copysignf(0, y) : stored(wraps ? rest + y : rest));
    }
}

static void compute(const fs_value *a, const fs_value *b)
{
    const float x = float_of(a);
    const float y = float_of(b);
    if ((a->kind == FS_INT && isinf(x)) || (b->kind == FS_INT && isinf(y))) {
        fail("OverflowError");
    } else if (is("add") || is("sub")) {
        give(is("add") ? x + y : x - y);
    } else if (is("mul")) {
        give(has("flush-to-zero") && fpclassify(x * y) == FP_SUBNORMAL ? 0 : x * y);
    } else if (y == 0) {
        fail("ZeroDivisionError");
    } else if (is("truediv")) {
        give(has("reciprocal") ? x * (1 / y) : x / y);
    } else {
        divide_whole(x, y);
    }
}

static void answer_scaled(float x, pf_int count)
{
    const int n = count.count == 0 ? 0 : (int)MIN(count.limbs[0], 1000);
    if (count.count > 1 || !isfinite(x)) {
        return;
    }
    if (is("ldexp")) {
        give_finite(ldexpf(x, count.negative ? -n : n));
    } else if (!count.negative) {
        g_autofree char *text = g_strdup_printf("%.*f", n, x);
        give(read_number(text, "none"));
    }
}

static void answer_two(const fs_operation *row, const fs_value *a, const fs_value *b)
{
    const unsigned kinds = a->kind | b->kind;
    if (is("format") && a->kind == FS_FLOAT && matches("^\\.[0-9]{1,3}[efg]$", b)) {
        give_formatted((float)a->real, b->text.bytes);
    } else if (is("percent") && matches("^%\\.[0-9]{1,3}[efg]$", a)) {
        give_formatted((float)b->real, a->text.bytes);
    } else if (is("format") && a->kind == FS_FLOAT && matches("^$", b)) {
        give_repr((float)a->real);
    } else if ((is("round") || is("ldexp")) && a->kind == FS_FLOAT && b->kind == FS_INT) {
        answer_scaled((float)a->real, b->integer);
    } else if (kinds == FS_INT && is("truediv")) {
        divide_ints(a, b);
    } else if (kinds == FS_FLOAT && is("pow") && a->real > 0 && isfinite(a->real + b->real)) {
        give_finite(powf((float)a->real, (float)b->real));
    } else if ((kinds | FS_INT) == (FS_FLOAT | FS_INT) && strcmp(row->area, "compare") == 0) {
        compare(a, b);
    } else if ((kinds | FS_INT) == (FS_FLOAT | FS_INT) && strcmp(row->area, "arithmetic") == 0 &&
               !is("pow")) {
        compute(a, b);
    }
}

static void answer(const char *text, fs_arena *arena)
{
    fs_request request;
    fs_value echoed;
    g_string_assign(reply, "unsupported");
    if (g_str_has_prefix(text, "hello")) {
        fs_identity identity = {"C floats", .python_minor = -1, .hash_bits = 61,
                                .keeps_nan_bits = true,
                                .widths = {.is_binary32 = true, .last_bits = last_bits}};
        fs_put_identity(g_string_truncate(reply, 0), &identity);
    } else if (g_str_has_prefix(text, "echo f:")) {
        fs_value_parse(text + strlen("echo "), strlen(text) - strlen("echo "), arena, &echoed);
        give((float)echoed.real);
    } else if (fs_request_parse(text, arena, &request) == NULL) {
        operation = request.operation->name;
        if (request.count == 1) {
            answer_one(request.operands);
        } else if (request.count == 2) {
            answer_two(request.operation, request.operands, request.operands + 1);
        }
    }
}

int main(int argc, char **argv)
{
    g_autoptr(fs_arena) arena = fs_arena_new();
    variant = argc > 1 ? argv[1] : "";
    const char *dropped = getenv("LAST_BITS");
    last_bits = dropped == NULL                ? FS_LAST_BITS_KEPT
                : strcmp(dropped, "zero") == 0 ? FS_LAST_BITS_ZERO
                                               : FS_LAST_BITS_REPEATED;
    reply = g_string_new(NULL);
    char *line = NULL;
    for (size_t size = 0; getline(&line, &size, stdin) > 0; fflush(stdout)) {
        char *text = g_strchomp(line);
        const char *id = strsep(&text, " ");
        fs_arena_reset(arena);
        answer(text != NULL ? text : "", arena);
        printf("%s %s\n", id, reply->str);
    }
    free(line);
    g_string_free(reply, TRUE);
    mpfr_free_cache();
    return 0;
}
