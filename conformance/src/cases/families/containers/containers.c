/* Floats among equal and nearly equal numbers, in containers. */
#include "cases/families/lists.h"

#define SORTS "sorted sorted_reverse sorted_by_tuple"

static const char *any_items(fs_generator *g)
{
    const int shape = fs_below(g, 8);
    if (shape == 7) {
        fs_put_float(g->operands, fs_draw_float(g));
        return "same_in_list same_in_dict same_in_tuple";
    }
    if (shape < 4) {
        fs_put_any_list(g, fs_below(g, 5));
        return "set_size set_members " SORTS " min max";
    }
    fs_put_any_number(g);
    fs_put_any_number(g);
    return "in_dict set_of_two dict_keys tuple_eq tuple_lt min_of_two max_of_two";
}

static double draw_centre(fs_generator *g)
{
    if (fs_one_in(g, 3)) {
        return fs_between(g, -2, 2);
    }
    const int bits = MIN(fs_draw_size_class(g), 130);
    return fs_draw_sign(g, trunc(fs_draw_magnitude(g, bits - 1, bits - 1)));
}

/* The centre or a neighbour of it, as a float, an int or a bool. */
static void put_beside(fs_generator *g, double centre)
{
    if (fs_one_in(g, 2)) {
        fs_put_float(g->operands, fs_draw_near(g, centre == 0 ? fs_draw_sign(g, 0) : centre));
    } else if ((centre == 0 || centre == 1) && fs_one_in(g, 3)) {
        fs_put_bool(g->operands, centre == 1);
    } else {
        mpz_set_d(g->n, centre);
        fs_draw_offset(g, g->n, fs_below(g, 2));
        fs_put_big(g, g->n);
    }
}

static void put_cluster(fs_generator *g, double centre, int count)
{
    const size_t opened = fs_open_list(g);
    for (int i = 0; i < count; i++) {
        put_beside(g, fs_one_in(g, 6) ? draw_centre(g) : centre);
    }
    fs_close_list(g, opened);
}

static const char *close_keys(fs_generator *g)
{
    const int shape = fs_below(g, 6);
    const double centre = draw_centre(g);
    if (shape < 2) {
        put_cluster(g, centre, fs_between(g, 2, 5));
        if (shape == 0) {
            return "set_size";
        }
        put_beside(g, centre);
        return "count";
    }
    put_beside(g, centre);
    if (shape < 4) {
        put_cluster(g, centre, fs_between(g, 1, 3));
        return "in_set in_list";
    }
    put_beside(g, centre);
    return "in_dict set_of_two tuple_eq";
}

static const char *close_items_sorted(fs_generator *g)
{
    const double centre = draw_centre(g);
    /* A sort changes its method at some length. */
    put_cluster(g, centre, fs_one_in(g, 40) ? fs_between(g, 7, 80) : fs_between(g, 2, 6));
    return SORTS;
}

static const char *close_items_extreme(fs_generator *g)
{
    const double centre = draw_centre(g);
    if (fs_one_in(g, 2)) {
        put_cluster(g, centre, fs_between(g, 2, 5));
        return "min max";
    }
    put_beside(g, centre);
    put_beside(g, centre);
    return "min_of_two max_of_two";
}

const fs_family fs_containers_families[] = {
    {0,
     2,
     any_items,
     {"containers/any-items", "Any floats, ints and bools, with NaNs among them.", "ITEM-5", 2}},
    {1,
     2,
     close_keys,
     {"containers/close-keys", "These numbers are equal or one step apart, and of mixed types.",
      "ITEM-1", 2}},
    {2,
     1,
     close_items_sorted,
     {"containers/close-items-sorted", "Only an exact and stable sort orders these.", "ITEM-6", 2}},
    {3,
     1,
     close_items_extreme,
     {"containers/close-items-extreme",
      "The best of these may have equals of another type or sign.", "ITEM-7", 2}},
    {0}};
