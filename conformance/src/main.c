#include <stdio.h>

#include "base/error.h"
#include "cli/command.h"
#include "os/program.h"

static const struct {
    const char *name;
    fs_command *run;
    const char *summary;
} commands[] = {
    {"run", fs_command_run, "check an implementation on the recorded test cases"},
    {"sweep", fs_command_sweep, "check an implementation on random cases"},
    {"fuzz", fs_command_fuzz, "fuzz an implementation that was built with AFL++"},
    {"eval", fs_command_eval, "try one expression on an implementation and on CPython"},
    {"explain", fs_command_explain, "print the rule or the cause that a report names"},
    {"list", fs_command_list, "list the test cases, or the names that options accept"},
    {"record", fs_command_record, "make your own test cases, with answers from CPython"},
    {"export", fs_command_export, "write the test cases as a Python program or as data"},
    {"serve", fs_command_serve, "act as an implementation, to show what an adapter should answer"},
    {"merge", fs_command_merge, "join JSON reports, or convert one to another format"},
    {"matrix", fs_command_matrix, "compare several implementations in one table"},
    {"unpack", fs_command_unpack, "write out the manual, the adapters or other included files"},
};

static void print_help(FILE *stream)
{
    fputs("Usage: floatspec COMMAND [OPTION...]\n\n"
          "Tests whether an implementation of Python's float gives CPython's answers.\n\n"
          "Commands:\n",
          stream);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        fprintf(stream, "  %-9s%s\n", commands[i].name, commands[i].summary);
    }
    fputs("\nExamples:\n"
          "  floatspec run --python pypy3\n"
          "  floatspec eval '2.0**53 == 2**53 + 1' --python micropython\n"
          "  floatspec run --help\n"
          "  floatspec unpack docs\n"
          "  floatspec --version\n\n"
          "The exit status is 0 if no case fails, 1 if some case fails, and 2 if floatspec\n"
          "could not finish the check.\n",
          stream);
}

static int dispatch(char **arguments, GError **error)
{
    const char *name = arguments[0];
    if (name == NULL) {
        print_help(stderr);
        return FS_EXIT_UNCHECKED;
    }
    char *topic[] = {arguments[1], "--help", NULL};
    if (strcmp(name, "help") == 0 && topic[0] != NULL) {
        arguments = topic;
        name = topic[0];
    }
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_help(stdout);
        return FS_EXIT_OK;
    }
    if (strcmp(name, "--version") == 0) {
        puts("floatspec " FLOATSPEC_VERSION);
        return FS_EXIT_OK;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (strcmp(name, commands[i].name) == 0) {
            return commands[i].run(arguments, error);
        }
    }
    fs_fail(error, "unknown command '%s'; floatspec --help lists them", name);
    return FS_EXIT_UNCHECKED;
}

/* A message may quote a path or an argument, which must not steer the terminal. */
static void put_notice(const char *message)
{
    g_autofree char *text = g_utf8_make_valid(message, -1);
    for (const char *at = text; *at != '\0'; at = g_utf8_next_char(at)) {
        const gunichar code = g_utf8_get_char(at);
        if (code != '\n' && g_unichar_iscntrl(code)) {
            fprintf(stderr, "\\x%02x", code);
        } else {
            fwrite(at, 1, (size_t)(g_utf8_next_char(at) - at), stderr);
        }
    }
}

static void put_output(const char *text)
{
    fputs(text, stdout);
}

int main(int argc, char **argv)
{
    (void)argc;
    char **arguments = fs_start_program(argv);
    /* In the C locale, which we never leave, GLib's own would print '?' for all but ASCII. */
    g_set_print_handler(put_output);
    g_set_printerr_handler(put_notice);

    g_autoptr(GError) error = NULL;
    const int status = dispatch(arguments, &error);
    if (error == NULL && (fflush(stdout) != 0 || ferror(stdout))) {
        fs_fail(&error, "cannot write to standard output");
    }
    if (error != NULL) {
        g_printerr("floatspec: %s\n", error->message);
        return FS_EXIT_UNCHECKED;
    }
    return status;
}
