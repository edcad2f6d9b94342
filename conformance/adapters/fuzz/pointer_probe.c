/* `floatspec fuzz` preloads this into the process of a subject that logs its comparisons.
 *
 * AFL++ tests whether a pointer can be read by writing from it to a file. Some releases, such as
 * Debian 12's, use /dev/null, which takes any pointer. They then crash an interpreter that passes
 * tagged values as pointers, as MicroPython does. /dev/urandom reads what it is given. */
#include <linux/fcntl.h>
#include <stdarg.h>
#include <string.h>

int open(const char *path, int flags, ...);
int openat(int directory, const char *path, int flags, ...);

int open(const char *path, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    const unsigned mode = flags & (O_CREAT | __O_TMPFILE) ? va_arg(rest, unsigned) : 0;
    va_end(rest);
    const int is_probe = flags == O_WRONLY && strcmp(path, "/dev/null") == 0;
    return openat(AT_FDCWD, is_probe ? "/dev/urandom" : path, flags, mode);
}
