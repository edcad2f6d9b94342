/* What a family is made of: a function that turns choices into operands.
 *
 * Recorded vectors and the fuzzing corpus depend on every choice, so a family that is in use keeps
 * its behaviour, and a new kind of input gets a new family. For the same results on any machine:
 *   - no expression makes two choices in an order that C leaves open;
 *   - no arithmetic makes a NaN, and of the C library only exact functions are called;
 *   - no conversion comes from the reference, whose bugs would then hide themselves. */
#ifndef FS_CASES_FAMILIES_DRAW_H
#define FS_CASES_FAMILIES_DRAW_H

#include <gmp.h>

#include "cases/families/family.h"

struct fs_generator {
    bool seeded;
    uint64_t state;       /* if seeded */
    const uint8_t *bytes; /* if not; once they run out, every choice is 0 */
    size_t left;
    GString *operands; /* tokens, as the fs_put functions write them */
    GString *text;     /* empty when a draw starts */
    GString *digits;
    GString *request;
    mpz_t n, m;    /* for a family's own use */
    mpz_t scratch; /* for the helpers that families share */
};

/* Writes operands, and returns the operations that suit them, with a space between names. A seed
 * picks one of the operations; a fuzzer's input asks for them all. */
typedef const char *fs_draw_function(fs_generator *g);

struct fs_family {
    unsigned id;
    unsigned weight; /* its share of a sweep */
    fs_draw_function *draw;
    fs_group group;
};

/* One table a file, ending with a family that has no function. */
extern const fs_family fs_decimal_families[], fs_grammar_families[], fs_unicode_families[],
    fs_int_families[], fs_order_families[], fs_hash_families[], fs_operator_families[],
    fs_division_families[], fs_power_families[], fs_rounding_families[], fs_shortest_families[],
    fs_precision_families[], fs_layout_families[], fs_template_families[], fs_hex_families[],
    fs_pack_families[], fs_object_families[], fs_expression_families[], fs_special_value_families[],
    fs_math_families[], fs_libm_families[], fs_sums_families[], fs_containers_families[],
    fs_numbers_families[], fs_json_families[], fs_boundary_families[], fs_position_families[],
    fs_threshold_families[], fs_coincidence_families[], fs_c_api_families[],
    fs_interface_families[];

#define FS_COMPARISONS "lt le eq ne gt ge"
#define FS_DIVISIONS "floordiv mod divmod"
#define FS_BINARY_OPERATORS "add sub mul truediv " FS_DIVISIONS " pow"

/* SplitMix64's finaliser. */
static inline uint64_t fs_mix(uint64_t z)
{
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31);
}

/* From 1 to 64 bits. A fuzzer's input gives whole bytes, least significant first. */
static inline uint64_t fs_draw_bits(fs_generator *g, int count)
{
    uint64_t bits = 0;
    if (g->seeded) {
        bits = fs_mix(g->state += 0x9e3779b97f4a7c15U);
    }
    for (int shift = 0; shift < count && g->left > 0; shift += 8, g->left--) {
        bits |= (uint64_t)*g->bytes++ << shift;
    }
    return bits & (UINT64_MAX >> (64 - count));
}

/* From 0 to bound - 1. */
static inline int fs_below(fs_generator *g, int bound)
{
    const int count = g->seeded || bound > 0x10000 ? 32 : bound > 0x100 ? 16 : 8;
    return (int)((uint32_t)fs_draw_bits(g, count) % (uint32_t)bound);
}

static inline int fs_between(fs_generator *g, int low, int high)
{
    return low + fs_below(g, high - low + 1);
}

/* False when a fuzzer's input has run out, so that it can end a loop. */
static inline bool fs_one_in(fs_generator *g, int chances)
{
    return fs_below(g, chances) == chances - 1;
}

/* From 0 to `limit`, with each bit length about as likely as any other. */
static inline int fs_mostly_small(fs_generator *g, int limit)
{
    const int bits = fs_between(g, 1, (int)g_bit_storage((unsigned)limit));
    return fs_below(g, MIN(1 << bits, limit + 1));
}

static inline char fs_pick_char(fs_generator *g, const char *characters)
{
    return characters[fs_below(g, (int)strlen(characters))];
}

#define FS_PICK(g, array) ((array)[fs_below((g), G_N_ELEMENTS(array))])

#endif
