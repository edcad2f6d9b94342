/* The reference's version of each operation in the table, for the files that define them. */
#ifndef FS_EXPECT_REFERENCE_FUNCTIONS_H
#define FS_EXPECT_REFERENCE_FUNCTIONS_H

#include <glib.h>
#include <pyfloat/object.h>

/* Borrows its operands, which are a[0] to a[count - 1] with NULL for the rest. Returns a new
 * reference, or NULL with an exception pending in the heap. */
typedef pf_object *fs_reference_function(pf_heap *heap, pf_object *const *a, size_t count);

#define FS_OPERATION(name, ...) fs_reference_function fs_reference_##name;
#include "protocol/operations.def"
#undef FS_OPERATION

#define FS_REFERENCE_HEAD(function)                                                                \
    pf_object *function(pf_heap *heap, G_GNUC_UNUSED pf_object *const *a,                          \
                        G_GNUC_UNUSED size_t count)

/* The head of a definition, and a whole one. */
#define OPERATION(name) FS_REFERENCE_HEAD(fs_reference_##name)
#define DEFINE(name, result)                                                                       \
    FS_REFERENCE_HEAD(fs_reference_##name)                                                         \
    {                                                                                              \
        return (result);                                                                           \
    }

#endif
