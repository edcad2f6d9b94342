/* Allocation, release and the free list of floats. */
#include "object/heap.h"

#include <stdlib.h>

#include "object/counting.h"
#include "value/compiler.h"

#if defined(__SANITIZE_ADDRESS__)
#define UNDER_ASAN
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define UNDER_ASAN
#endif
#endif

#ifdef UNDER_ASAN
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
#endif

static void *allocate_from_system(void *context, size_t size)
{
    (void)context;
    return malloc(size);
}

static void release_to_system(void *context, void *memory)
{
    (void)context;
    free(memory);
}

pf_heap *pf_heap_new(const pf_profile *profile, pf_hash_width width, const pf_allocator *allocator)
{
    static const pf_allocator system = {allocate_from_system, release_to_system, NULL};
    allocator = allocator != NULL ? allocator : &system;
    pf_heap *heap = allocator->allocate(allocator->context, sizeof *heap);
    if (heap != NULL) {
        *heap = (pf_heap){.profile = profile, .hash_width = width, .allocator = *allocator};
        pf_open(heap);
    }
    return heap;
}

static pf_object *pop_free_float(pf_heap *heap)
{
    pf_object *object = heap->free_floats;
    ASAN_UNPOISON_MEMORY_REGION(object, sizeof(pf_float_object));
    heap->free_floats = (pf_object *)object->type;
    heap->free_count--;
    return object;
}

void pf_heap_free(pf_heap *heap)
{
    if (heap == NULL) {
        return;
    }
    pf_clear_pending(heap);
    do {
        pf_heap_merge(heap);
        while (heap->free_floats != NULL) {
            heap->allocator.release(heap->allocator.context, pop_free_float(heap));
        }
    } while (!pf_close(heap));
}

void pf_heap_set_pow(pf_heap *heap, pf_status (*function)(double, double, pf_power *))
{
    heap->pow = function;
}

const pf_profile *pf_heap_profile(const pf_heap *heap)
{
    return heap->profile;
}

size_t pf_free_list_length(const pf_heap *heap)
{
    return heap->free_count;
}

pf_object *pf_allocate(pf_heap *heap, const pf_type *type, size_t size, size_t count,
                       size_t item_size)
{
    pf_heap_merge(heap);
    pf_object *object = NULL;
    if (count <= (PTRDIFF_MAX - size) / item_size) {
        object = heap->allocator.allocate(heap->allocator.context, size + count * item_size);
    }
    if (object == NULL) {
        pf_clear_pending(heap);
        heap->pending = PF_MEMORY_ERROR;
        return NULL;
    }
    *object = pf_header(heap, type);
    return object;
}

static pf_object *allocate_float(pf_heap *heap, const pf_type *type, double value)
{
    pf_object *object = pf_allocate(heap, type, sizeof(pf_float_object), 0, 1);
    if (object != NULL) {
        ((pf_float_object *)object)->value = value;
    }
    return object;
}

pf_object *pf_float_new(pf_heap *heap, double value)
{
    if (PF_UNLIKELY(heap->free_floats == NULL)) {
        return allocate_float(heap, &pf_float_type, value);
    }
    pf_object *object = pop_free_float(heap);
    *(pf_float_object *)object = (pf_float_object){pf_header(heap, &pf_float_type), value};
    return object;
}

pf_object *pf_float_subtype_new(pf_heap *heap, const pf_type *type, double value)
{
    return type == &pf_float_type ? pf_float_new(heap, value) : allocate_float(heap, type, value);
}

/* Dead tuples wait in a list through their type pointers, so that nesting takes no stack. */
static void destroy_tuple(pf_heap *heap, pf_object *tuple)
{
    tuple->type = NULL;
    while (tuple != NULL) {
        pf_object *waiting = (pf_object *)tuple->type;
        size_t count = 0;
        pf_object *const *items = pf_tuple_items(tuple, &count);
        for (size_t i = 0; i < count; i++) {
            if (!pf_drop(heap, items[i])) {
                continue;
            }
            if (pf_is_exactly(items[i], &pf_tuple_type)) {
                items[i]->type = (const pf_type *)waiting;
                waiting = items[i];
            } else {
                pf_dispose(heap, items[i]);
            }
        }
        heap->allocator.release(heap->allocator.context, tuple);
        tuple = waiting;
    }
}

PF_NOINLINE void destroy(pf_heap *heap, pf_object *object)
{
    if (pf_is_exactly(object, &pf_tuple_type)) {
        destroy_tuple(heap, object);
    } else {
        heap->allocator.release(heap->allocator.context, object);
    }
}

void pf_dispose(pf_heap *heap, pf_object *object)
{
    if (PF_LIKELY(object->type == &pf_float_type && heap->free_count < PF_FREE_LIST_LIMIT)) {
        object->type = (const pf_type *)heap->free_floats;
        heap->free_floats = object;
        heap->free_count++;
        /* All but the link: LeakSanitizer does not follow a poisoned pointer. */
        ASAN_POISON_MEMORY_REGION(object, offsetof(pf_object, type));
        ASAN_POISON_MEMORY_REGION(&((pf_float_object *)object)->value, sizeof(double));
    } else {
        destroy(heap, object);
    }
}

void pf_release(pf_heap *heap, pf_object *object)
{
    if (object != NULL && pf_drop(heap, object)) {
        pf_dispose(heap, object);
    }
}
