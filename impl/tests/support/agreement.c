#include "agreement.h"

#include <inttypes.h>
#include <math.h>
#include <pyfloat/pyfloat.h>
#include <stdio.h>

#include "random.h"
#include "value/big.h"
#include "value/binary64.h"
#include "value/block.h"
#include "value/decimal.h"
#include "value/exact.h"
#include "value/grammar.h"
#include "value/shortest.h"

static uint64_t short_word(uint64_t *state, int most_bits)
{
    const int bits = test_between(state, 1, most_bits);
    return (test_random(state) | PF_SIGN_BIT) >> (64 - bits);
}

/* Half of them are in the range where ties and exact products are possible. */
static int some_power_of_ten(uint64_t *state)
{
    return test_random(state) & 1 ? test_between(state, -30, 30) : test_between(state, -342, 308);
}

double agreement_double(uint64_t *state)
{
    uint64_t bits = test_random(state) >> 1;
    switch (test_between(state, 0, 5)) {
    case 0: {
        const uint64_t word = short_word(state, 60);
        pf_quick_double(word, some_power_of_ten(state), &bits);
        bits += (uint64_t)test_between(state, -1, 1);
        break;
    }
    case 1:
        bits = (bits & ~PF_FRACTION_MASK) + (uint64_t)test_between(state, -2, 2);
        break;
    case 2:
    case 3: { /* Few bits near the point make decimal ties, and interval ends that are integers. */
        const double word = (double)short_word(state, 54);
        bits = pf_bits_of(ldexp(word, test_between(state, -60, 40)));
        break;
    }
    case 4:
        bits >>= test_between(state, 0, 3) == 0 ? test_between(state, 10, 62) : 0;
        break;
    default:
        break;
    }
    return bits > 0 && bits < PF_INFINITY_BITS ? pf_double_of(bits) : agreement_double(state);
}

/* The worst cases: the midpoint of two doubles, cut short, or with its last digit raised. */
static void near_midpoint(uint64_t *state, pf_digits *digits)
{
    const pf_parts x = pf_parts_of(agreement_double(state));
    const int count =
        test_between(state, 0, 15) > 0 ? test_between(state, 16, 22) : test_between(state, 23, 700);
    const int tens = count - 1 - pf_log10_of_pow2(x.exponent + pf_word_bits(x.significand));
    pf_big n;
    pf_big_set(&n, 2 * x.significand + 1);
    pf_big_scale(&n, tens, tens + x.exponent - 1);
    pf_big_multiply_add(&n, 1, test_random(state) & 1);
    pf_big_write(&n, -tens, digits);
}

static bool agreement_parse(uint64_t *state)
{
    pf_digits digits;
    if (test_random(state) & 1) {
        near_midpoint(state, &digits);
    } else {
        digits.count = snprintf(digits.digits, 24, "%" PRIu64, short_word(state, 64));
        digits.point = digits.count + some_power_of_ten(state);
    }
    char text[sizeof digits.digits + 16];
    const int whole = test_between(state, 0, digits.count);
    const int length = snprintf(text, sizeof text, "%.*s.%.*se%d", whole, digits.digits,
                                digits.count - whole, digits.digits + whole, digits.point - whole);
    double x = -1;
    pf_parse_bytes(text, (size_t)length, &x);
    return pf_bits_of(x) == pf_bits_of(pf_exact_double(&digits)) ||
           printf("float('%s')\n", text) < 0;
}

/* A plain number with parts of any length, and often one character that spoils it. */
static size_t some_text(uint64_t *state, char *text)
{
    size_t length = 0;
    text[length] = '-';
    length += test_random(state) & 1;
    static const int longest[] = {8, 18, 22, 60};
    const int count = test_between(state, 0, longest[test_random(state) & 3]);
    const int point = test_random(state) & 3 ? test_between(state, 0, count + count / 4 + 1) : 1;
    const int zeros = test_random(state) & 3 ? 0 : test_between(state, 0, count);
    for (int place = 0; place <= count; place++) {
        text[length] = '.';
        length += place == point;
        text[length] = (char)test_between(state, '0', place < zeros ? '0' : '9');
        length += place < count;
    }
    if (test_random(state) & 1) {
        text[length++] = test_random(state) & 1 ? 'e' : 'E';
        text[length] = test_random(state) & 1 ? '-' : '+';
        length += (test_random(state) & 3) != 0;
        for (int left = test_random(state) & 1 ? 2 : test_between(state, 0, 8); left > 0; left--) {
            text[length++] = (char)test_between(state, '0', left > 3 ? '0' : '9');
        }
    }
    if (length > 0 && test_random(state) % 3 == 0) {
        const size_t place = test_random(state) % length;
        text[place] = (char)(test_random(state) & 1 ? "..-+eE_ /:,"[test_between(state, 0, 10)]
                                                    : test_between(state, -128, 127));
    }
    return length;
}

