/* The inside of a heap, and what the files of the object layer share. */
#ifndef PF_OBJECT_HEAP_H
#define PF_OBJECT_HEAP_H

#include <pyfloat/float.h>

#include "value/behaviour.h"

typedef struct pf_bool_object {
    pf_sized_object header;
    uint64_t limb;
} pf_bool_object;

typedef struct pf_constants {
    pf_object none;
    pf_object not_implemented;
    pf_bool_object bools[2];
} pf_constants;

/* Their initializer, from what their headers hold besides the type. */
/* clang-format off */
#define PF_CONSTANTS(...)                                                                          \
    {                                                                                              \
        {__VA_ARGS__, .type = &pf_none_type}, {__VA_ARGS__, .type = &pf_not_implemented_type},     \
        {{{{__VA_ARGS__, .type = &pf_bool_type}, 0}, 0},                                            \
         {{{__VA_ARGS__, .type = &pf_bool_type}, 1}, 1}}                                            \
    }
/* clang-format on */

struct pf_heap {
    pf_object *free_floats; /* each links to the next through its type pointer */
    size_t free_count;
    const pf_profile *profile;
    pf_hash_width hash_width;
    pf_allocator allocator;
    pf_exception pending;
    pf_object *message;
    pf_status (*pow)(double, double, pf_power *); /* NULL for pf_pow */
    pf_warning_handler *warn;
    void *warn_context;
    pf_constants *constants;
#ifdef PF_FREE_THREADED
    intptr_t owned;   /* the objects that it made and that are not yet merged */
    pf_object *queue; /* those that other threads have handed back; they alone share this */
#else
    pf_constants own_constants;
#endif
};

/* An object of `size` bytes and `count` items more, with its header set. */
pf_object *pf_allocate(pf_heap *heap, const pf_type *type, size_t size, size_t count,
                       size_t item_size);

/* A str or bytes of this length, for the caller to fill through `text`. */
pf_object *pf_text_reserve(pf_heap *heap, const pf_type *type, size_t length, char **text);

/* To MinGW's gcc, printf means Microsoft's old one, though a C11 program gets a standard one. */
#if defined __MINGW32__ && !defined __clang__
#define PF_PRINTF gnu_printf
#else
#define PF_PRINTF printf
#endif

pf_object *pf_str_printf(pf_heap *heap, const char *format, ...)
    __attribute__((format(PF_PRINTF, 2, 3)));

/* Takes over `str` and returns it with a prefix and a suffix. Passes NULL on. */
pf_object *pf_str_enclose(pf_heap *heap, const char *prefix, pf_object *str, const char *suffix);

/* Takes over `message` and returns NULL. A NULL message leaves its MemoryError pending. */
pf_object *pf_raise_message(pf_heap *heap, pf_exception exception, pf_object *message);

#define pf_raise_printf(heap, exception, ...)                                                      \
    pf_raise_message((heap), (exception), pf_str_printf((heap), __VA_ARGS__))

#endif
