/* The parts of os/ that GLib makes the same on every system. */
#include "os/common.h"

#include <string.h>

#include "os/file.h"
#include "os/program.h"

char **fs_environment_with(char *const *variables)
{
    char **environment = g_get_environ();
    for (; variables != NULL && *variables != NULL; variables++) {
        g_auto(GStrv) parts = g_strsplit(*variables, "=", 2);
        environment = g_environ_setenv(environment, parts[0], parts[1], TRUE);
    }
    return environment;
}

char *fs_hidden_sibling(const char *path, const char *suffix)
{
    enum { LONGEST_NAME = 200 }; /* which leaves room for the suffix in 255 bytes */
    g_autofree char *directory = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *hidden =
        g_strconcat(".", strlen(name) <= LONGEST_NAME ? name : "floatspec", ".", suffix, NULL);
    return g_build_filename(directory, hidden, NULL);
}

const char *fs_why_not_found(const char *command)
{
    return strchr(command, ' ') != NULL
               ? "command not found; give a command and its arguments as separate words"
               : "command not found";
}

bool fs_make_directories(const char *path)
{
    return g_mkdir_with_parents(path, 0777) == 0;
}

char *fs_make_temporary_directory(GError **error)
{
    return g_dir_make_tmp("floatspec-XXXXXX", error);
}

unsigned fs_processor_count(void)
{
    return g_get_num_processors();
}
