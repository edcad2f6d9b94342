/* float(text). The usual text, a plain ASCII number, is read here; anything else, and every error,
 * is left to the whole grammar.
 *
 * The text's end is known, so nothing is searched for one character at a time: the exponent is
 * taken off the end, and the length of the rest says which words to load. A short number is then
 * one division, as in William Clinger's "How to Read Floating Point Numbers Accurately" (1990).
 * Any other goes to the method of Michael Eisel and Daniel Lemire, in decimal.h. */
#include <pyfloat/text.h>

#include "value/decimal.h"
#include "value/grammar.h"
#include "value/mantissa.h"

/* Of the characters of a plain number, only e and E have this bit. */
#define LETTER_BITS PF_EACH_BYTE(0x40)

/* Reads the exponent that starts at the first letter of a text's last eight characters, and returns
 * how many characters it has. If it is malformed that is 0, and the letter spoils the mantissa. */
PF_INLINE size_t read_exponent(uint64_t last, int64_t *exponent)
{
    const unsigned before = (unsigned)pf_trailing_zeros(last & LETTER_BITS) / 8;
    const uint64_t part = last >> 8 * before;
    const int64_t minus = (part >> 8 & 0xff) == PF_HELD('-');
    const size_t count = 7 - before - (size_t)(minus | ((part >> 8 & 0xff) == PF_HELD('+')));
    if (PF_UNLIKELY((part & 0xdf) != (PF_HELD('e') & 0xdf) || count == 0)) {
        return 0;
    }
    const uint64_t digits = pf_eight_last(last, count);
    *exponent = ((int64_t)pf_eight_value(digits) ^ -minus) + minus;
    return PF_UNLIKELY(pf_eight_others(digits) != 0) ? 0 : 8 - before;
}

PF_INLINE bool in_table(int64_t tens)
{
    return tens >= -PF_MAX_POWER && tens <= PF_MAX_POWER;
}

/* The digits after the point, in a mantissa that ends at `end`. */
PF_INLINE size_t places_of(pf_mantissa number, size_t end)
{
    return number.fraction == 0 ? 0 : end - number.fraction;
}

PF_INLINE bool scale_word(pf_mantissa number, size_t end, int64_t exponent, uint64_t *bits)
{
    const int64_t tens = exponent - (int64_t)places_of(number, end);
    *bits = 0;
    return PF_UNLIKELY(number.word == 0) ||
           (in_table(tens) && pf_quick_double(number.word, (int)tens, bits));
}

/* For at most sixteen characters. The division is the only rounding if there is a point, since both
 * numbers are then below 2**53. If there is none, it is by 1. */
PF_INLINE bool scale_short(pf_mantissa number, size_t end, int64_t exponent, uint64_t *bits)
{
    if (exponent != 0) {
        return scale_word(number, end, exponent, bits);
    }
    const int64_t divisor = (int64_t)pf_word_powers[places_of(number, end)];
    *bits = pf_bits_of((double)(int64_t)number.word / (double)divisor);
    return true;
}

/* Goes on from the sixteenth character of a mantissa that may not fit in a word. The word takes 19
 * digits after any leading zeros, and the rest are only checked. */
PF_INLINE bool read_long(pf_mantissa number, const char *text, size_t end, int64_t exponent,
                         uint64_t *bits)
{
    size_t kept = 16;
    do {
        const size_t room = (size_t)(19 - pf_word_digits(number.word | 1));
        const size_t most = room < 8 ? room : 8;
        const size_t next = kept + most < end ? kept + most : end;
        if (!pf_append_range(&number, text, kept, next)) {
            return false;
        }
        kept = next;
    } while (number.word < pf_word_powers[18] && kept < end);
    if (kept == end) {
        return scale_word(number, end, exponent, bits);
    }
    size_t at = kept;
    for (; end - at > 8; at += 8) {
        if (!pf_skip_eight(&number, pf_eight_at(text + at), at + 8)) {
            return false;
        }
    }
    if (!pf_skip_eight(&number, pf_eight_last(pf_eight_at(text + end - 8), end - at), end)) {
        return false;
    }
    const size_t dropped = end - kept - (number.fraction > kept);
    const int64_t tens = exponent + (int64_t)dropped - (int64_t)places_of(number, end);
    return in_table(tens) && pf_quick_double_of_range(number.word, (int)tens, bits);
}

