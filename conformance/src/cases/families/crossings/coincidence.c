/* Two rare things at once, which drawing each alone would never bring together. */
#include "cases/families/texts.h"

/* Sets g->n to a tie that would go down, lifted by two limbs that are equal or sum to their base.
 * Returns the number of bits under the tie. */
static int draw_cancelling_tie(fs_generator *g)
{
    static const int sizes[] = {4, 8, 15, 16, 30, 32, 64};
    const int size = FS_PICK(g, sizes);
    const int low = size * fs_below(g, 3);
    const int high = low + size * fs_between(g, 1, 3);
    const int below = high + size + fs_mostly_small(g, 200);
    const uint64_t limb = fs_draw_whole(g, size);
    fs_set_uint64(g->n, 4 * fs_draw_pattern(g, 52) + 1);
    mpz_mul_2exp(g->n, g->n, (unsigned)(below - high));
    fs_set_uint64(g->m, fs_one_in(g, 2) ? limb : -limb & UINT64_MAX >> (64 - size));
    mpz_add(g->n, g->n, g->m);
    mpz_mul_2exp(g->n, g->n, (unsigned)(high - low));
    fs_set_uint64(g->m, limb);
    mpz_add(g->n, g->n, g->m);
    mpz_mul_2exp(g->n, g->n, (unsigned)low);
    return below;
}

static const char *cancelling_limbs(fs_generator *g)
{
    draw_cancelling_tie(g);
    if (fs_one_in(g, 2)) {
        fs_put_either_sign(g, g->n);
    } else {
        fs_write_decimal(g, g->n, 0);
        fs_put_drawn_text(g, FS_STR);
    }
    return "float";
}

static const char *cancelling_hex(fs_generator *g)
{
    const int below = draw_cancelling_tie(g);
    const int digits_moved = fs_write_positional(g, g->n, 16);
    fs_write_exponent(g, "p", 4 * digits_moved - below);
    fs_put_drawn_text(g, FS_STR);
    return "fromhex";
}

/* With a midpoint m and m * b = a * 2**shift + step, a / b misses it by 1 / (b * 2**shift). */
static const char *nearest_quotient(fs_generator *g)
{
    const int length = fs_between(g, 55, 140);
    const unsigned shift = fs_one_in(g, 2) ? 54 : (unsigned)fs_between(g, 54, length - 1);
    const uint64_t midpoint = 2 * fs_draw_pattern(g, 53) + 1;
    const int step = midpoint % 4 == 3 ? 1 : -1; /* away from the even neighbour */
    fs_draw_sized_int(g, g->m, length - (int)shift);
    mpz_mul_2exp(g->m, g->m, shift);
    mpz_t modulus, low;
    mpz_inits(modulus, low, NULL);
    mpz_setbit(modulus, shift);
    fs_set_uint64(g->n, midpoint);
    mpz_mul_si(low, g->n, step);
    mpz_invert(low, low, modulus);
    mpz_add(g->m, g->m, low);
    mpz_clears(modulus, low, NULL);
    mpz_mul(g->n, g->n, g->m);
    (step > 0 ? mpz_fdiv_q_2exp : mpz_cdiv_q_2exp)(g->n, g->n, shift);
    fs_put_either_sign(g, g->n);
    fs_put_either_sign(g, g->m);
    return "truediv";
}

static const char *small_power_at_edge(fs_generator *g)
{
    static const double exponents[] = {1, 1.5, 2, 3, 4, 5, 8, 10, 16};
    const double y = fs_draw_sign(g, FS_PICK(g, exponents));
    const int edge = fs_one_in(g, 3) ? 1024 : -fs_between(g, 1020, 1076);
    const int binade = (int)floor(edge / y) + fs_between(g, -1, 1);
    const double lead = 1 + fs_below(g, 4) / 4.0;
    fs_put_floats(g, ldexp(lead, CLAMP(binade, -1072, 1023)), y);
    return "pow";
}

static const char *whole_blocks(fs_generator *g)
{
    static const char *const specs[][2] = {{"*>", ""}, {"*<", ""}, {"0", ""}, {".", "f"}};
    const int shape = fs_below(g, G_N_ELEMENTS(specs));
    const int block = 8 << fs_below(g, 7);
    const int count = block * fs_between(g, 1, 3);
    g_string_printf(g->text, "%s%d%s", specs[shape][0], count + fs_below(g, 5), specs[shape][1]);
    return fs_put_format(g, 1.5);
}

static const char *near_percent_sign(fs_generator *g)
{
    const int length = fs_between(g, 2, 40);
    const int conversion = fs_below(g, length);
    const int near_miss = fs_below(g, length);
    for (int i = 0; i < length; i++) {
        if (i == conversion) {
            g_string_append(g->text, "%g");
        } else {
            g_string_append_unichar(g->text, i == near_miss ? '%' ^ 1U << fs_below(g, 17) : 'x');
        }
    }
    return fs_put_percent(g, 1.5);
}

const fs_family fs_coincidence_families[] = {
    {28,
     1,
     cancelling_limbs,
     {"construct/cancelling-limbs",
      "The limbs that break the tie give zero under a sum or an exclusive or.", "CONS-5", 2}},
    {25,
     1,
     cancelling_hex,
     {"hex/cancelling-digits",
      "The digits that break the tie give zero under a sum or an exclusive or.", "HEX-3", 2}},
    {27,
     1,
     nearest_quotient,
     {"arithmetic/nearest-quotient",
      "A quotient of ints this near to a midpoint is rounded twice by any wider float.", "ARITH-7",
      2}},
    {28,
     1,
     small_power_at_edge,
     {"arithmetic/small-power-at-edge",
      "Products, roots and reciprocals leave the range before the power does.", "ARITH-10", 2}},
    {27,
     1,
     whole_blocks,
     {"text/whole-blocks", "Padding or zeros that fill whole blocks leave no rest to write.",
      "TEXT-9", 2}},
    {28,
     1,
     near_percent_sign,
     {"text/near-percent-sign",
      "A search of many bytes at once must pass one that only resembles a percent sign.", "TEXT-13",
      2}},
    {0}};
