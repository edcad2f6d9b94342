/* The raw REPL of MicroPython and CircuitPython, on a serial port.
 *
 * Ctrl-A enters it. It then takes source up to a Ctrl-D, says "OK", runs the source, and sends what
 * that printed and then any traceback, each with a Ctrl-D after it, and then the prompt ">". */
#ifndef FS_SUBJECT_SERIAL_RAW_REPL_H
#define FS_SUBJECT_SERIAL_RAW_REPL_H

#include "base/error.h"

enum { FS_USUAL_BAUD = 115200 };

typedef struct fs_board_options {
    char *device; /* NULL unless the subject is a board */
    int baud;
    char *reset_command; /* for a board that has stopped answering; or NULL */
} fs_board_options;

typedef struct fs_repl fs_repl;

/* Stops what the board is running and enters the raw REPL. It keeps trying for `seconds`, since a
 * board on USB is gone for a while after a reset. */
fs_repl *fs_repl_open(const fs_board_options *options, double seconds, GError **error);

/* Returns the board to its ordinary REPL. */
void fs_repl_close(fs_repl *repl);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fs_repl, fs_repl_close)

/* Empties the board's heap. In the raw REPL, that does not start its main.py. */
bool fs_repl_soft_reset(fs_repl *repl, GError **error);

/* Runs source that has no control character but LF, for as long as it takes, and replaces the two
 * texts. An error if the board resets or goes away. */
bool fs_repl_run(fs_repl *repl, const char *source, GString *printed, GString *traceback,
                 GError **error);

#endif