static bool agreement_grammar(uint64_t *state)
{
    char made[80];
    const size_t length = some_text(state, made);
    /* The text touches one end of its array, so that a sanitizer sees any read beyond it. */
    char copy[sizeof made];
    const char *text =
        memcpy(test_random(state) & 1 ? copy : copy + sizeof copy - length, made, length);
    double fast = -1;
    double whole = -1;
    return (pf_parse_bytes(text, length, &fast) == pf_parse_any(NULL, text, length, &whole) &&
            pf_bits_of(fast) == pf_bits_of(whole)) ||
           printf("float(b'%.*s')\n", (int)length, text) < 0;
}

static bool same_digits(const pf_digits *fast, const pf_digits *exact, const char *what, double x,
                        int n)
{
    return (fast->count == exact->count && fast->point == exact->point &&
            memcmp(fast->digits, exact->digits, (size_t)fast->count) == 0) ||
           printf("%s digits of %a (%d)\n", what, x, n) < 0;
}

static bool agreement_shortest(uint64_t *state)
{
    const double x = agreement_double(state);
    pf_digits fast;
    pf_digits exact;
    pf_digits_shortest(x, &fast);
    pf_exact_shortest(x, &exact);
    /* The careful path must be right for the numbers that do not reach it, too. */
    const pf_decimal quick = pf_shortest(x);
    const pf_decimal careful = pf_shortest_careful(x);
    return same_digits(&fast, &exact, "shortest", x, 0) &&
           ((quick.first_sixteen == careful.first_sixteen && quick.last == careful.last &&
             quick.point == careful.point) ||
            printf("careful digits of %a\n", x) < 0);
}

static bool agreement_significant(uint64_t *state)
{
    const double x = agreement_double(state);
    const int count = test_between(state, 1, 19);
    pf_digits fast;
    pf_digits exact;
    pf_digits_significant(x, count, &fast);
    pf_exact_significant(x, count, &exact);
    return same_digits(&fast, &exact, "significant", x, count);
}

/* A place among x's first twenty digits, or just before them. */
static int some_place(uint64_t *state, double x)
{
    return test_between(state, -3, 20) - pf_log10_of_pow2(ilogb(x));
}

/* A width of 1 changes nothing but the path. */
static bool same_with_a_width(double x, int places)
{
    const char spec[] = {'1', '.', (char)('0' + places), 'f'};
    char texts[2][400];
    pf_output plain = {texts[0], .capacity = sizeof texts[0]};
    pf_output general = {texts[1], .capacity = sizeof texts[1]};
    pf_format(pf_profile_newest(), x, spec + 1, 3, &plain);
    pf_format(pf_profile_newest(), x, spec, 4, &general);
    return (plain.length == general.length && memcmp(texts[0], texts[1], plain.length) == 0) ||
           printf("format(%a, '.%df')\n", x, places) < 0;
}

static bool agreement_fixed(uint64_t *state)
{
    const double x = agreement_double(state);
    const int places = some_place(state, x);
    pf_digits fast;
    pf_digits exact;
    pf_digits_fixed(x, places, &fast);
    pf_exact_fixed(x, places, &exact);
    return same_digits(&fast, &exact, "fixed", x, places) &&
           (places < 0 || places > 9 || same_with_a_width(test_random(state) & 1 ? x : -x, places));
}

static bool agreement_round(uint64_t *state)
{
    const double x = agreement_double(state);
    const int places = some_place(state, x);
    double fast = INFINITY;
    pf_round(x, places, &fast);
    pf_digits digits;
    pf_exact_fixed(x, places, &digits);
    const double exact = digits.count == 0 ? 0.0 : pf_exact_double(&digits);
    return pf_bits_of(fast) == pf_bits_of(exact) || printf("round(%a, %d)\n", x, places) < 0;
}

agreement_check *const agreement_checks[AGREEMENT_CHECKS] = {
    agreement_parse,       agreement_grammar, agreement_shortest,
    agreement_significant, agreement_fixed,   agreement_round};

bool agreement_block(uint64_t n)
{
    char text[16];
    const pf_block block = pf_block_of(n);
    pf_block_store(text, block);
    bool same = true;
    int count = 0;
    uint64_t rest = n;
    for (int place = 15; place >= 0; place--, rest /= 10) {
        same &= text[place] == (char)('0' + rest % 10);
        count = count == 0 && rest % 10 != 0 ? place + 1 : count;
    }
    return (same && (n == 0 || (int)pf_block_count(block, 0) == count)) ||
           printf("the block of %" PRIu64 "\n", n) < 0;
}
