#include "os/win32/spawn.h"

#include <string.h>

#include "os/common.h"

/* Windows 10 has this attribute, but MinGW's headers do not. */
#ifndef PROC_THREAD_ATTRIBUTE_JOB_LIST
#define PROC_THREAD_ATTRIBUTE_JOB_LIST 0x2000d
#endif

static void refuse(GError **error, const char *reason)
{
    g_set_error_literal(error, G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED, reason);
}

void fs_set_spawn_error(GError **error)
{
    const DWORD code = GetLastError();
    g_autofree char *reason = g_win32_error_message((int)code);
    refuse(error, code == ERROR_BAD_EXE_FORMAT ? "not an executable file" : g_strchomp(reason));
}

/* GLib takes the ".10" of pypy3.10 for an extension, and then adds none. */
static char *find_program(const char *name)
{
    char *path = g_find_program_in_path(name);
    static const char *const extensions[] = {".exe", ".bat", ".cmd"};
    for (size_t i = 0; path == NULL && i < G_N_ELEMENTS(extensions); i++) {
        g_autofree char *longer = g_strconcat(name, extensions[i], NULL);
        path = g_find_program_in_path(longer);
    }
    return path != NULL ? g_strdelimit(path, "/", '\\') : NULL;
}

static bool is_batch_file(const char *path)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    return g_str_has_suffix(lower, ".bat") || g_str_has_suffix(lower, ".cmd");
}

static char *join_words(const char *program, char **arguments)
{
    GString *line = g_string_new(NULL);
    fs_put_quoted_word(line, program);
    for (; *arguments != NULL; arguments++) {
        fs_put_quoted_word(g_string_append_c(line, ' '), *arguments);
    }
    return g_string_free(line, FALSE);
}

/* A batch file, such as a version manager's wrapper, is run by cmd.exe. That acts on these
 * characters even within quotes, and so might run part of an argument as a command. */
static char *batch_command_line(const char *program, char **arguments, GError **error)
{
    g_autofree char *together = g_strjoinv("", arguments);
    if (strpbrk(together, "\"%\r\n") != NULL || strchr(program, '%') != NULL) {
        refuse(error, "a batch file cannot be given \", % or a line break; name the .exe instead");
        return NULL;
    }
    wchar_t wide_directory[MAX_PATH] = L"";
    GetSystemDirectoryW(wide_directory, MAX_PATH);
    g_autofree char *directory = g_utf16_to_utf8(wide_directory, -1, NULL, NULL, NULL);
    g_autofree char *words = join_words(program, arguments);
    return g_strdup_printf("\"%s\\cmd.exe\" /d /v:off /s /c \"%s\"", directory, words);
}

static char *command_line(char **argv, GError **error)
{
    g_autofree char *program = find_program(argv[0]);
    if (program == NULL) {
        refuse(error, g_file_test(argv[0], G_FILE_TEST_IS_REGULAR)
                          ? "not an executable file; put its interpreter before it"
                          : fs_why_not_found(argv[0]));
        return NULL;
    }
    return is_batch_file(program) ? batch_command_line(program, argv + 1, error)
                                  : join_words(program, argv + 1);
}

/* Each "NAME=value" ends in a NUL, and so does the list. */
static GArray *environment_block(char *const *variables)
{
    g_auto(GStrv) environment = fs_environment_with(variables);
    GArray *block = g_array_new(TRUE, FALSE, sizeof(wchar_t));
    for (char **variable = environment; *variable != NULL; variable++) {
        g_autofree wchar_t *wide = fs_wide(*variable);
        g_array_append_vals(block, wide, (guint)wcslen(wide) + 1);
    }
    return block;
}

HANDLE fs_spawn(char **argv, char *const *variables, HANDLE streams[3], HANDLE job, GError **error)
{
    g_autofree char *line = command_line(argv, error);
    if (line == NULL) {
        return NULL;
    }
    g_autofree wchar_t *wide_line = fs_wide(line);
    g_autoptr(GArray) environment = variables != NULL ? environment_block(variables) : NULL;
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 2, 0, &size);
    g_autofree void *attributes = g_malloc(size);
    InitializeProcThreadAttributeList(attributes, 2, 0, &size);
    STARTUPINFOEXW startup = {{.cb = sizeof startup,
                               .dwFlags = STARTF_USESTDHANDLES,
                               .hStdInput = streams[0],
                               .hStdOutput = streams[1],
                               .hStdError = streams[2]},
                              attributes};
    /* In a group of its own, it does not get the user's Ctrl-C. */
    const DWORD flags =
        EXTENDED_STARTUPINFO_PRESENT | CREATE_UNICODE_ENVIRONMENT | CREATE_NEW_PROCESS_GROUP;
    PROCESS_INFORMATION started = {0};
    if (UpdateProcThreadAttribute(attributes, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, streams,
                                  3 * sizeof *streams, NULL, NULL) &&
        UpdateProcThreadAttribute(attributes, 0, PROC_THREAD_ATTRIBUTE_JOB_LIST, &job, sizeof job,
                                  NULL, NULL) &&
        CreateProcessW(NULL, wide_line, NULL, NULL, TRUE, flags,
                       environment != NULL ? environment->data : NULL, NULL, &startup.StartupInfo,
                       &started)) {
        CloseHandle(started.hThread);
    } else {
        fs_set_spawn_error(error);
    }
    DeleteProcThreadAttributeList(attributes);
    return started.hProcess;
}
