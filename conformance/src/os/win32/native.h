/* The Windows API, and what its callers here share. */
#ifndef FS_OS_WIN32_NATIVE_H
#define FS_OS_WIN32_NATIVE_H

#include <glib.h>
#include <stdbool.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* UTF-16 for UTF-8, which the caller frees. Text that is not UTF-8 gives "", which names no file.
 */
static inline wchar_t *fs_wide(const char *text)
{
    wchar_t *wide = g_utf8_to_utf16(text, -1, NULL, NULL, NULL);
    return wide != NULL ? wide : g_new0(wchar_t, 1);
}

/* Appends the word in double quotes, as a program's C library reads them. */
void fs_put_quoted_word(GString *line, const char *word);

#endif
