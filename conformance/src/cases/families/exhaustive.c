#include "cases/families/exhaustive.h"

#include "cases/families/texts.h"

enum { CODE_POINTS = 0x110000, HALVES = 0x10000 };

static void put_code_point_between(fs_generator *g, const char *before, gunichar code,
                                   const char *after)
{
    g_string_append(g_string_append_unichar(g_string_append(g->text, before), code), after);
    fs_put_drawn_text(g, FS_STR);
}

static void as_digit(fs_generator *g, unsigned index)
{
    put_code_point_between(g, "1", index, "5");
}

static void as_space(fs_generator *g, unsigned index)
{
    put_code_point_between(g, index % 2 ? "inf" : "", index / 2, index % 2 ? "" : "-1.5");
}

static void half_bytes(fs_generator *g, unsigned index)
{
    const char bytes[] = {(char)(index >> 8), (char)index};
    fs_put_str(g->operands, index < HALVES ? ">e" : "<e");
    fs_put_text(g->operands, FS_BYTES, bytes, sizeof bytes);
}

/* Each half, then the floats below, at and above the midpoint that follows it. */
static void half_and_midpoint(fs_generator *g, unsigned index)
{
    const unsigned half = index / 4;
    const unsigned place = index % 4;
    const int exponent = (int)(half >> 10 & 31);
    const uint64_t fraction = half & 1023;
    const double steps = (double)fraction + (exponent > 0 ? 1024 : 0) + (place > 0 ? 0.5 : 0);
    uint64_t bits = exponent < 31
                        ? fs_bits_of(ldexp(steps, MAX(exponent, 1) - 25))
                        : fs_bits_of(INFINITY) | fraction << 42 | (uint64_t)(place > 0) << 30;
    bits += place > 0 ? (uint64_t)place - 2 : 0;
    fs_put_float(g->operands, fs_double_of(bits | (uint64_t)(half >> 15) << 63));
}

/* A power of two and the float on each side of it, with both signs. */
enum { AROUND = 6, POWERS = 1074 + 1024, EDGES = AROUND * POWERS + 2, WHOLE_EDGES = AROUND * 1024 };

static double edge_at(unsigned index)
{
    const double power = ldexp(1.0, (int)(index / AROUND) - 1074);
    const double x = fs_double_of(fs_bits_of(power) + index / 2 % 3 - 1);
    return index % 2 ? -x : x;
}

static void edge(fs_generator *g, unsigned index)
{
    fs_put_float(g->operands, edge_at(index));
}

/* Sets g->n one below, at or one above the whole part of an edge, and returns the edge. */
static double set_int_at_edge(fs_generator *g, unsigned index)
{
    const double x = edge_at(EDGES - WHOLE_EDGES + index / 3);
    mpz_set_d(g->n, x);
    mpz_add_ui(g->n, g->n, index % 3);
    mpz_sub_ui(g->n, g->n, 1);
    return x;
}

static void edge_and_int(fs_generator *g, unsigned index)
{
    fs_put_float(g->operands, set_int_at_edge(g, index));
    fs_put_big(g, g->n);
}

static void int_at_edge(fs_generator *g, unsigned index)
{
    set_int_at_edge(g, index);
    fs_put_big(g, g->n);
}

/* Sets g->n * 2**result to the magnitude of an edge, or to the midpoint above that. */
static int set_edge_or_midpoint(fs_generator *g, unsigned index)
{
    int exponent;
    fs_set_uint64(g->n, 2 * fs_split(edge_at(index), &exponent) + index % 2);
    return exponent - 1;
}

static void put_scaled_text(fs_generator *g, int base, char letter, int exponent)
{
    g_string_set_size(g->digits, mpz_sizeinbase(g->n, base) + 1);
    g_string_printf(g->text, "%s%c%d", mpz_get_str(g->digits->str, base, g->n), letter, exponent);
    fs_put_drawn_text(g, FS_STR);
}

static void edge_in_decimal(fs_generator *g, unsigned index)
{
    const int exponent = set_edge_or_midpoint(g, index);
    fs_scale(g, g->n, MAX(-exponent, 0), MAX(exponent, 0));
    put_scaled_text(g, 10, 'e', MIN(exponent, 0));
}

static void edge_in_hex(fs_generator *g, unsigned index)
{
    const int exponent = set_edge_or_midpoint(g, index);
    put_scaled_text(g, 16, 'p', exponent);
}

