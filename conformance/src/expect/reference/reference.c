#include "expect/reference/reference.h"

#include <math.h>

#include "expect/reference/functions.h"
#include "expect/reference/operand.h"
#include "expect/reference/program.h"
#include "expect/reference/stdlib_operations.h"
#include "expect/reference/subject_limits.h"
#include "protocol/route.h"
#include "stdlib/rounded.h"

/* In the order of fs_operations, whose later rows are the standard library's. */
static fs_reference_function *const functions[] = {
#define FS_OPERATION(name, ...) fs_reference_##name,
#include "protocol/operations.def"
#undef FS_OPERATION
};

struct fs_reference {
    pf_heap *heap;
    fs_arena *classes;
    int hash_bits;
    fs_hash_info declared;
    fs_widths widths;
};

fs_reference *fs_reference_new(const pf_profile *profile, int hash_bits)
{
    fs_reference *reference = g_new(fs_reference, 1);
    *reference =
        (fs_reference){pf_heap_new(profile, hash_bits == 31 ? PF_HASH_31 : PF_HASH_61, NULL),
                       fs_arena_new(), .hash_bits = hash_bits};
    pf_heap_set_pow(reference->heap, pfs_rounded_pow);
    return reference;
}

void fs_reference_free(fs_reference *reference)
{
    pf_heap_free(reference->heap);
    fs_arena_free(reference->classes);
    g_free(reference);
    pfs_free_constants();
}

void fs_reference_declare_hash(fs_reference *reference, fs_hash_info declared)
{
    reference->declared = declared;
}

void fs_reference_narrow(fs_reference *reference, fs_widths widths)
{
    reference->widths = widths;
}

fs_widths fs_reference_widths(const fs_reference *reference)
{
    return reference->widths;
}

const pf_profile *fs_reference_profile(const fs_reference *reference)
{
    return pf_heap_profile(reference->heap);
}

int fs_reference_hash_bits(const fs_reference *reference)
{
    return reference->hash_bits;
}

static void put_exception(GString *reply, pf_heap *heap)
{
    if (pf_pending(heap) == PF_LIMIT_ERROR || pf_pending(heap) == PF_MEMORY_ERROR) {
        fs_put_word(reply, "unsupported");
    } else {
        fs_put_raise(reply, pf_exception_name(pf_pending(heap)), NULL);
        fs_put_object(reply, pf_pending_message(heap));
    }
    pf_clear_pending(heap);
}

/* A container finds one NaN object equal to itself, so here the route changes the answer. */
static bool depends_on_identity(const fs_request *request)
{
    return fs_route_repeats_operand(request->route) && isnan(request->operands[0].real) &&
           strcmp(request->operation->area, "containers") == 0;
}

void fs_reference_wide_answer(fs_reference *reference, const fs_request *request, GString *reply)
{
    pf_heap *heap = reference->heap;
    if (fs_since(request->operation, request->route) > pf_profile_minor(pf_heap_profile(heap)) ||
        depends_on_identity(request)) {
        fs_put_word(reply, "unsupported");
        return;
    }
    if (request->operation->flags & FS_PROGRAM) {
        fs_program_answer(reference, request, reply, NULL);
        return;
    }
    if (fs_declared_hash_answer(reference->declared, request, reply)) {
        return;
    }
    const size_t row = (size_t)(request->operation - fs_operations);
    if (row >= G_N_ELEMENTS(functions)) {
        fs_stdlib_answer(pf_heap_profile(heap), row - G_N_ELEMENTS(functions), request,
                         reference->classes, reply);
        fs_arena_reset(reference->classes);
        return;
    }
    pf_object *operands[FS_MAX_OPERANDS] = {NULL};
    for (size_t i = 0; i < request->count; i++) {
        operands[i] = fs_object_of(heap, reference->classes, &request->operands[i]);
    }
    pf_object *result =
        pf_pending(heap) == PF_NO_EXCEPTION ? functions[row](heap, operands, request->count) : NULL;
    if (result != NULL) {
        fs_put_word(reply, "ok");
        fs_put_object(reply, result);
    } else {
        put_exception(reply, heap);
    }
    pf_release(heap, result);
    for (size_t i = 0; i < request->count; i++) {
        pf_release(heap, operands[i]);
    }
    fs_arena_reset(reference->classes);
}

void fs_reference_answer(fs_reference *reference, const fs_request *request, GString *reply)
{
    if (!fs_is_narrow(reference->widths)) {
        fs_reference_wide_answer(reference, request, reply);
        return;
    }
    g_autoptr(GString) wide = g_string_new(NULL);
    fs_reference_wide_answer(reference, request, wide);
    fs_narrow_answer(reference, request, wide->str, reply);
}
