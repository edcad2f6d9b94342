#include "os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/common.h"

enum { MAX_LINKS = 40, OPEN_DIRECTORIES = 16 };

FILE *fs_open_file(const char *path, const char *mode)
{
    const int flags =
        *mode == 'r' ? O_RDONLY : O_WRONLY | O_CREAT | (*mode == 'a' ? O_APPEND : O_TRUNC);
    const int descriptor = open(path, flags | O_CLOEXEC, 0666);
    return descriptor >= 0 ? fdopen(descriptor, mode) : NULL;
}

gssize fs_read_some(FILE *stream, char *bytes, size_t size)
{
    return read(fileno(stream), bytes, size);
}

bool fs_get_file_status(const char *path, fs_file_status *status)
{
    struct stat found;
    if (stat(path, &found) != 0) {
        return false;
    }
    *status = (fs_file_status){S_ISREG(found.st_mode), S_ISDIR(found.st_mode),
                               (guint64)found.st_size, (guint64)found.st_dev, found.st_ino};
    return true;
}

/* Unlike realpath, this also follows a link to a file that is yet to be made. */
static char *follow_links(const char *path)
{
    char *current = g_strdup(path);
    for (int i = 0; i < MAX_LINKS; i++) {
        g_autofree char *target = g_file_read_link(current, NULL);
        if (target == NULL) {
            break;
        }
        g_autofree char *directory = g_path_get_dirname(current);
        g_free(current);
        current = g_path_is_absolute(target) ? g_steal_pointer(&target)
                                             : g_build_filename(directory, target, NULL);
    }
    return current;
}

/* Only root may give a file away, and some file systems have no permissions, so either may fail. */
static void copy_permissions(int descriptor, const struct stat *old)
{
    (void)(fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
           fchown(descriptor, (uid_t)-1, old->st_gid) == 0);
    fchmod(descriptor, old->st_mode & 0777);
}

static bool write_and_close(int descriptor, const char *text, size_t length, bool must_last)
{
    ssize_t count = 0;
    while (length > 0 && (count = write(descriptor, text, length)) > 0) {
        text += count;
        length -= (size_t)count;
    }
    const bool written = length == 0 && (!must_last || fsync(descriptor) == 0 || errno == EINVAL);
    return close(descriptor) == 0 && written;
}

bool fs_replace_file(const char *path, const char *text, size_t length)
{
    g_autofree char *target = follow_links(path);
    g_autofree char *draft = fs_hidden_sibling(target, "XXXXXX");
    struct stat old;
    const bool exists = stat(target, &old) == 0;
    const int descriptor = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, exists ? 0600 : 0666);
    if (descriptor < 0) {
        return false;
    }
    if (exists) {
        copy_permissions(descriptor, &old);
    }
    if (write_and_close(descriptor, text, length, exists) && rename(draft, target) == 0) {
        return true;
    }
    const int reason = errno;
    unlink(draft);
    errno = reason;
    return false;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void fs_remove_tree(const char *path)
{
    nftw(path, remove_entry, OPEN_DIRECTORIES, FTW_DEPTH | FTW_PHYS);
}

struct fs_file_lock {
    char *path;
    int descriptor;
};

static bool is_at_path(int descriptor, const char *path)
{
    struct stat held;
    struct stat named;
    return fstat(descriptor, &held) == 0 && lstat(path, &named) == 0 &&
           held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

/* A holder removes the hidden file before it lets go. Whoever was waiting on that file then holds
 * a lock on nothing, sees so, and starts again. */
fs_file_lock *fs_lock_file(const char *path)
{
    g_autofree char *target = follow_links(path);
    g_autofree char *hidden = fs_hidden_sibling(target, "lock");
    for (;;) {
        const int descriptor = open(hidden, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
        if (descriptor < 0) {
            return NULL;
        }
        const int reason = flock(descriptor, LOCK_EX) == 0 ? 0 : errno;
        if (reason == 0 && is_at_path(descriptor, hidden)) {
            return g_memdup2(&(fs_file_lock){g_steal_pointer(&hidden), descriptor},
                             sizeof(fs_file_lock));
        }
        close(descriptor);
        if (reason != 0 && reason != EINTR) {
            errno = reason;
            return NULL;
        }
    }
}

void fs_unlock_file(fs_file_lock *lock)
{
    unlink(lock->path);
    close(lock->descriptor);
    g_free(lock->path);
    g_free(lock);
}
