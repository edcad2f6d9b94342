#include <math.h>
#include <pyfloat/text.h>

#include "value/block.h"
#include "value/shortest.h"

/* put_exponent writes at least two digits, and three where needed. */
#ifdef __OPTIMIZE_SIZE__

static char *put_exponent(char *at, int exponent)
{
    const int size = exponent < 0 ? -exponent : exponent;
    *at++ = 'e';
    *at++ = exponent < 0 ? '-' : '+';
    for (int unit = size < 100 ? 10 : 100; unit > 0; unit /= 10) {
        *at++ = (char)('0' + size / unit % 10);
    }
    return at;
}

#else

/* The sign and digits of each exponent from -330 on: two digits and a NUL, or three digits. */
#define PF_ABS(e) ((e) < 0 ? -(e) : (e))
#define PF_PADDED(e) (PF_ABS(e) < 100 ? PF_ABS(e) * 10 : PF_ABS(e))
#define PF_TEXT(e)                                                                                 \
    {                                                                                              \
        (e) < 0 ? '-' : '+', '0' + PF_PADDED(e) / 100, '0' + PF_PADDED(e) / 10 % 10,               \
            PF_ABS(e) < 100 ? 0 : '0' + PF_ABS(e) % 10                                             \
    }
#define PF_FOUR_TEXTS(e) PF_TEXT(e), PF_TEXT((e) + 1), PF_TEXT((e) + 2), PF_TEXT((e) + 3)
#define PF_SIXTEEN_TEXTS(e)                                                                        \
    PF_FOUR_TEXTS(e), PF_FOUR_TEXTS((e) + 4), PF_FOUR_TEXTS((e) + 8), PF_FOUR_TEXTS((e) + 12)
#define PF_EIGHTY_TEXTS(e)                                                                         \
    PF_SIXTEEN_TEXTS(e), PF_SIXTEEN_TEXTS((e) + 16), PF_SIXTEEN_TEXTS((e) + 32),                   \
        PF_SIXTEEN_TEXTS((e) + 48), PF_SIXTEEN_TEXTS((e) + 64)
static const char exponent_texts[640][4] = {
    PF_EIGHTY_TEXTS(-330), PF_EIGHTY_TEXTS(-250), PF_EIGHTY_TEXTS(-170), PF_EIGHTY_TEXTS(-90),
    PF_EIGHTY_TEXTS(-10),  PF_EIGHTY_TEXTS(70),   PF_EIGHTY_TEXTS(150),  PF_EIGHTY_TEXTS(230)};

PF_INLINE char *put_exponent(char *at, int exponent)
{
    const char *text = exponent_texts[(unsigned)(exponent + 330)];
    const size_t length = 4 + (size_t)(text[3] != '\0');
    at[0] = 'e';
    memcpy(at + 1, text, 4);
    return at + length;
}

#endif

PF_INLINE char *put_magnitude(char *at, pf_decimal decimal)
{
    const pf_block block = pf_block_of(decimal.first_sixteen);
    const size_t count = pf_block_count(block, decimal.last);
    const char last = (char)('0' + decimal.last);
    const int point = decimal.point;
    if (point >= 1 && point <= 16) {
        const size_t whole = (unsigned)point;
        pf_block_store_apart(at, block, whole);
        at[whole] = '.';
        at[17] = last;
        return at + 1 + (count > whole + 1 ? count : whole + 1);
    }
    if (point >= -3 && point <= 0) {
        memcpy(at, "0.00000", 8);
        at += 2 - point;
        pf_block_store(at, block);
        at[16] = last;
        return at + count;
    }
    pf_block_store(at + 1, block);
    at[0] = at[1];
    at[1] = '.';
    at[17] = last;
    return put_exponent(at + count + (count > 1), point - 1);
}

/* Writes a minus sign, and returns where the magnitude starts: on that sign if x has none. */
PF_INLINE char *put_sign(char *text, double x)
{
    *text = '-';
    return text + (pf_bits_of(x) >> 63);
}

PF_INLINE size_t finish(const char *text, char *end)
{
    *end = '\0';
    return (size_t)(end - text);
}

/* Apart from pf_repr for speed only: that then calls nothing that returns to it. */
PF_NOINLINE size_t repr_of_any(double x, char *text)
{
    char *at = isnan(x) ? text : put_sign(text, x);
    if (x == 0 || !isfinite(x)) {
        memcpy(at, x == 0 ? "0.0" : isnan(x) ? "nan" : "inf", 4);
        return finish(text, at + 3);
    }
    return finish(text, put_magnitude(at, pf_shortest_careful(x)));
}

size_t pf_repr(double x, char text[PF_REPR_SIZE])
{
    char *at = put_sign(text, x);
    pf_decimal decimal;
    return PF_LIKELY(pf_shortest_usual(x, &decimal)) ? finish(text, put_magnitude(at, decimal))
                                                     : repr_of_any(x, text);
}
