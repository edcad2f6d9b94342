/* Lists that families share. */
#ifndef FS_CASES_FAMILIES_LISTS_H
#define FS_CASES_FAMILIES_LISTS_H

#include "cases/families/numbers.h"

/* The numbers that are appended between these two calls become the items of one list. */
size_t fs_open_list(fs_generator *g);
void fs_close_list(fs_generator *g, size_t opened);

void fs_put_float_list(fs_generator *g, const double *items, int count);

/* A list of `count` floats, ints and bools of any kind. */
void fs_put_any_list(fs_generator *g, int count);

void fs_shuffle(fs_generator *g, double *items, int count);

#endif
