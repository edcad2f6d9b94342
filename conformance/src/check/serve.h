/* The reference as an adapter, on standard input and output. */
#ifndef FS_CHECK_SERVE_H
#define FS_CHECK_SERVE_H

#include "base/error.h"
#include "diagnose/pitfalls/pitfall.h"

/* Answers until the end of input, with the bug of `pitfall` unless that is NULL. */
bool fs_serve(const pf_profile *profile, int hash_bits, const fs_pitfall *pitfall, GError **error);

#endif
