/* The opening of a conversation, and what a subject says of itself in it.
 *
 *   > 0 hello s:protocol=1
 *   < 0 ok s:protocol=1 s:name=CPython\20;3.11.2 s:python=3.11 s:hash=61 s:nan=bits s:flush=batch
 *
 * Every field is optional, unknown ones are ignored, and `unsupported` means all the defaults.
 * Two more requests are outside the operation table, and either may be `unsupported`:
 *   echo VALUE         gives the value back; calibration sends edge values of every kind but o:
 *   evaluate s:SOURCE  evaluates a Python expression, with math and struct in scope, and replies
 *                      as an operation would; it confirms a reproducer before a report shows it */
#ifndef FS_SUBJECT_HANDSHAKE_H
#define FS_SUBJECT_HANDSHAKE_H

#include "expect/judge.h"

#define FS_HELLO "hello s:protocol=1"

typedef struct fs_identity {
    char name[120];         /* name=, made printable; by default the program's name */
    int python_minor;       /* python=3.N; by default -1, no claim */
    int hash_bits;          /* hash=61 (the default), 31 or own, which is 0 here */
    fs_hash_info hash_info; /* hash_modulus= and hash_inf=, in decimal; by default 0 and 314159 */
    bool keeps_nan_bits;    /* nan=bits (the default) or lost */
    fs_widths widths;       /* float=64 (the default), 32 or 30, with last_bits=; int=N */
    bool flushes_each;      /* flush=each, if no reply is ever held back, or batch (the default) */
    bool reads_blocks;      /* input=blocks, or lines (the default) */
    bool is_c_api;          /* api=c */
    bool has_javascript;    /* api=javascript */
    fs_features lacking;    /* those not in features=NAME,NAME; by default all */
} fs_identity;

/* Reads the reply to FS_HELLO. */
bool fs_identity_parse(const char *reply, const char *default_name, fs_identity *identity,
                       GError **error);

/* What the reference says of itself. */
fs_identity fs_reference_identity(const pf_profile *profile);

/* Appends the reply to FS_HELLO. */
void fs_put_identity(GString *reply, const fs_identity *identity);

/* The profile of the claimed version, or the nearest; without a claim, the newest. */
const pf_profile *fs_identity_profile(const fs_identity *identity);

/* What this subject is held to under `profile`. That takes in the sys.hash_info that it declares,
 * where that is not CPython's. */
fs_standard fs_identity_standard(const fs_identity *identity, const pf_profile *profile,
                                 fs_level level);

#endif
