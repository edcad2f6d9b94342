/* Between the protocol's values and libpyfloat's objects. */
#ifndef FS_EXPECT_REFERENCE_OPERAND_H
#define FS_EXPECT_REFERENCE_OPERAND_H

#include <pyfloat/float.h>

#include "protocol/value.h"

/* A new reference. An o: value gets a class of its own, which lives in `arena`. */
pf_object *fs_object_of(pf_heap *heap, fs_arena *arena, const fs_value *value);

/* Appends an object as a reply holds it: one token, or the items of a tuple. */
void fs_put_object(GString *line, const pf_object *object);

/* The plain subclasses named Sub. */
const pf_type *fs_plain_subtype(const pf_type *base);

#endif