static const char SPEC_LETTERS[] = "<>=^+- z#018,_.eEfFgGn%d";
static const char TEMPLATE_LETTERS[] = "-+ #018.*leEfFgGdsrx%";
static const double SHOWN[] = {-1234.5678, 9.995e-5, -0.0, INFINITY};

/* How many requests pair a float of SHOWN with a word of up to four letters. */
#define WORDS(letters) (1 + (letters) * (1 + (letters) * (1 + (letters) * (1 + (letters)))))
#define PAIRS(letters) (G_N_ELEMENTS(SHOWN) * WORDS(sizeof(letters) - 1))

/* Writes the word, shorter ones first, and returns the float. */
static double write_word(fs_generator *g, const char *letters, unsigned index)
{
    const size_t base = strlen(letters);
    for (size_t word = index / G_N_ELEMENTS(SHOWN); word > 0; word = (word - 1) / base) {
        g_string_append_c(g->text, letters[(word - 1) % base]);
    }
    return SHOWN[index % G_N_ELEMENTS(SHOWN)];
}

static void short_spec(fs_generator *g, unsigned index)
{
    fs_put_format(g, write_word(g, SPEC_LETTERS, index));
}

static void short_template(fs_generator *g, unsigned index)
{
    g_string_append_c(g->text, '%');
    fs_put_percent(g, write_word(g, TEMPLATE_LETTERS, index));
}

/* Lengths just past each power of two from 2**8 to 2**20, which is past ten times any limit of 16
 * bits at which a parser stops reading an exponent. */
enum { LENGTHS = 13 };

static int length_at(unsigned index)
{
    return (256 << index % LENGTHS) + 3;
}

/* The length of the run must cancel the exponent, or must not count at all. */
typedef struct long_text {
    const char *before;
    char filler;
    const char *after;
    int exponent_per_digit; /* 0 if no exponent follows */
    int exponent_offset;
} long_text;

static const long_text LONG_DECIMALS[] = {
    {"0.", '0', "15e", 1, 0}, {"15", '0', "e", -1, 0},  {"", '9', "e", -1, 0},
    {"", '0', "1.5", 0, 0},   {"1.5e", '0', "1", 0, 0}, {"9007199254740993.", '0', "1", 0, 0}};
static const long_text LONG_HEXES[] = {{"0x0.", '0', "18p", 4, 1},
                                       {"0x18", '0', "p", -4, 1},
                                       {"0x1p", '0', "1", 0, 0},
                                       {"0x1.00000000000008", '0', "1p1", 0, 0}};

static void put_long_text(fs_generator *g, const long_text *shape, int length)
{
    g_autofree char *run = g_strnfill((gsize)length, shape->filler);
    g_string_printf(g->text, "%s%s%s", shape->before, run, shape->after);
    if (shape->exponent_per_digit != 0) {
        g_string_append_printf(g->text, "%d",
                               shape->exponent_per_digit * length + shape->exponent_offset);
    }
    fs_put_drawn_text(g, FS_STR);
}

static void long_decimal(fs_generator *g, unsigned index)
{
    put_long_text(g, &LONG_DECIMALS[index / LENGTHS], length_at(index));
}

static void long_hex(fs_generator *g, unsigned index)
{
    put_long_text(g, &LONG_HEXES[index / LENGTHS], length_at(index));
}

static const char *const LONG_SPECS[][2] = {{".", "f"}, {".", "e"}, {".", "g"}, {"0", ",.1f"}};

static void long_spec(fs_generator *g, unsigned index)
{
    const char *const *parts = LONG_SPECS[index / LENGTHS];
    g_string_printf(g->text, "%s%d%s", parts[0], length_at(index), parts[1]);
    fs_put_format(g, -0.1);
}

static const char *const FUNCTIONS[] = {
    "exp",   "exp2",  "expm1", "log",  "log2",  "log10",  "log1p",   "cbrt",   "sin",
    "cos",   "tan",   "asin",  "acos", "atan",  "sinh",   "cosh",    "tanh",   "asinh",
    "acosh", "atanh", "erf",   "erfc", "gamma", "lgamma", "degrees", "radians"};

static void function_at_edge(fs_generator *g, unsigned index)
{
    fs_put_word(g->operands, FUNCTIONS[index / EDGES]);
    edge(g, index % EDGES);
}

/* clang-format off */
#define LONG(put, shapes, before, name, rule) \
    {"lengths", put, G_N_ELEMENTS(shapes) * LENGTHS, before, NULL, {name, \
     "A count of digits may be too narrow, and an exponent may be cut off at a limit.", rule, 2}}
