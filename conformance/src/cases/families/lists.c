#include "cases/families/lists.h"

size_t fs_open_list(fs_generator *g)
{
    fs_put_word(g->operands, "l:");
    return g->operands->len;
}

void fs_close_list(fs_generator *g, size_t opened)
{
    if (g->operands->len > opened) {
        g_strdelimit(g_string_erase(g->operands, (gssize)opened, 1)->str + opened, " ", ',');
    }
}

void fs_put_float_list(fs_generator *g, const double *items, int count)
{
    const size_t opened = fs_open_list(g);
    for (int i = 0; i < count; i++) {
        fs_put_float(g->operands, items[i]);
    }
    fs_close_list(g, opened);
}

void fs_put_any_list(fs_generator *g, int count)
{
    const size_t opened = fs_open_list(g);
    for (int i = 0; i < count; i++) {
        fs_put_any_number(g);
    }
    fs_close_list(g, opened);
}

void fs_shuffle(fs_generator *g, double *items, int count)
{
    for (int i = count - 1; i > 0; i--) {
        const int other = i - fs_below(g, i + 1);
        const double item = items[other];
        items[other] = items[i];
        items[i] = item;
    }
}
