/* Gathering the digits before an exponent into a word, many at a time. A minus sign is read as one
 * more leading zero. Each function is false if it meets anything but digits and a first point.
 * The digits are converted by Wojciech Mula's method: see eight.h. */
#ifndef PF_VALUE_MANTISSA_H
#define PF_VALUE_MANTISSA_H

#include "value/eight.h"
#include "value/lanes.h"
#include "value/powers.h"

typedef struct pf_mantissa {
    uint64_t word;
    size_t fraction; /* the index after the point, or 0 */
} pf_mantissa;

/* For eight characters that end before the index `end` and are not all digits: takes out the point,
 * so that one more zero leads. */
PF_INLINE bool pf_take_point(pf_mantissa *number, uint64_t *eight, size_t end)
{
    const uint64_t others = pf_eight_others(*eight);
    const uint64_t unit = others >> 7;
    const uint64_t digits = *eight ^ unit * PF_HELD('.');
    if (PF_UNLIKELY(((others & (others - 1)) | (digits & unit * 0xff) | number->fraction) != 0)) {
        return false;
    }
    *eight = digits + (digits & (unit - 1)) * 0xff;
    number->fraction = end - 7 + (unsigned)pf_trailing_zeros(others) / 8;
    return true;
}

/* Appends `count` characters, which end before the index `end`. */
PF_INLINE bool pf_append_eight(pf_mantissa *number, uint64_t eight, size_t count, size_t end)
{
    if (pf_eight_others(eight) != 0) {
        if (!pf_take_point(number, &eight, end)) {
            return false;
        }
        count--;
    }
    number->word = number->word * pf_word_powers[count] + pf_eight_value(eight);
    return true;
}

/* Appends the 1 to 8 characters from `start` to `end`, for end >= 8. */
PF_INLINE bool pf_append_range(pf_mantissa *number, const char *text, size_t start, size_t end)
{
    const uint64_t eight = pf_eight_last(pf_eight_at(text + end - 8), end - start);
    return pf_append_eight(number, eight, end - start, end);
}

/* Checks eight characters whose value does not matter. */
PF_INLINE bool pf_skip_eight(pf_mantissa *number, uint64_t eight, size_t end)
{
    return PF_LIKELY(pf_eight_others(eight) == 0) || pf_take_point(number, &eight, end);
}

/* The first characters of a text, with a zero in place of its minus sign. */
PF_INLINE uint64_t pf_without_minus(uint64_t first, const char *text)
{
    return first ^ (-(uint64_t)(*text == '-') & PF_HELD('-'));
}

/* pf_start_with_sixteen(number, text) starts a mantissa with a text's first sixteen characters.
 * pf_last_digits(text, count, value) reads `count` digits, at most 8, that follow those.
 * pf_eight_decimal(eight, is_negative, x) gives the double for eight digits, or seven and a point.
 * pf_digits_before(end, count, value) reads the last 9 to 16 of the sixteen characters before
 * `end`.
 */

#ifdef PF_HAS_LANES

PF_INLINE __m128i pf_sixteen_at(const char *at)
{
    return _mm_xor_si128(pf_lanes_at(at), _mm_set1_epi8('0'));
}

PF_INLINE __m128i pf_sixteen_digits(__m128i held)
{
    return _mm_cmpeq_epi8(_mm_min_epu8(held, _mm_set1_epi8(9)), held);
}

/* The steps of pf_eight_value on both halves. The first half's value is in the low 32 bits. */
PF_INLINE uint64_t pf_sixteen_values(__m128i digits)
{
    const __m128i twos = _mm_srli_epi16(_mm_mullo_epi16(digits, _mm_set1_epi16(10 << 8 | 1)), 8);
    const __m128i fours = _mm_madd_epi16(twos, _mm_set1_epi32(1 << 16 | 100));
    return (uint64_t)_mm_cvtsi128_si64(
        _mm_madd_epi16(_mm_packs_epi32(fours, fours), _mm_set1_epi32(1 << 16 | 10000)));
}

PF_INLINE bool pf_start_with_sixteen(pf_mantissa *number, const char *text)
{
    const __m128i held = pf_sixteen_at(text);
    const __m128i is_digit = pf_sixteen_digits(held);
    const unsigned others = (unsigned)_mm_movemask_epi8(is_digit) ^ 0xffff ^ (*text == '-');
    __m128i digits = _mm_and_si128(held, is_digit);
    if (PF_LIKELY(others != 0)) {
        const size_t point = (unsigned)pf_trailing_zeros(others);
        if (PF_UNLIKELY((others & (others - 1)) != 0 || text[point] != '.')) {
            return false;
        }
        number->fraction = point + 1;
        digits = pf_lanes_spliced(_mm_slli_si128(digits, 1), digits, point + 1);
    }
    const uint64_t halves = pf_sixteen_values(digits);
    number->word = (halves & UINT32_MAX) * 100000000 + (halves >> 32);
    return true;
}

