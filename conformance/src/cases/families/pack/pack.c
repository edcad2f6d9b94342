/* Floats that struct narrows to half or single precision, and bytes that it widens. */
#include "cases/families/texts.h"

typedef struct format {
    char code;
    int size;         /* in bytes */
    int precision;    /* in bits, with the hidden one */
    int max_exponent; /* the least normal exponent is 1 - max_exponent */
} format;

static const format FORMATS[] = {{'e', 2, 11, 15}, {'f', 4, 24, 127}, {'d', 8, 53, 1023}};

static const format *draw_narrow_format(fs_generator *g)
{
    return &FORMATS[fs_below(g, 2)];
}

/* Returns whether the code is little-endian. */
static bool put_code(fs_generator *g, const format *f)
{
    const char code[] = {fs_pick_char(g, "><><!"), f->code, '\0'};
    fs_put_str(g->operands, code);
    return code[0] == '<';
}

static const char *put_pack(fs_generator *g, const format *f, double x)
{
    put_code(g, f);
    fs_put_float(g->operands, x);
    return "pack";
}

static const char *put_unpack(fs_generator *g, const format *f, uint64_t bits)
{
    const bool little_endian = put_code(g, f);
    for (int i = 0; i < f->size; i++) {
        g_string_append_c(g->text, (char)(bits >> 8 * (little_endian ? i : f->size - 1 - i)));
    }
    fs_put_drawn_text(g, FS_BYTES);
    return "unpack";
}

static const char *any_value(fs_generator *g)
{
    const format *f = &FS_PICK(g, FORMATS);
    return fs_one_in(g, 3) ? put_unpack(g, f, fs_draw_bits(g, 8 * f->size))
                           : put_pack(g, f, fs_draw_float(g));
}

/* At or beside a midpoint of the format, whose top bit is worth 2**top. */
static const char *put_tie(fs_generator *g, const format *f, int top)
{
    const int kept = MIN(f->precision, top + f->max_exponent + f->precision - 1);
    if (kept > 0 && !fs_one_in(g, 6)) {
        fs_draw_tie_int(g, g->n, 53, kept);
    } else {
        fs_draw_sized_int(g, g->n, 53);
    }
    return put_pack(g, f, fs_draw_sign(g, ldexp(mpz_get_d(g->n), top - 52)));
}

static const char *ties(fs_generator *g)
{
    const format *f = draw_narrow_format(g);
    return put_tie(g, f, fs_between(g, 1 - f->max_exponent - f->precision, f->max_exponent));
}

static const char *range_edges(fs_generator *g)
{
    const format *f = draw_narrow_format(g);
    const int least = 2 - f->max_exponent - f->precision;
    const int tops[] = {least - 2,        least - 1,       least,
                        -f->max_exponent, f->max_exponent, f->max_exponent + 1};
    if (fs_one_in(g, 3)) {
        const double limit = ldexp(2.0 - ldexp(1.0, -f->precision), f->max_exponent);
        return put_pack(g, f, fs_draw_sign(g, fs_draw_near(g, limit)));
    }
    return put_tie(g, f, FS_PICK(g, tops));
}

static const char *put_fields(fs_generator *g, const format *f, int exponent, uint64_t fraction)
{
    const uint64_t sign = fs_draw_bits(g, 1) << (8 * f->size - 1);
    return put_unpack(g, f, sign | (uint64_t)exponent << (f->precision - 1) | fraction);
}

static const char *widening(fs_generator *g)
{
    const format *f = &FS_PICK(g, FORMATS);
    const int largest = 2 * f->max_exponent;
    const int exponents[] = {0, 0, 1, f->max_exponent, largest, largest + 1};
    const int exponent = fs_one_in(g, 3) ? fs_between(g, 1, largest) : FS_PICK(g, exponents);
    const bool is_bare = exponent > largest || fs_one_in(g, 8);
    return put_fields(g, f, exponent, is_bare ? 0 : fs_draw_whole(g, f->precision - 1));
}

static const char *nan_bits(fs_generator *g)
{
    const format *f = &FS_PICK(g, FORMATS);
    if (fs_one_in(g, 2)) {
        return put_pack(g, f, fs_draw_nan(g));
    }
    const uint64_t quiet = fs_draw_bits(g, 1) << (f->precision - 2);
    return put_fields(g, f, 2 * f->max_exponent + 1, quiet | fs_draw_whole(g, f->precision - 2));
}

static const char *operands(fs_generator *g)
{
    static const fs_kind kinds[] = {FS_BYTES, FS_BYTEARRAY, FS_MEMORYVIEW};
    const format *f = &FS_PICK(g, FORMATS);
    put_code(g, f);
    switch (fs_below(g, 4)) {
    case 0:
        fs_write_run(g, '<', fs_one_in(g, 2) ? fs_below(g, 10) : f->size);
        fs_put_drawn_text(g, FS_PICK(g, kinds));
        return "unpack";
    case 1:
        fs_put_convertible(g);
        break;
    case 2:
        /* An int is rounded to a double first, so it can be rounded twice. */
        fs_draw_tie_int(g, g->n, fs_between(g, 1, f->max_exponent + 2), f->precision);
        fs_put_either_sign(g, g->n);
        break;
    default:
        fs_put_any_number(g);
    }
    return "pack";
}

const fs_family fs_pack_families[] = {
    {0,
     3,
     any_value,
     {"pack/any-value", "Each width and byte order carries any value, and code d every bit of it.",
      "PACK-1", 1}},
    {1,
     4,
     ties,
     {"pack/ties", "Truncating, or going to half precision through single, rounds these wrongly.",
      "PACK-2", 1}},
    {2,
     2,
     range_edges,
     {"pack/range-edges", "Rounding decides overflow, and a carry can leave the subnormals.",
      "PACK-3", 1}},
    {3,
     2,
     widening,
     {"pack/widening", "Subnormals, zeros and infinities widen exactly.", "PACK-4", 1}},
    {4,
     1,
     nan_bits,
     {"pack/nan-bits", "A NaN whose payload is cut off must not become an infinity.", "PACK-5", 1}},
    {5,
     2,
     operands,
     {"pack/operands",
      "pack converts any real number, and unpack takes a buffer of the exact size.", "PACK-6", 1}},
    {0}};
