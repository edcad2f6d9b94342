/* The object model: reference-counted objects, types with slots, and the operations that dispatch
 * through them as Python's do.
 *
 * All state lives in a heap, which one thread uses at a time; an object belongs to the heap that
 * made it. A function borrows the objects that it is given. One that returns an object returns a
 * new reference, or NULL with an exception pending in the heap; one that returns bool returns false
 * in the same case. A failed allocation is a pending PF_MEMORY_ERROR.
 *
 * In the free-threaded build, which defines PF_FREE_THREADED, a heap stands for the thread that
 * made it, and only that thread uses it or frees it. Objects may pass between threads, each of
 * which calls with its own heap, and may outlive the heap that made them. Such heaps must have one
 * allocator, which any thread can call. */
#ifndef PYFLOAT_OBJECT_H
#define PYFLOAT_OBJECT_H

#include <pyfloat/number.h>

PF_BEGIN_DECLS

typedef struct pf_heap pf_heap;
typedef struct pf_type pf_type;

#ifdef PF_FREE_THREADED
/* A program compiled for one header cannot be linked to a library with the other. */
#define pf_heap_new pf_heap_new_free_threaded

/* All but the type is the library's own. */
typedef struct pf_object {
    void *owner;
    uint16_t flags;
    uint8_t mutex;
    int32_t local;
    intptr_t shared;
    const pf_type *type;
} pf_object;
#else
typedef struct pf_object {
    intptr_t references;
    const pf_type *type;
} pf_object;
#endif

/* The header of ints, text and tuples, whose items follow it. */
typedef struct pf_sized_object {
    pf_object header;
    intptr_t size; /* limbs, bytes or items; negative for a negative int */
} pf_sized_object;

/* Heaps */

typedef struct pf_allocator {
    void *(*allocate)(void *context, size_t size); /* NULL on failure */
    void (*release)(void *context, void *memory);
    void *context;
} pf_allocator;

/* A NULL allocator means malloc and free. NULL if memory is short. */
PF_API pf_heap *pf_heap_new(const pf_profile *profile, pf_hash_width width,
                            const pf_allocator *allocator);

/* Release every object first, but for those that other threads hold. `heap` may be NULL. */
PF_API void pf_heap_free(pf_heap *heap);

PF_API const pf_profile *pf_heap_profile(const pf_heap *heap);

/* From now on the heap's floats compute x ** y with this function in place of pf_pow, for a
 * program that has a better pow than the C library's. */
PF_API void pf_heap_set_pow(pf_heap *heap, pf_status (*function)(double, double, pf_power *));

/* Exceptions and warnings */

typedef enum pf_exception {
    PF_NO_EXCEPTION,
    PF_TYPE_ERROR,
    PF_VALUE_ERROR,
    PF_OVERFLOW_ERROR,
    PF_ZERO_DIVISION_ERROR,
    PF_UNICODE_ENCODE_ERROR,
    PF_STRUCT_ERROR,
    PF_RUNTIME_ERROR,
    PF_MEMORY_ERROR,
    PF_LIMIT_ERROR /* past a limit of this library, or outside float: Python would go on */
} pf_exception;

/* Such as "TypeError" or "struct.error". */
PF_API const char *pf_exception_name(pf_exception exception);

/* Makes an exception pending, in place of any other, and returns NULL. */
PF_API pf_object *pf_raise(pf_heap *heap, pf_exception exception, const char *message);

/* The pending exception, and its message: a borrowed str, or NULL if it has none. */
PF_API pf_exception pf_pending(const pf_heap *heap);
PF_API pf_object *pf_pending_message(const pf_heap *heap);
PF_API void pf_clear_pending(pf_heap *heap);

/* Gets the text of each DeprecationWarning, as a borrowed str. Without one, they are ignored. */
typedef void pf_warning_handler(void *context, pf_object *message);
PF_API void pf_on_warning(pf_heap *heap, pf_warning_handler *handler, void *context);

/* Types */

typedef enum pf_operator {
    PF_ADD,
    PF_SUBTRACT,
    PF_MULTIPLY,
    PF_TRUE_DIVIDE,
    PF_FLOOR_DIVIDE,
    PF_REMAINDER,
    PF_DIVMOD,
    PF_POWER,
    PF_OPERATOR_COUNT
} pf_operator;

typedef enum pf_unary_method {
    PF_NEGATIVE,
    PF_POSITIVE,
    PF_ABSOLUTE,
    PF_TRUTH, /* __bool__ */
    PF_AS_INT,
    PF_AS_FLOAT,
    PF_AS_INDEX,
    PF_UNARY_METHOD_COUNT
} pf_unary_method;

/* A binary or compare slot returns pf_not_implemented to pass the turn to the other operand. */
typedef pf_object *pf_unary_slot(pf_heap *heap, pf_object *self);
typedef pf_object *pf_binary_slot(pf_heap *heap, pf_operator op, pf_object *self, pf_object *other);
typedef pf_object *pf_compare_slot(pf_heap *heap, pf_comparison comparison, pf_object *self,
                                   pf_object *other);
