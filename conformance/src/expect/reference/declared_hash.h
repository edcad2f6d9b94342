/* The hash of a number under a subject's own sys.hash_info, as "Hashing of numeric types" in
 * Python's library reference defines it. */
#ifndef FS_EXPECT_REFERENCE_DECLARED_HASH_H
#define FS_EXPECT_REFERENCE_DECLARED_HASH_H

#include "protocol/operation.h"

typedef struct fs_hash_info {
    uint64_t modulus; /* 0 if nothing is declared */
    int64_t inf;
} fs_hash_info;

/* Appends the reply and returns true, if there is a modulus and the request hashes only floats,
 * ints and bools, none of them a NaN. */
bool fs_declared_hash_answer(fs_hash_info declared, const fs_request *request, GString *reply);

#endif
