/* This program as the system sees it: its start, its path, its terminal and its signals. */
#ifndef FS_OS_PROGRAM_H
#define FS_OS_PROGRAM_H

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

/* Called first in main. Makes the standard streams binary and safe to use, and makes a closed pipe
 * an error instead of a signal. Returns the arguments, in UTF-8 on Windows; they are never freed.
 */
char **fs_start_program(char **argv);

/* The word by which the user started this program. */
const char *fs_program_name(void);

/* The absolute path of this program's file, or NULL if it is not known. The caller frees it. */
char *fs_program_path(void);

/* Whether the stream is a terminal that understands ANSI escape sequences. */
bool fs_is_terminal(FILE *stream);

/* The number of processors that this program may use. */
unsigned fs_processor_count(void);

/* Makes the next Ctrl-C (or SIGTERM) a request to wind up: subjects stop being asked, and the
 * command can still report. A second one ends the program. */
void fs_catch_interrupt(void);
bool fs_interrupted(void);

#endif
