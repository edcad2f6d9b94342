#include "cases/families/inputs.h"

#include <errno.h>

#include "os/file.h"
#include "protocol/operation.h"

enum { MAX_INPUT_SIZE = 1 << 20, MAX_DEPTH = 8 };

static void free_input(void *input)
{
    g_free(((fs_input *)input)->bytes);
    g_free(input);
}

GPtrArray *fs_inputs_new(void)
{
    return g_ptr_array_new_with_free_func(free_input);
}

/* The element of fs_areas, or NULL. */
static const char *find_area(const char *name)
{
    return name != NULL ? fs_areas[fs_area_rank(name)] : NULL;
}

static bool add_file(GPtrArray *inputs, const char *path, const fs_file_status *status,
                     const char *area, GError **error)
{
    g_autofree char *directory = g_canonicalize_filename("..", path);
    g_autofree char *name = g_path_get_basename(directory);
    fs_input input = {.area = find_area(name) != NULL ? find_area(name) : area};
    if (input.area == NULL) {
        return true;
    }
    if (!status->is_regular || status->size > MAX_INPUT_SIZE) {
        return fs_fail(error, "%s: an input is a regular file of at most %d MB", path,
                       MAX_INPUT_SIZE >> 20);
    }
    if (!g_file_get_contents(path, &input.bytes, &input.size, error)) {
        return false;
    }
    g_ptr_array_add(inputs, g_memdup2(&input, sizeof input));
    return true;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static bool add_tree(GPtrArray *inputs, const char *path, const char *area, int depth,
                     GError **error)
{
    fs_file_status status;
    if (!fs_get_file_status(path, &status)) {
        return fs_fail(error, "%s: %s", path, g_strerror(errno));
    }
    if (!status.is_directory) {
        return add_file(inputs, path, &status, area, error);
    }
    if (depth == MAX_DEPTH) {
        return fs_fail(error, "%s: a corpus is at most %d directories deep", path, MAX_DEPTH);
    }
    g_autoptr(GDir) directory = g_dir_open(path, 0, error);
    if (directory == NULL) {
        return false;
    }
    g_autoptr(GPtrArray) children = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(directory)) != NULL;) {
        if (name[0] != '.') {
            g_ptr_array_add(children, g_build_filename(path, name, NULL));
        }
    }
    g_ptr_array_sort(children, compare_names);
    for (guint i = 0; i < children->len; i++) {
        if (!add_tree(inputs, children->pdata[i], area, depth + 1, error)) {
            return false;
        }
    }
    return true;
}

bool fs_inputs_add(GPtrArray *inputs, const char *path, const char *area, GError **error)
{
    if (area != NULL && find_area(area) == NULL) {
        return fs_fail(error, "there is no area '%s'; floatspec list areas names them", area);
    }
    const guint before = inputs->len;
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return add_tree(inputs, absolute, find_area(area), 0, error) &&
           (inputs->len > before ||
            fs_fail(error, "%s: no input%s", path,
                    area != NULL ? ""
                                 : " is in a directory named after an area; give one with --area"));
}
