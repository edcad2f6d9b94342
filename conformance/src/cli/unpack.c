#include <errno.h>

#include "base/files.h"
#include "cli/command.h"
#include "cli/options.h"
#include "os/file.h"

static const char *const parts[] = {"adapters", "baselines", "corpus",  "docs",
                                    "embed",    "licences",  "vectors", NULL};

static bool list_part(const char *part, GPtrArray *names, GError **error)
{
    part = strcmp(part, "licenses") == 0 ? "licences" : part;
    if (!g_strv_contains(parts, part)) {
        g_autofree char *all = g_strjoinv(", ", (char **)parts);
        return fs_fail(error, "there is no part '%s'; the parts are %s", part, all);
    }
    g_autoptr(GPtrArray) listed = fs_shipped_list(part, error);
    for (guint i = 0; listed != NULL && i < listed->len; i++) {
        g_ptr_array_add(names, g_strdup(listed->pdata[i]));
    }
    return listed != NULL;
}

/* A file that is there already may be the user's edited copy. */
static bool check_unchanged(const char *path, const char *bytes, size_t size, GError **error)
{
    g_autofree char *old = NULL;
    size_t old_size = 0;
    return !g_file_test(path, G_FILE_TEST_EXISTS) ||
           (g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
            g_file_get_contents(path, &old, &old_size, NULL) && old_size == size &&
            memcmp(old, bytes, size) == 0) ||
           fs_fail(error, "%s exists and differs, so nothing was written; --force replaces it",
                   path);
}

static bool write_one(const char *path, const char *bytes, size_t size, GError **error)
{
    g_autofree char *directory = g_path_get_dirname(path);
    return fs_make_directories(directory)
               ? fs_write_file(path, bytes, size, error)
               : fs_fail(error, "cannot make %s: %s", directory, g_strerror(errno));
}

static bool for_each_file(const GPtrArray *names, const char *directory,
                          bool (*act)(const char *, const char *, size_t, GError **),
                          GError **error)
{
    for (guint i = 0; i < names->len; i++) {
        size_t size = 0;
        g_autofree char *bytes = fs_shipped_read(names->pdata[i], &size, error);
        g_autofree char *path = g_build_filename(directory, names->pdata[i], NULL);
        if (bytes == NULL || !act(path, bytes, size, error)) {
            return false;
        }
    }
    return true;
}

int fs_command_unpack(char **arguments, GError **error)
{
    g_autofree char *into = NULL;
    gboolean force = FALSE;
    const GOptionEntry own[] = {
        {"into", 0, 0, G_OPTION_ARG_FILENAME, &into, "Where to put each part (default: here)",
         "DIRECTORY"},
        {"force", 0, 0, G_OPTION_ARG_NONE, &force, "Replace files that differ", NULL},
        {0}};
    const fs_usage usage = {
        .parameters = "PART...",
        .summary = "Writes out files that come with floatspec, each part as a directory.\n\n"
                   "  adapters   The adapters for Python, Node.js, C, Rust and compilers\n"
                   "  baselines  The known failures of other implementations\n"
                   "  corpus     The fuzzing corpus\n"
                   "  docs       The manual\n"
                   "  embed      pyfloat.c and pyfloat.h: Python's float for your own program\n"
                   "  licences   The licences of floatspec and of the libraries inside it\n"
                   "  vectors    The recorded test cases",
        .examples = "  floatspec unpack adapters\n"
                    "  floatspec unpack embed licences --into third_party/floatspec\n",
        .own = own,
        .min_operands = 1,
        .max_operands = G_N_ELEMENTS(parts)};
    g_auto(fs_options) options = {0};
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    bool fine = fs_options_parse(&options, &usage, arguments, error);
    for (char **part = options.operands; fine && *part != NULL; part++) {
        fine = list_part(*part, names, error);
    }
    const char *directory = into != NULL ? into : ".";
    if (!fine || (!force && !for_each_file(names, directory, check_unchanged, error)) ||
        !for_each_file(names, directory, write_one, error)) {
        return FS_EXIT_UNCHECKED;
    }
    g_printerr("floatspec: wrote %u file%s\n", names->len, names->len == 1 ? "" : "s");
    return FS_EXIT_OK;
}