/* Whether the characters from the sixteenth on are few enough to go into the word in one step. */
PF_INLINE bool rest_fits(pf_mantissa number, size_t end)
{
    return end <= 24 && number.word < pf_word_powers[19 - (end - 16)];
}

PF_INLINE pf_status give(const char *text, uint64_t bits, double *result)
{
    *result = pf_signed(pf_double_of(bits), *text == '-');
    return PF_OK;
}

/* The bits of a mantissa of at most 16 characters, which starts with `first`, with its exponent. */
PF_INLINE bool read_short(const char *text, uint64_t first, size_t end, int64_t exponent,
                          uint64_t *bits)
{
    pf_mantissa number = {0, 0};
    first = pf_without_minus(first, text);
    const bool read =
        end > 8 ? pf_append_eight(&number, first, 8, 8) && pf_append_range(&number, text, 8, end)
                : end > 0 && pf_append_eight(&number, pf_eight_first(first, end), end, end) &&
                      end > (size_t)(*text == '-') + (number.fraction != 0);
    return read && scale_short(number, end, exponent, bits);
}

/* Any plain number. */
PF_NOINLINE pf_status parse_plain(const pf_profile *profile, const char *text, size_t length,
                                  double *result)
{
    const uint64_t first = length <= 8 ? pf_eight_of_short(text, length) : pf_eight_at(text);
    const uint64_t last =
        length <= 8 ? pf_eight_first(first, length) : pf_eight_at(text + length - 8);
    int64_t exponent = 0;
    const size_t end = length - ((last & LETTER_BITS) != 0 ? read_exponent(last, &exponent) : 0);
    pf_mantissa number = {0, 0};
    uint64_t bits = 0;
    const bool read = end <= 16 ? read_short(text, first, end, exponent, &bits)
                      : !pf_start_with_sixteen(&number, text) ? false
                      : rest_fits(number, end) ? pf_append_range(&number, text, 16, end) &&
                                                     scale_word(number, end, exponent, &bits)
                                               : read_long(number, text, end, exponent, &bits);
    return PF_LIKELY(read) ? give(text, bits, result) : pf_parse_any(profile, text, length, result);
}

/* The rest is for speed only. Each is parse_plain for one usual shape, so that it needs few
 * registers and no branch on what varies within that shape. */

/* Four characters: a letter, a sign and two digits. */
PF_INLINE bool read_usual_exponent(const char *at, int64_t *exponent)
{
    const unsigned char *bytes = (const unsigned char *)at;
    const int64_t sign = ',' - (int64_t)bytes[1]; /* which lies between '+' and '-' */
    const uint64_t tens = (uint64_t)bytes[2] - '0';
    const uint64_t ones = (uint64_t)bytes[3] - '0';
    if ((bytes[0] | 0x20) != 'e' || ((sign + 1) & ~2) != 0 || tens > 9 || ones > 9) {
        return false;
    }
    *exponent = sign * (int64_t)(tens * 10 + ones);
    return true;
}

/* One digit, a point, up to sixteen more and an exponent, as repr and %e write. `last` is the
 * text's last eight characters, and has a letter. */