#define BINADE(put, count, before, after, name, rule) \
    {"binades", put, count, before, after, {name, \
     "The spacing of floats changes at each power of two, and so do shifts and word counts.", rule, 1}}

const fs_listing fs_listings[] = {
    {"digits", as_digit, CODE_POINTS, "float", NULL, {"construct/every-digit",
     "A code point is a digit if the profile's Unicode version calls it decimal.", "CONS-10", 1}},
    {"spaces", as_space, 2 * CODE_POINTS, "float", NULL, {"construct/every-space",
     "The same few code points are stripped from each end, and no others.", "CONS-9", 1}},
    {"halves", half_bytes, 2 * HALVES, "unpack", NULL, {"pack/every-half-widened",
     "Each half widens exactly, in either byte order.", "PACK-4", 1}},
    {"halves", half_and_midpoint, 4 * HALVES, "pack s:>e", NULL, {"pack/every-half-narrowed",
     "Each half packs as itself, and each midpoint goes to the even side.", "PACK-2", 1}},
    BINADE(edge_in_decimal, EDGES, "float", NULL, "construct/every-binade-text", "CONS-5"),
    BINADE(int_at_edge, 3 * WHOLE_EDGES, "float", NULL, "construct/every-binade-int", "CONS-2"),
    BINADE(edge_and_int, 3 * WHOLE_EDGES, "lt", NULL, "compare/every-binade-order", "CMP-3"),
    BINADE(edge_and_int, 3 * WHOLE_EDGES, "eq", NULL, "compare/every-binade-equality", "CMP-3"),
    BINADE(edge, EDGES, "hash", NULL, "hash/every-binade", "HASH-1"),
    BINADE(edge_and_int, 3 * WHOLE_EDGES, "hash_equal", NULL, "hash/every-binade-int", "HASH-2"),
    BINADE(edge, EDGES, "divmod", "i:3", "arithmetic/every-binade", "ARITH-6"),
    BINADE(edge, EDGES, "int", NULL, "round/every-binade-int", "ROUND-1"),
    BINADE(edge, EDGES, "floor", NULL, "round/every-binade-floor", "ROUND-1"),
    BINADE(edge, EDGES, "ceil", NULL, "round/every-binade-ceil", "ROUND-1"),
    BINADE(edge, EDGES, "round", NULL, "round/every-binade-nearest", "ROUND-3"),
    BINADE(edge, EDGES, "round", "i:2", "round/every-binade-places", "ROUND-4"),
    BINADE(edge, EDGES, "is_integer", NULL, "round/every-binade-whole", "ROUND-7"),
    BINADE(edge, EDGES, "as_integer_ratio", NULL, "round/every-binade-ratio", "ROUND-8"),
    BINADE(edge, EDGES, "repr", NULL, "text/every-binade-repr", "TEXT-1"),
    BINADE(edge, EDGES, "format", "s:.16e", "text/every-binade-digits", "TEXT-3"),
    BINADE(edge, EDGES, "hex", NULL, "hex/every-binade-written", "HEX-1"),
    BINADE(edge_in_hex, EDGES, "fromhex", NULL, "hex/every-binade-read", "HEX-3"),
    BINADE(edge, EDGES, "pack s:>f", NULL, "pack/every-binade", "PACK-3"),
    {"specs", short_spec, PAIRS(SPEC_LETTERS), "format", NULL, {"text/every-short-spec",
     "Each short string of a spec's characters has one meaning, or none.", "TEXT-12", 1}},
    {"specs", short_template, PAIRS(TEMPLATE_LETTERS), "percent", NULL, {"text/every-short-template",
     "Each short string after a % has one meaning, or none.", "TEXT-15", 1}},
    LONG(long_decimal, LONG_DECIMALS, "float", "construct/every-length", "CONS-6"),
    LONG(long_hex, LONG_HEXES, "fromhex", "hex/every-length", "HEX-4"),
    LONG(long_spec, LONG_SPECS, "format", "text/every-length", "TEXT-3"),
    {"functions", function_at_edge, G_N_ELEMENTS(FUNCTIONS) * EDGES, "", NULL, {"libm/every-binade",
     "Each size of operand, of either sign, is inside the domain or outside it.", "LIBM-12", 2}},
    {0}};
/* clang-format on */

const char *fs_listing_request(fs_generator *g, const fs_listing *listing, uint64_t index)
{
    g_string_assign(g->operands, listing->before);
    g_string_truncate(g->text, 0);
    listing->put(g, (unsigned)index);
    if (listing->after != NULL) {
        fs_put_word(g->operands, listing->after);
    }
    return g->operands->str;
}