typedef bool pf_hash_slot(pf_heap *heap, pf_object *self, int64_t *hash);

typedef struct pf_number_methods {
    pf_binary_slot *forward[PF_OPERATOR_COUNT];   /* __add__ ... */
    pf_binary_slot *reflected[PF_OPERATOR_COUNT]; /* __radd__ ... */
    pf_unary_slot *unary[PF_UNARY_METHOD_COUNT];
} pf_number_methods;

/* Any slot may be NULL. */
struct pf_type {
    const char *name;
    const pf_type *base; /* NULL for object */
    pf_unary_slot *repr;
    pf_hash_slot *hash;
    pf_compare_slot *compare;
    pf_number_methods number;
    void *context;      /* for the slots of a subtype */
    void *reserved[16]; /* NULL; room for later slots */
};

PF_API extern const pf_type pf_object_type, pf_none_type, pf_not_implemented_type, pf_float_type,
    pf_int_type, pf_bool_type, pf_complex_type, pf_str_type, pf_bytes_type, pf_bytearray_type,
    pf_memoryview_type, pf_tuple_type;

/* A subtype with the slots of `base`, which is object, float, int, str, bytes or a subtype of one.
 * Set slots in it to override them. It and its name must outlive its instances. */
PF_API pf_type pf_subtype(const pf_type *base, const char *name);

PF_API bool pf_is_instance(const pf_object *object, const pf_type *type);

static inline bool pf_is_exactly(const pf_object *object, const pf_type *type)
{
    return object->type == type;
}

/* Objects */

/* pf_reference_count is for checks, while no other thread uses the object.
 *
 * An object that another thread was the last to release may wait for the heap that made it.
 * pf_heap_merge destroys those, as every allocation and pf_heap_free do; an idle thread may call
 * it.
 *
 * pf_lock takes an object's mutex, which is not recursive. The library's own objects never change
 * and it takes none: this is for what a program keeps beside them. */
#ifdef PF_FREE_THREADED
PF_API pf_object *pf_retain(pf_object *object);
PF_API intptr_t pf_reference_count(const pf_object *object);
PF_API void pf_heap_merge(pf_heap *heap);
PF_API void pf_lock(pf_object *object);
PF_API void pf_unlock(pf_object *object);
#else
static inline pf_object *pf_retain(pf_object *object)
{
    object->references++;
    return object;
}

static inline intptr_t pf_reference_count(const pf_object *object)
{
    return object->references;
}

static inline void pf_heap_merge(pf_heap *heap)
{
    (void)heap;
}
#endif

/* `object` may be NULL. */
PF_API void pf_release(pf_heap *heap, pf_object *object);

/* These never fail. */
PF_API pf_object *pf_none(pf_heap *heap);
PF_API pf_object *pf_not_implemented(pf_heap *heap);
PF_API pf_object *pf_bool(pf_heap *heap, bool truth);

/* `type` is the builtin type or a subtype; for text, also bytes, bytearray or memoryview. The ints
 * and text here are operands and results of float, and have only the methods that float needs. */
PF_API pf_object *pf_object_new(pf_heap *heap, const pf_type *type);
PF_API pf_object *pf_int_new(pf_heap *heap, const pf_type *type, pf_int value);
PF_API pf_object *pf_text_new(pf_heap *heap, const pf_type *type, const char *text, size_t length);
PF_API pf_object *pf_complex_new(pf_heap *heap, double real, double imag);
PF_API pf_object *pf_tuple_new(pf_heap *heap, pf_object *const *items, size_t count);

/* Views of an instance of the right type, valid while it lives. Text is followed by a NUL. */
PF_API pf_int pf_int_value(const pf_object *object);
PF_API const char *pf_text_value(const pf_object *object, size_t *length);
PF_API void pf_complex_value(const pf_object *object, double *real, double *imag);
PF_API pf_object *const *pf_tuple_items(const pf_object *object, size_t *count);

/* Operations */

/* a < b and so on; a + b and so on; pow(a, b, modulus). Where the answer is up to a method that
 * is left out here, as for 1 == 1, 1.0 + 1j or '%f' % 1.0, it is a PF_LIMIT_ERROR. */
PF_API pf_object *pf_object_compare(pf_heap *heap, pf_comparison comparison, pf_object *a,
                                    pf_object *b);
PF_API pf_object *pf_object_binary(pf_heap *heap, pf_operator op, pf_object *a, pf_object *b);
PF_API pf_object *pf_object_power(pf_heap *heap, pf_object *a, pf_object *b, pf_object *modulus);

/* Each calls a slot. Without one, it is a PF_LIMIT_ERROR. A repr that is no str is a TypeError. */
PF_API pf_object *pf_object_unary(pf_heap *heap, pf_unary_method method, pf_object *object);
PF_API pf_object *pf_object_repr(pf_heap *heap, pf_object *object);
PF_API bool pf_object_hash(pf_heap *heap, pf_object *object, int64_t *hash);

PF_END_DECLS

#endif