PF_NOINLINE pf_status parse_scientific(const pf_profile *profile, const char *text, size_t length,
                                       double *result, uint64_t last)
{
    int64_t exponent = 0;
    size_t end = length - 4;
    if (!read_usual_exponent(text + end, &exponent)) {
        end = length - read_exponent(last, &exponent);
    }
    const size_t minus = *text == '-';
    const uint64_t first = (uint64_t)(unsigned char)text[minus] - '1';
    const size_t places = end - minus - 2;
    uint64_t fraction = 0;
    bool is_read = false;
    if (places - 9 < 8 && end >= 16) {
        is_read = pf_digits_before(text + end, places, &fraction);
    } else if (places - 1 < 8 && end >= 8) {
        const uint64_t eight = pf_eight_last(pf_eight_at(text + end - 8), places);
        fraction = pf_eight_value(eight);
        is_read = pf_eight_others(eight) == 0;
    }
    const int64_t tens = exponent - (int64_t)places;
    if (PF_LIKELY(is_read && first < 9 && text[minus + 1] == '.' && in_table(tens))) {
        const pf_estimate estimate =
            pf_estimate_of((first + 1) * pf_word_powers[places] + fraction, (int)tens);
        uint64_t bits = 0;
        if (PF_LIKELY(!pf_is_near_midpoint(estimate) && pf_bits_of_estimate(estimate, &bits))) {
            *result = pf_double_of(bits | (uint64_t)minus << 63);
            return PF_OK;
        }
    }
    return parse_plain(profile, text, length, result);
}

/* From 4 to 8 characters, with no exponent. They hold a digit if they hold nothing else but a minus
 * sign and a point. */
PF_NOINLINE pf_status parse_eight(const pf_profile *profile, const char *text, size_t length,
                                  double *result)
{
    const uint64_t zeros = PF_EACH_BYTE('0') & UINT32_MAX;
    const uint64_t head = pf_without_minus(pf_four_bytes(text) ^ zeros, text);
    const uint64_t eight = pf_eight_first(head, length) | (pf_four_bytes(text + length - 4) ^ zeros)
                                                              << 32;
    return PF_LIKELY(pf_eight_decimal(eight, *text == '-', result))
               ? PF_OK
               : parse_plain(profile, text, length, result);
}

/* Up to 16 characters, with no exponent. */
PF_NOINLINE pf_status parse_short(const pf_profile *profile, const char *text, size_t length,
                                  double *result)
{
    if (length == 0) {
        return PF_INVALID;
    }
    const uint64_t first = length <= 8 ? pf_eight_of_short(text, length) : pf_eight_at(text);
    uint64_t bits = 0;
    return PF_LIKELY(read_short(text, first, length, 0, &bits))
               ? give(text, bits, result)
               : parse_plain(profile, text, length, result);
}

/* From 17 to 24 characters, with no exponent, and digits that fit in a word. */
PF_NOINLINE pf_status parse_middling(const pf_profile *profile, const char *text, size_t length,
                                     double *result)
{
    pf_mantissa number = {0, 0};
    uint64_t last = 0;
    if (PF_LIKELY(pf_last_digits(text, length - 16, &last) &&
                  pf_start_with_sixteen(&number, text) && rest_fits(number, length) &&
                  number.word != 0)) {
        /* The result is from 10**-23 to 10**19, so it is a normal number. */
        const pf_estimate estimate = pf_estimate_of(
            number.word * pf_word_powers[length - 16] + last, -(int)places_of(number, length));
        if (PF_LIKELY(!pf_is_near_midpoint(estimate))) {
            uint64_t bits = 0;
            pf_bits_of_estimate(estimate, &bits);
            return give(text, bits, result);
        }
    }
    return parse_plain(profile, text, length, result);
}

pf_status pf_parse_str(const pf_profile *profile, const char *text, size_t length, double *result)
{
    if (length <= 8) {
        return length >= 4 ? parse_eight(profile, text, length, result)
                           : parse_short(profile, text, length, result);
    }
    const uint64_t last = pf_eight_at(text + length - 8);
    return (last & LETTER_BITS) != 0 ? parse_scientific(profile, text, length, result, last)
           : length <= 16            ? parse_short(profile, text, length, result)
           : length <= 24            ? parse_middling(profile, text, length, result)
                                     : parse_plain(profile, text, length, result);
}

pf_status pf_parse_bytes(const char *text, size_t length, double *result)
{
    return pf_parse_str(NULL, text, length, result);
}
