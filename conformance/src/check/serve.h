/* The reference or a board as an adapter, on standard input and output. */
#ifndef FS_CHECK_SERVE_H
#define FS_CHECK_SERVE_H

#include "base/error.h"
#include "diagnose/pitfalls/pitfall.h"
#include "subject/serial/board.h"

/* Answers until the end of input, with the bug of `pitfall` unless that is NULL. */
bool fs_serve(const pf_profile *profile, int hash_bits, const fs_pitfall *pitfall, GError **error);

/* Answers until the end of input, or until the board is lost. It waits `seconds` for the REPL. */
bool fs_serve_board(const fs_board_options *options, double seconds, GError **error);

#endif
