/* The reference's version of each operation in the table, for the files that define them. */
#ifndef FS_EXPECT_REFERENCE_FUNCTIONS_H
#define FS_EXPECT_REFERENCE_FUNCTIONS_H

#include <glib.h>
#include <pyfloat/float.h>
#include <pyfloat/profile.h>
#include <string.h>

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

static inline int fs_minor_of(const pf_heap *heap)
{
    return pf_profile_minor(pf_heap_profile(heap));
}

pf_object *fs_new_int(pf_heap *heap, int64_t n);

/* Takes over the items, which may be NULL if an exception is pending. */
pf_object *fs_tuple_of(pf_heap *heap, pf_object *const *items, size_t count);

/* Makes the answer `unsupported`, and returns NULL. */
pf_object *fs_left_open(pf_heap *heap);

/* The nearest single, or an infinity past the largest, as a cast in C gives on IEEE machines. */
double fs_cast_to_single(double x);

/* The fields of sys.float_info, in their order. */
enum { FS_FLOAT_INFO_COUNT = 11 };
extern const char *const fs_float_info_names[FS_FLOAT_INFO_COUNT];
pf_object *fs_float_info_field(pf_heap *heap, size_t index);

#endif
