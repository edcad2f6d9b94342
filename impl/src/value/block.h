/* Sixteen decimal digits as text, made all at once.
 *
 * They are read off a binary fraction: multiplying one by 10**i and dropping the whole part brings
 * its digit i to the front, and no digit waits for another. That is the classical way to convert a
 * fraction (Knuth, The Art of Computer Programming, 4.4, method 2a). Its arrangement in lanes, and
 * the bounds, are derived below. */
#ifndef PF_VALUE_BLOCK_H
#define PF_VALUE_BLOCK_H

#include "value/lanes.h"
#include "value/word.h"

/* pf_block_of(n)            the digits of n < 10**16, with leading zeros
 * pf_block_count(block, next)  how many there are without trailing zeros, for n > 0, where `next`
 *                           is a seventeenth digit
 * pf_block_store(to, block) writes 16 characters
 * pf_block_store_apart(to, block, gap)  writes 17, leaving to[gap] for the caller; gap <= 16 */

#ifdef PF_HAS_LANES

typedef __m128i pf_block;

/* 2**64 / 10**16, as a whole part and 64 bits more, cut short. */
#define PF_UNIT_WHOLE 1844
#define PF_UNIT_FRACTION UINT64_C(0xaca5f6226f0ada61)

/* A fraction of 64 bits whose first sixteen decimals are those of n. Any from n / 10**16 up to
 * (n + 1) / 10**16 will do, which leaves 1844 units of room. Cutting the constant short loses
 * under 10**16 / 2**64 of a unit, and cutting the product under 1, so with 2 added the fraction is
 * high by more than 0 and at most 2. */
PF_INLINE uint64_t pf_fraction_of(uint64_t n)
{
    return n * PF_UNIT_WHOLE + pf_multiply(n, PF_UNIT_FRACTION).high + 2;
}

/* In the upper four lanes, a fraction of 16 bits for each group g of four digits.
 *
 * Moved up to its group, the long fraction is (g + t) / 10**4, where t < 1 is the next group's.
 * In units of 2**-16 that is 6.5536 * (g + t), and the digits of g come from anything at or above
 * 6.5536 * g by less than 6.5536. Its top 16 bits alone may fall below that, and no constant mends
 * them for every t. So take t out, as floor(7 * t), which is from 1.0002 less to 0.45 more than
 * 6.5536 * t. With under 1 lost in the cut, and 2 added, the excess is between 0.55 and 3.01.
 * After the last group t is at most 2 / 1844, and counts as 0. */
PF_INLINE __m128i pf_fractions_of_groups(uint64_t fraction)
{
    const __m128i first = _mm_cvtsi64_si128((int64_t)fraction);
    const __m128i second = _mm_cvtsi64_si128((int64_t)(fraction * 10000));
    const __m128i third = _mm_cvtsi64_si128((int64_t)(fraction * 100000000));
    const __m128i fourth = _mm_cvtsi64_si128((int64_t)(fraction * 1000000000000));
    const __m128i tops =
        _mm_unpackhi_epi32(_mm_unpacklo_epi16(first, second), _mm_unpacklo_epi16(third, fourth));
    const __m128i tails = _mm_mulhi_epu16(_mm_srli_epi64(tops, 16), _mm_set1_epi16(7));
    return _mm_sub_epi16(_mm_add_epi16(tops, _mm_set1_epi16(2)), tails);
}

/* The first four decimals of two fractions, each of which fills four lanes. Both steps are exact.
 */
PF_INLINE __m128i pf_decimals_of(__m128i fractions)
{
    const __m128i places = _mm_setr_epi16(1, 10, 100, 1000, 1, 10, 100, 1000);
    return _mm_mulhi_epu16(_mm_mullo_epi16(fractions, places), _mm_set1_epi16(10));
}

PF_INLINE pf_block pf_block_of(uint64_t n)
{
    const __m128i groups = pf_fractions_of_groups(pf_fraction_of(n));
    const __m128i twice = _mm_unpackhi_epi16(groups, groups);
    return _mm_add_epi8(_mm_packus_epi16(pf_decimals_of(_mm_unpacklo_epi32(twice, twice)),
                                         pf_decimals_of(_mm_unpackhi_epi32(twice, twice))),
                        _mm_set1_epi8('0'));
}

PF_INLINE unsigned pf_block_count(pf_block block, unsigned next)
{
    const int others = _mm_movemask_epi8(_mm_cmpgt_epi8(block, _mm_set1_epi8('0')));
    return (31 ^ (unsigned)__builtin_clz((unsigned)others | (-next & 0x10000))) + 1;
}

PF_INLINE void pf_block_store(char *to, pf_block block)
{
    memcpy(to, &block, sizeof block);
}

PF_INLINE void pf_block_store_apart(char *to, pf_block block, size_t gap)
{
    pf_block_store(to + 1, block);
    pf_block_store(to, pf_lanes_spliced(block, _mm_slli_si128(block, 1), gap));
}

#else

typedef struct pf_block {
    char digits[16];
} pf_block;

static inline pf_block pf_block_of(uint64_t n)
{
    pf_block block;
    uint32_t high = (uint32_t)(n / 100000000);
    uint32_t low = (uint32_t)(n % 100000000);
    for (int i = 7; i >= 0; i--, high /= 10, low /= 10) {
        block.digits[i] = (char)('0' + high % 10);
        block.digits[i + 8] = (char)('0' + low % 10);
    }
    return block;
}

static inline unsigned pf_block_count(pf_block block, unsigned next)
{
    unsigned count = 16;
    while (block.digits[count - 1] == '0') {
        count--;
    }
    return next != 0 ? 17 : count;
}

static inline void pf_block_store(char *to, pf_block block)
{
    memcpy(to, block.digits, 16);
}

static inline void pf_block_store_apart(char *to, pf_block block, size_t gap)
{
    memcpy(to + 1, block.digits, 16);
    memcpy(to, block.digits, gap);
}

#endif

/* Writes n < 10**19 with leading zeros, and returns the count without trailing ones, if n > 0. */
PF_INLINE int pf_put_nineteen(char *to, uint64_t n)
{
    const pf_block block = pf_block_of(n / 1000);
    const unsigned rest = (unsigned)(n % 1000);
    pf_block_store(to, block);
    to[16] = (char)('0' + rest / 100);
    to[17] = (char)('0' + rest / 10 % 10);
    to[18] = (char)('0' + rest % 10);
    return rest != 0 ? 17 + (rest % 100 != 0) + (rest % 10 != 0)
           : n != 0  ? (int)pf_block_count(block, 0)
                     : 0;
}

#endif