PF_INLINE bool pf_last_digits(const char *text, size_t count, uint64_t *value)
{
    const __m128i held = _mm_andnot_si128(pf_lanes_front(16 - count), pf_sixteen_at(text + count));
    *value = pf_sixteen_values(held) >> 32;
    return _mm_movemask_epi8(pf_sixteen_digits(held)) == 0xffff;
}

/* The steps of pf_eight_value, with weights that pass over the point. A row has those of the three
 * steps, for a point at that index; the last row is for none. */
PF_INLINE bool pf_eight_decimal(uint64_t eight, bool is_negative, double *x)
{
    static const struct {
        int16_t ones[8], twos[4], fours[4];
    } weights[9] = {
        {{0, 1, 10, 1, 10, 1, 10, 1}, {100, 1, 100, 1}, {10000, 1}},
        {{1, 0, 10, 1, 10, 1, 10, 1}, {100, 1, 100, 1}, {10000, 1}},
        {{10, 1, 0, 1, 10, 1, 10, 1}, {10, 1, 100, 1}, {10000, 1}},
        {{10, 1, 1, 0, 10, 1, 10, 1}, {10, 1, 100, 1}, {10000, 1}},
        {{10, 1, 10, 1, 0, 1, 10, 1}, {100, 1, 100, 1}, {1000, 1}},
        {{10, 1, 10, 1, 1, 0, 10, 1}, {100, 1, 100, 1}, {1000, 1}},
        {{10, 1, 10, 1, 10, 1, 0, 1}, {100, 1, 10, 1}, {1000, 1}},
        {{10, 1, 10, 1, 10, 1, 1, 0}, {100, 1, 10, 1}, {1000, 1}},
        {{10, 1, 10, 1, 10, 1, 10, 1}, {100, 1, 100, 1}, {10000, 1}},
    };
    static const double divisors[9][2] = {{1e7, -1e7}, {1e6, -1e6}, {1e5, -1e5},
                                          {1e4, -1e4}, {1e3, -1e3}, {1e2, -1e2},
                                          {1e1, -1e1}, {1, -1},     {1, -1}};
    const __m128i held = _mm_cvtsi64_si128((int64_t)eight);
    const unsigned points =
        (unsigned)_mm_movemask_epi8(_mm_cmpeq_epi8(held, _mm_set1_epi8(PF_HELD('.'))));
    const unsigned others = (unsigned)_mm_movemask_epi8(pf_sixteen_digits(held)) ^ 0xffff;
    if (PF_UNLIKELY(others != (points & -points))) {
        return false;
    }
    const size_t point = (unsigned)__builtin_ctz(points | 0x100);
    const __m128i later = pf_lanes_at(weights[point].twos);
    const __m128i twos = _mm_madd_epi16(_mm_unpacklo_epi8(held, _mm_setzero_si128()),
                                        pf_lanes_at(weights[point].ones));
    const __m128i fours = _mm_madd_epi16(_mm_packs_epi32(twos, twos), later);
    const __m128i all = _mm_madd_epi16(_mm_packs_epi32(fours, fours), _mm_srli_si128(later, 8));
    *x = _mm_cvtsd_f64(_mm_cvtepi32_pd(all)) / divisors[point][is_negative];
    return true;
}

PF_INLINE bool pf_digits_before(const char *end, size_t count, uint64_t *value)
{
    const __m128i held = _mm_andnot_si128(pf_lanes_front(16 - count), pf_sixteen_at(end - 16));
    const uint64_t halves = pf_sixteen_values(held);
    *value = (halves & UINT32_MAX) * 100000000 + (halves >> 32);
    return _mm_movemask_epi8(pf_sixteen_digits(held)) == 0xffff;
}

#else

PF_INLINE bool pf_eight_decimal(uint64_t eight, bool is_negative, double *x)
{
    pf_mantissa number = {0, 0};
    if (!pf_append_eight(&number, eight, 8, 8)) {
        return false;
    }
    const double size = (double)number.word / (double)pf_word_powers[(8 - number.fraction) % 8];
    *x = is_negative ? -size : size;
    return true;
}

PF_INLINE bool pf_digits_before(const char *end, size_t count, uint64_t *value)
{
    const uint64_t first = pf_eight_last(pf_eight_at(end - 16), count - 8);
    const uint64_t last = pf_eight_at(end - 8);
    *value = pf_eight_value(first) * 100000000 + pf_eight_value(last);
    return (pf_eight_others(first) | pf_eight_others(last)) == 0;
}

PF_INLINE bool pf_start_with_sixteen(pf_mantissa *number, const char *text)
{
    return pf_append_eight(number, pf_without_minus(pf_eight_at(text), text), 8, 8) &&
           pf_append_range(number, text, 8, 16);
}

PF_INLINE bool pf_last_digits(const char *text, size_t count, uint64_t *value)
{
    const uint64_t held = pf_eight_last(pf_eight_at(text + 8 + count), count);
    *value = pf_eight_value(held);
    return pf_eight_others(held) == 0;
}

#endif

#endif
