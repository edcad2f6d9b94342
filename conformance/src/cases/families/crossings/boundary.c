/* Inputs that a search has brought nearer to a rounding boundary than chance ever would. */
#include "cases/families/nearest.h"
#include "cases/families/texts.h"

static int draw_binade(fs_generator *g)
{
    return fs_one_in(g, 3) ? fs_between(g, -120, 80)
                           : fs_between(g, FS_LEAST_EXPONENT, FS_GREATEST_EXPONENT);
}

/* The nearest in some stretch of the candidates, so that the same few do not keep coming. */
static uint64_t draw_nearest(fs_generator *g, fs_search search)
{
    if (search.first < search.last) {
        const uint64_t steps = (search.last - search.first) / search.step;
        const uint64_t taken = steps >> fs_between(g, 1, 24);
        search.first += fs_draw_bits(g, 64) % (steps - taken + 1) * search.step;
        search.last = search.first + taken * search.step;
    }
    return fs_find_nearest(search, fs_one_in(g, 2) ? FS_ABOVE : FS_BELOW).n;
}

/* The power of ten by which a float of this binade has about so many digits before the point. */
static int places_for(int exponent, int digits)
{
    return digits - 1 - fs_decimal_exponent(exponent + 52);
}

static const char *nearest_text(fs_generator *g)
{
    const int exponent = draw_binade(g);
    const int tens = -places_for(exponent, 19 - fs_mostly_small(g, 12));
    fs_set_uint64(g->n, draw_nearest(g, fs_midpoint_search(exponent, tens, 19)));
    fs_write_decimal(g, g->n, tens);
    fs_put_drawn_text(g, FS_STR);
    return "float";
}

static const char *nearest_shortest(fs_generator *g)
{
    const int exponent = draw_binade(g);
    fs_search search = fs_last_digit_search(exponent, fs_below(g, 10));
    uint64_t significand = 0;
    if (search.first <= search.last) {
        significand = draw_nearest(g, search);
    } else {
        significand = draw_nearest(g, fs_interval_search(exponent)) / 2;
        significand += fs_one_in(g, 2);
    }
    fs_put_float(g->operands, fs_draw_sign(g, ldexp((double)significand, exponent)));
    return "repr";
}

static fs_decimal_tie draw_nearest_tie(fs_generator *g, int most_digits)
{
    const int exponent = draw_binade(g);
    const int places = places_for(exponent, fs_between(g, 1, most_digits));
    const uint64_t significand = draw_nearest(g, fs_half_search(exponent, places, most_digits + 1));
    return (fs_decimal_tie){fs_draw_sign(g, ldexp((double)significand, exponent)), places,
                            fs_decade_of(significand, exponent) + 1 + places};
}

static const char *nearest_precision(fs_generator *g)
{
    const fs_decimal_tie tie = draw_nearest_tie(g, 24);
    if (tie.places >= 0 && tie.places <= 40 && fs_one_in(g, 2)) {
        fs_write_spec(g, 0, tie.places, "f");
    } else if (fs_one_in(g, 2)) {
        fs_write_spec(g, 0, tie.significant, "g ");
    } else {
        fs_write_spec(g, 0, tie.significant - 1, "e");
    }
    return fs_put_format(g, tie.x);
}

static const char *nearest_round(fs_generator *g)
{
    const fs_decimal_tie tie = draw_nearest_tie(g, 16);
    fs_put_float(g->operands, tie.x);
    fs_put_int64(g->operands, tie.places);
    return "round";
}

const fs_family fs_boundary_families[] = {
    {24,
     1,
     nearest_text,
     {"construct/nearest-midpoint",
      "Short text this near to a midpoint needs over 100 bits of its power of ten.", "CONS-5", 2}},
    {24,
     2,
     nearest_shortest,
     {"text/nearest-shorter-text",
      "A shorter text, or the next last digit, wins or loses by almost nothing.", "TEXT-1", 2}},
    {25,
     2,
     nearest_precision,
     {"text/nearest-tie",
      "The digits after the last are 4999... or 5000... for as long as they can be.", "TEXT-3", 2}},
    {24,
     2,
     nearest_round,
     {"round/nearest-tie",
      "A float this near to a decimal tie needs over 100 bits of its power of ten.", "ROUND-4", 2}},
    {0}};
