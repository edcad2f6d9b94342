#include "subject/launch.h"

#include "base/files.h"
#include "os/words.h"

#define ADAPTER "adapters/python/adapter.py"

char **fs_python_command(const char *command, const char *script, GError **error)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_auto(GStrv) split = NULL;
    /* The path of a program may hold spaces, and needs no quotes inside the quotes. */
    if (strpbrk(command, "/" G_DIR_SEPARATOR_S) != NULL &&
        g_file_test(command, G_FILE_TEST_IS_REGULAR)) {
        g_strv_builder_add(words, command);
    } else if ((split = fs_split_command(command, error)) != NULL) {
        g_strv_builder_addv(words, (const char **)split);
    } else {
        g_prefix_error(error, "--python: ");
        return NULL;
    }
    g_autofree char *path = fs_shipped_path(script);
    g_strv_builder_add(words, path);
    return g_strv_builder_end(words);
}

char **fs_python_subject(const char *command, GError **error)
{
    return fs_python_command(command, ADAPTER, error);
}

char **fs_node_subject(const char *name, GError **error)
{
    static const char *const hosts[] = {"skulpt", "brython", "pyodide", "monty", NULL};
    if (!g_strv_contains(hosts, name)) {
        fs_fail(error, "--node takes skulpt, brython, pyodide or monty, not '%s'", name);
        return NULL;
    }
    g_autofree char *host = fs_shipped_path("adapters/node/host.mjs");
    return g_strdupv((char *[]){"node", host, (char *)name, NULL});
}

bool fs_use_adapter(char ***argv, const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        return fs_fail(error, "--adapter: there is no file %s", path);
    }
    g_autofree char *shipped = fs_shipped_path(ADAPTER);
    guint count = g_strv_length(*argv);
    if (strcmp((*argv)[count - 1], shipped) == 0) {
        g_free((*argv)[--count]);
    }
    *argv = g_renew(char *, *argv, count + 2);
    (*argv)[count] = g_canonicalize_filename(path, NULL);
    (*argv)[count + 1] = NULL;
    return true;
}
