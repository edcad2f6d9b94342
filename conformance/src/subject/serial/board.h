/* A board that answers the protocol. Each request becomes one call in its raw REPL, with the
 * operation as source, so the board holds no table of operations. See docs/guides/boards.md. */
#ifndef FS_SUBJECT_SERIAL_BOARD_H
#define FS_SUBJECT_SERIAL_BOARD_H

#include "subject/serial/raw_repl.h"

typedef struct fs_board fs_board;

/* Waits up to `seconds` for its REPL, and gives it the adapter. */
fs_board *fs_board_open(const fs_board_options *options, double seconds, GError **error);
void fs_board_close(fs_board *board);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fs_board, fs_board_close)

/* Replaces `reply` with the answer to a request that has no id, nor the source of its route. After
 * an error, such as a reset, the board must be opened again. */
bool fs_board_answer(fs_board *board, const char *request, GString *reply, GError **error);

/* A new command line that serves the board as an adapter, and gives up on it before a handshake of
 * `seconds` would time out. NULL with an error if the device cannot be opened now. */
char **fs_board_command(const fs_board_options *options, double seconds, GError **error);

#endif
