/* floatspec serve: the reference or a board as an adapter, on standard input and output. */
#include "check/serve.h"
#include "cli/command.h"
#include "cli/options.h"

int fs_command_serve(char **arguments, GError **error)
{
    g_autofree char *pitfall = NULL;
    int hash_bits = 61;
    int wait = 30;
    const GOptionEntry own[] = {{"pitfall", 0, 0, G_OPTION_ARG_FILENAME, &pitfall,
                                 "Make this mistake on purpose; see floatspec list pitfalls",
                                 "NAME"},
                                {"hash-bits", 0, 0, G_OPTION_ARG_INT, &hash_bits,
                                 "The hash width: 61 (the default) or 31", "N"},
                                {"wait", 0, 0, G_OPTION_ARG_INT, &wait,
                                 "How long to wait for the board's REPL (default 30)", "SECONDS"},
                                {0}};
    const fs_usage usage = {
        .parameters = "",
        .summary = "Acts as an adapter, on standard input and output. The answers come from\n"
                   "floatspec's own implementation of float, or with --serial from a board.",
        .examples = "  echo '1 repr f:3fb999999999999a' | floatspec serve\n"
                    "  floatspec run -- floatspec serve --profile 3.8\n",
        .shared = FS_OPTIONS_PROFILE | FS_OPTIONS_BOARD,
        .own = own,
    };
    g_auto(fs_options) options = {0};
    if (!fs_options_parse(&options, &usage, arguments, error)) {
        return FS_EXIT_UNCHECKED;
    }
    if (options.board.device != NULL) {
        return fs_serve_board(&options.board, wait, error) ? FS_EXIT_OK : FS_EXIT_UNCHECKED;
    }
    if (hash_bits != 61 && hash_bits != 31) {
        fs_fail(error, "--hash-bits takes 61 or 31");
        return FS_EXIT_UNCHECKED;
    }
    if (pitfall != NULL && fs_pitfall_find(pitfall) == NULL) {
        fs_fail(error, "there is no pitfall '%s'; floatspec list pitfalls names them", pitfall);
        return FS_EXIT_UNCHECKED;
    }
    return fs_serve(options.settings.subject.profile, hash_bits,
                    pitfall != NULL ? fs_pitfall_find(pitfall) : NULL, error)
               ? FS_EXIT_OK
               : FS_EXIT_UNCHECKED;
}
