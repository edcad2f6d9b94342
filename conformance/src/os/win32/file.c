#include "os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>

#include "os/common.h"
#include "os/win32/native.h"

enum {
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
    LONGEST_PATH = 32768,
    /* A reader or a virus scanner may hold a file for a moment, which keeps it from being moved. */
    TRIES = 100,
    MILLISECONDS_BETWEEN_TRIES = 20
};

/* Sets errno from the last error of Windows, and returns false. */
static bool failed(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_NETPATH:
        errno = ENOENT;
        break;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
    case ERROR_WRITE_PROTECT:
        errno = EACCES;
        break;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        errno = ENOSPC;
        break;
    case ERROR_FILENAME_EXCED_RANGE:
        errno = ENAMETOOLONG;
        break;
    default:
        errno = EIO;
    }
    return false;
}

static HANDLE open_handle(const char *path, DWORD access, DWORD sharing, DWORD creation,
                          DWORD flags)
{
    g_autofree wchar_t *wide = fs_wide(path);
    HANDLE file = CreateFileW(wide, access, sharing, NULL, creation, flags, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        failed();
    }
    return file;
}

/* A file or a directory, only to ask about it. */
static HANDLE open_to_ask(const char *path)
{
    return open_handle(path, 0, SHARE_ALL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

FILE *fs_open_file(const char *path, const char *mode)
{
    const DWORD creation = *mode == 'r'   ? OPEN_EXISTING
                           : *mode == 'a' ? OPEN_ALWAYS
                                          : CREATE_ALWAYS;
    HANDLE file =
        open_handle(path, *mode == 'r' ? GENERIC_READ : GENERIC_WRITE, SHARE_ALL, creation, 0);
    if (file == INVALID_HANDLE_VALUE) {
        return NULL;
    }
    const int descriptor = _open_osfhandle((intptr_t)file, *mode == 'a' ? _O_APPEND : 0);
    return _fdopen(descriptor, (char[]){*mode, 'b', '\0'});
}

gssize fs_read_some(FILE *stream, char *bytes, size_t size)
{
    return _read(_fileno(stream), bytes, (unsigned)MIN(size, G_MAXINT));
}

bool fs_get_file_status(const char *path, fs_file_status *status)
{
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    BY_HANDLE_FILE_INFORMATION found;
    *status = (fs_file_status){0};
    if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &found)) {
        const bool is_directory = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
        *status = (fs_file_status){
            !is_directory, is_directory, (guint64)found.nFileSizeHigh << 32 | found.nFileSizeLow,
            found.dwVolumeSerialNumber, (guint64)found.nFileIndexHigh << 32 | found.nFileIndexLow};
    }
    CloseHandle(file);
    return true;
}

static char *follow_links(const char *path)
{
    HANDLE file = open_to_ask(path);
    char *target = NULL;
    if (file != INVALID_HANDLE_VALUE) {
        g_autofree wchar_t *wide = g_new0(wchar_t, LONGEST_PATH);
        if (GetFinalPathNameByHandleW(file, wide, LONGEST_PATH, 0) > 0) {
            target = g_utf16_to_utf8(wide, -1, NULL, NULL, NULL);
        }
        CloseHandle(file);
    }
    return target != NULL ? target : g_strdup(path);
}

/* Some file systems have no permissions, so this may fail. */
static void copy_permissions(const wchar_t *from, const wchar_t *to)
{
    DWORD size = 0;
    GetFileSecurityW(from, DACL_SECURITY_INFORMATION, NULL, 0, &size);
    g_autofree void *permissions = g_malloc(size);
    if (size > 0 && GetFileSecurityW(from, DACL_SECURITY_INFORMATION, permissions, size, &size)) {
        SetFileSecurityW(to, DACL_SECURITY_INFORMATION, permissions);
    }
}

static bool write_and_close(int descriptor, const char *text, size_t length, bool must_last)
{
    int count = 0;
    while (length > 0 && (count = _write(descriptor, text, (unsigned)MIN(length, 1 << 24))) > 0) {
        text += count;
        length -= (size_t)count;
    }
    const bool written = length == 0 && (!must_last || _commit(descriptor) == 0);
    return _close(descriptor) == 0 && written;
}

static bool move_over(const wchar_t *from, const wchar_t *to)
{
    for (int tries = 1; !MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING); tries++) {
        failed();
        if (errno != EACCES || tries == TRIES) {
            return false;
        }
        Sleep(MILLISECONDS_BETWEEN_TRIES);
    }
    return true;
}

bool fs_replace_file(const char *path, const char *text, size_t length)
{
    g_autofree char *target = follow_links(path);
    g_autofree char *draft = fs_hidden_sibling(target, "XXXXXX");
    const int descriptor = g_mkstemp_full(draft, _O_WRONLY | _O_BINARY | _O_NOINHERIT, 0666);
    if (descriptor < 0) {
        return false;
    }
    g_autofree wchar_t *wide_target = fs_wide(target);
    g_autofree wchar_t *wide_draft = fs_wide(draft);
    const bool exists = g_file_test(target, G_FILE_TEST_EXISTS);
    if (exists) {
        copy_permissions(wide_target, wide_draft);
    }
    if (write_and_close(descriptor, text, length, exists) && move_over(wide_draft, wide_target)) {
        return true;
    }
    DeleteFileW(wide_draft);
    return false;
}

void fs_remove_tree(const char *path)
{
    g_autofree wchar_t *wide = fs_wide(path);
    const DWORD attributes = GetFileAttributesW(wide);
    if (attributes == INVALID_FILE_ATTRIBUTES) {
        return;
    }
    const bool is_directory = attributes & FILE_ATTRIBUTE_DIRECTORY;
    if (is_directory && !(attributes & FILE_ATTRIBUTE_REPARSE_POINT)) {
        g_autoptr(GDir) directory = g_dir_open(path, 0, NULL);
        for (const char *name; directory != NULL && (name = g_dir_read_name(directory)) != NULL;) {
            g_autofree char *entry = g_build_filename(path, name, NULL);
            fs_remove_tree(entry);
        }
    }
    if (attributes & FILE_ATTRIBUTE_READONLY) {
        SetFileAttributesW(wide, FILE_ATTRIBUTE_NORMAL);
    }
    (is_directory ? RemoveDirectoryW : DeleteFileW)(wide);
}

struct fs_file_lock {
    HANDLE file;
};

/* The lock is a file that is open and shared with nobody. Access is denied for good in a directory
 * that cannot be written, and for a moment while the last holder's file is being deleted. */
fs_file_lock *fs_lock_file(const char *path)
{
    g_autofree char *target = follow_links(path);
    g_autofree char *hidden = fs_hidden_sibling(target, "lock");
    g_autofree wchar_t *wide = fs_wide(hidden);
    for (int denials = 0;; Sleep(MILLISECONDS_BETWEEN_TRIES)) {
        const fs_file_lock lock = {CreateFileW(wide, GENERIC_WRITE, 0, NULL, OPEN_ALWAYS,
                                               FILE_FLAG_DELETE_ON_CLOSE, NULL)};
        if (lock.file != INVALID_HANDLE_VALUE) {
            return g_memdup2(&lock, sizeof lock);
        }
        const DWORD reason = GetLastError();
        if (reason != ERROR_SHARING_VIOLATION &&
            (reason != ERROR_ACCESS_DENIED || ++denials == TRIES)) {
            failed();
            return NULL;
        }
    }
}

void fs_unlock_file(fs_file_lock *lock)
{
    CloseHandle(lock->file);
    g_free(lock);
}
