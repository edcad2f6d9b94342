#include "os/program.h"

#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "os/win32/native.h"

enum { LONGEST_PATH = 32768 };

static char **arguments;
static UINT users_code_page;
static atomic_bool interrupted;

static void restore_code_page(void)
{
    fflush(NULL);
    SetConsoleOutputCP(users_code_page);
}

char **fs_start_program(char **argv)
{
    (void)argv; /* It is in the local code page, which lacks most letters. */
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    setvbuf(stderr, NULL, _IONBF, 0); /* Into a pipe, it would hold messages back. */
    users_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_code_page);
    }
    /* Subjects inherit this, so one that crashes or lacks a DLL ends without a dialog box. */
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    arguments = g_win32_get_command_line();
    return arguments + 1;
}

const char *fs_program_name(void)
{
    return arguments != NULL ? arguments[0] : "floatspec";
}

char *fs_program_path(void)
{
    g_autofree wchar_t *path = g_new(wchar_t, LONGEST_PATH);
    return GetModuleFileNameW(NULL, path, LONGEST_PATH) > 0
               ? g_utf16_to_utf8(path, -1, NULL, NULL, NULL)
               : NULL;
}

bool fs_is_terminal(FILE *stream)
{
    HANDLE console = (HANDLE)_get_osfhandle(_fileno(stream));
    DWORD mode = 0;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

/* An event that this does not claim ends the program. */
static BOOL WINAPI note_interrupt(DWORD event)
{
    return event == CTRL_C_EVENT && !atomic_exchange(&interrupted, true);
}

void fs_catch_interrupt(void)
{
    static atomic_bool is_caught;
    if (!atomic_exchange(&is_caught, true)) {
        SetConsoleCtrlHandler(note_interrupt, TRUE);
    }
}

bool fs_interrupted(void)
{
    return interrupted;
}
