/* The command that makes a baseline accept a run. */
#ifndef FS_CLI_UPDATE_HINT_H
#define FS_CLI_UPDATE_HINT_H

/* The shell command for `arguments`, which start with the subcommand, with --update-baseline. It
 * covers every shard and overwrites no report. An `edition` other than 0 is named too. The caller
 * frees it. */
char *fs_mend_command(char *const *arguments, int edition);

#endif
