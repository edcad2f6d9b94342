/* The subcommands. Each takes the arguments from its own name on and returns the exit status. One
 * that sets `error` returns FS_EXIT_UNCHECKED, and main prints the message. */
#ifndef FS_CLI_COMMAND_H
#define FS_CLI_COMMAND_H

#include "base/error.h"

typedef int fs_command(char **arguments, GError **error);

fs_command fs_command_run, fs_command_sweep, fs_command_fuzz, fs_command_eval, fs_command_serve,
    fs_command_list, fs_command_explain, fs_command_record, fs_command_export, fs_command_merge,
    fs_command_matrix, fs_command_unpack;

#endif
