/* base/shipped.h for the single-file program. The linker takes this in place of base/shipped.c. */
#include "base/packed/packed.h"

#include <errno.h>
#include <stdlib.h>
#include <zstd.h>

#include "base/shipped.h"
#include "os/file.h"

static GMutex lock;
static char *scratch;        /* the temporary directory, once one is needed */
static GHashTable *unpacked; /* the top directories that are in it */

static bool is_under(const fs_packed_file *file, const char *directory)
{
    return g_str_has_prefix(file->name, directory) && file->name[strlen(directory)] == '/';
}

GPtrArray *fs_shipped_list(const char *directory, GError **error)
{
    (void)error;
    GPtrArray *names = g_ptr_array_new();
    for (const fs_packed_file *file = fs_packed_files; file->name != NULL; file++) {
        if (is_under(file, directory)) {
            g_ptr_array_add(names, (char *)file->name);
        }
    }
    return names;
}

static char *decompress(const fs_packed_file *file, GError **error)
{
    g_autofree char *bytes = g_malloc(file->size + 1);
    if (ZSTD_decompress(bytes, file->size, fs_packed_bytes + file->start, file->packed_size) !=
        file->size) {
        fs_fail(error, "this program's copy of %s is damaged; install floatspec again", file->name);
        return NULL;
    }
    bytes[file->size] = '\0';
    return g_steal_pointer(&bytes);
}

char *fs_shipped_read(const char *name, size_t *size, GError **error)
{
    for (const fs_packed_file *file = fs_packed_files; file->name != NULL; file++) {
        if (strcmp(file->name, name) == 0) {
            if (size != NULL) {
                *size = file->size;
            }
            return decompress(file, error);
        }
    }
    fs_fail(error, "this program has no %s", name);
    return NULL;
}

static bool write_out(const fs_packed_file *file, GError **error)
{
    g_autofree char *bytes = decompress(file, error);
    g_autofree char *path = g_canonicalize_filename(file->name, scratch);
    g_autofree char *directory = g_path_get_dirname(path);
    return bytes != NULL &&
           ((fs_make_directories(directory) && fs_replace_file(path, bytes, file->size)) ||
            fs_fail(error, "%s: %s", path, g_strerror(errno)));
}

static void remove_scratch(void)
{
    fs_remove_tree(scratch);
}

static bool unpack_once(const char *directory, GError **error)
{
    if (scratch == NULL) {
        scratch = fs_make_temporary_directory(error);
        if (scratch == NULL) {
            return false;
        }
        atexit(remove_scratch);
        unpacked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    }
    if (!g_hash_table_add(unpacked, g_strdup(directory))) {
        return true;
    }
    for (const fs_packed_file *file = fs_packed_files; file->name != NULL; file++) {
        if (is_under(file, directory) && !write_out(file, error)) {
            return false;
        }
    }
    return true;
}

char *fs_shipped_path(const char *name)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *top = g_strndup(name, strcspn(name, "/"));
    g_mutex_lock(&lock);
    if (!unpack_once(top, &error)) {
        g_printerr("floatspec: cannot write the %s to a temporary directory, which TMPDIR can "
                   "choose: %s\n",
                   top, error->message);
        exit(FS_EXIT_UNCHECKED);
    }
    g_mutex_unlock(&lock);
    return g_canonicalize_filename(name, scratch);
}

bool fs_is_shipped(const char *path, const char *name)
{
    (void)path, (void)name;
    return false;
}
