#include "expect/reference/subject_limits.h"

#include <math.h>

#include "expect/reference/float32_rules.h"
#include "expect/reference/program.h"

static size_t bit_length(pf_int n)
{
    return n.count == 0 ? 0 : 64 * n.count - (size_t)__builtin_clzll(n.limbs[n.count - 1]);
}

bool fs_int_fits(pf_int n, int bits)
{
    return bits == 0 || bit_length(n) < (size_t)bits;
}

bool fs_every_leaf(const fs_value *value, fs_leaf_test *holds, int parameter)
{
    bool all = true;
    switch (value->kind) {
    case FS_LIST:
        for (size_t i = 0; i < value->list.count; i++) {
            all &= holds(&value->list.items[i], parameter);
        }
        return all;
    case FS_OBJECT:
        for (size_t i = 0; i < value->object->method_count; i++) {
            all &= fs_every_leaf(&value->object->methods[i].result, holds, parameter);
        }
        return all && holds(&value->object->base, parameter);
    case FS_COMPLEX:
        return holds(&(fs_value){FS_FLOAT, .real = value->real}, parameter) &&
               holds(&(fs_value){FS_FLOAT, .real = value->imag}, parameter);
    default:
        return holds(value, parameter);
    }
}

static bool fits(const fs_value *leaf, int bits)
{
    return leaf->kind != FS_INT || fs_int_fits(leaf->integer, bits);
}

/* At least the length of any sum or product of the request's ints. */
static size_t joint_length(const fs_request *request)
{
    size_t length = 0;
    for (const fs_value *at = request->operands; at < request->operands + request->count; at++) {
        length += bit_length(at->integer);
        for (size_t i = 0; i < at->list.count; i++) {
            length += bit_length(at->list.items[i].integer);
        }
    }
    return length;
}

/* Some operations make an int on the way to a result that is none. */
static bool has_wide_step(const fs_request *request, int bits)
{
    const fs_operation *operation = request->operation;
    const fs_value *last = &request->operands[request->count - 1];
    if (operation->policy == FS_MATCH_TEMPLATE) {
        return strpbrk(request->operands[0].text.bytes, "diu") != NULL && isfinite(last->real) &&
               fabs(last->real) >= ldexp(1, bits - 1);
    }
    if (strcmp(operation->area, "sums") == 0) {
        return joint_length(request) >= (size_t)bits;
    }
    return strstr(operation->name, "fraction") != NULL ||
           strstr(operation->name, "decimal") != NULL ||
           (strcmp(operation->name, "loads") == 0 &&
            g_regex_match_simple("(^|[^0-9.])[0-9]{10,}($|[^0-9.eE])", last->text.bytes, 0, 0));
}

static bool ints_fit(const fs_request *request, const fs_reply *reply, int bits)
{
    bool all = bits == 0 || request->count == 0 || !has_wide_step(request, bits);
    for (size_t i = 0; i < request->count; i++) {
        all &= fs_every_leaf(&request->operands[i], fits, bits);
    }
    for (size_t i = 0; i < reply->count; i++) {
        all &= fs_every_leaf(&reply->values[i], fits, bits);
    }
    return all;
}

static bool operands_are_singles(const fs_request *request, fs_last_bits last_bits)
{
    bool all = true;
    for (size_t i = 0; i < request->count; i++) {
        all &= fs_holds_only_singles(&request->operands[i], last_bits);
    }
    return all;
}

void fs_narrow_answer(fs_reference *reference, const fs_request *request, const char *wide,
                      GString *reply)
{
    const fs_widths widths = fs_reference_widths(reference);
    g_autoptr(fs_arena) arena = fs_arena_new();
    fs_reply answer;
    bool is_asked = fs_reply_parse(wide, arena, &answer) == NULL &&
                    answer.form != FS_REPLY_UNSUPPORTED &&
                    ints_fit(request, &answer, widths.int_bits) &&
                    (!widths.is_binary32 || operands_are_singles(request, widths.last_bits));
    if (is_asked && (request->operation->flags & FS_PROGRAM)) {
        fs_program_answer(reference, request, reply, NULL); /* which narrows each step */
        return;
    }
    if (is_asked && widths.is_binary32) {
        is_asked = fs_binary32_answer(reference, request, arena, &answer);
    }
    if (is_asked) {
        fs_put_reply(reply, &answer);
    } else {
        fs_put_word(reply, "unsupported");
    }
}
