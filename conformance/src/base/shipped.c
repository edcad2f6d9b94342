/* The data is at ../share/floatspec, in the build tree as when installed. */
#include "base/shipped.h"

#include "base/files.h"
#include "os/program.h"

char *fs_shipped_path(const char *name)
{
    g_autofree char *program = fs_program_path();
    g_autofree char *path = g_build_filename(program, "../../share/floatspec", name, NULL);
    return g_canonicalize_filename(path, NULL);
}

GPtrArray *fs_shipped_list(const char *directory, GError **error)
{
    g_autofree char *path = fs_shipped_path(directory);
    GPtrArray *files = fs_list_files(path, error);
    for (guint i = 0; files != NULL && i < files->len; i++) {
        g_autofree char *file = files->pdata[i];
        files->pdata[i] = g_strconcat(directory, file + strlen(path), NULL);
        g_strdelimit(files->pdata[i], G_DIR_SEPARATOR_S, '/');
    }
    return files;
}

char *fs_shipped_read(const char *name, size_t *size, GError **error)
{
    g_autofree char *path = fs_shipped_path(name);
    char *bytes = NULL;
    return g_file_get_contents(path, &bytes, size, error) ? bytes : NULL;
}

bool fs_is_shipped(const char *path, const char *name)
{
    g_autofree char *installed = fs_shipped_path(name);
    return fs_is_same_file(path, installed);
}
