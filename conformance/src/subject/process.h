/* A child process that is written to and read from in lines. No call blocks past
 * its time limit or raises SIGPIPE, whatever the child does, and signals do not disturb one. */
#ifndef FS_SUBJECT_PROCESS_H
#define FS_SUBJECT_PROCESS_H

#include "base/files.h"
#include "protocol/message.h"

typedef struct fs_process fs_process;

typedef enum fs_heard {
    FS_HEARD_LINE,
    FS_HEARD_END,     /* it ended, or closed its standard output */
    FS_HEARD_FLOOD,   /* a line past FS_MAX_LINE */
    FS_HEARD_NOTHING, /* in the time allowed */
    FS_HEARD_INTERRUPT
} fs_heard;

/* Looks for argv[0] on PATH. */
fs_process *fs_process_start(char **argv, GError **error);

/* The same, with `variables` added to its environment: NULL, or "NAME=value" up to a NULL. */
fs_process *fs_process_start_with(char **argv, char *const *variables, GError **error);

/* Kills the process and all that it started, and waits until they are gone. */
void fs_process_free(fs_process *process);

/* Closes its standard input and gives it time to exit by itself. False if it ends by a signal or
 * with any status but 0. */
bool fs_process_dismiss(fs_process *process, double seconds);

/* What is yet to be written to its standard input. The caller may append to it. */
GString *fs_process_input(fs_process *process);

/* Writes as much of that as the pipe will take now. */
void fs_process_flush(fs_process *process);

/* Goes on writing while it waits for the next line, which comes without its LF or CRLF and is valid
 * until the next call. With any other result, `line` is the part of one that has come. */
fs_heard fs_process_read_line(fs_process *process, double seconds, fs_text *line);

/* After FS_HEARD_END, appends a phrase such as "exited with status 3". */
void fs_process_put_ending(const fs_process *process, GString *text);

/* The last lines of its standard error and any panic's message, printable; perhaps empty. The
 * caller frees it. */
char *fs_process_last_words(fs_process *process);

#endif
