#include "expect/reference/program.h"

#include <gmp.h>
#include <math.h>

#include "expect/reference/subject_limits.h"
#include "protocol/program.h"

enum { MAX_INT_BITS = 1 << 14, INTEGER = FS_INT | FS_BOOL };

typedef struct machine {
    fs_reference *reference;
    fs_arena *arena;
    GPtrArray *steps;
    GHashTable *replies;
    GString *text;
    fs_value variables[FS_MAX_VARIABLES]; /* of no kind until they are set */
} machine;

/* A value, a tuple as the values in it, or what stopped the program. */
typedef struct outcome {
    fs_reply reply;
    int depth; /* of tuples */
} outcome;

static bool give(outcome *out, fs_value value)
{
    out->reply.form = FS_REPLY_OK;
    out->reply.count = 1;
    out->reply.values[0] = value;
    out->depth = 0;
    return true;
}

static bool give_up(outcome *out)
{
    out->reply.form = FS_REPLY_UNSUPPORTED;
    out->reply.count = 0;
    return false;
}

static bool give_truth(outcome *out, bool truth)
{
    static const uint64_t one = 1;
    return give(out, (fs_value){.kind = FS_BOOL, .integer = {&one, truth, false}});
}

static bool give_int(machine *m, outcome *out, const mpz_t n)
{
    const size_t bits = mpz_sizeinbase(n, 2);
    uint64_t *limbs = fs_arena_take(m->arena, (bits / 64 + 1) * sizeof *limbs);
    size_t count = 0;
    mpz_export(limbs, &count, -1, sizeof *limbs, 0, 0, n);
    const pf_int integer = {limbs, count, mpz_sgn(n) < 0};
    return bits > MAX_INT_BITS || !fs_int_fits(integer, fs_reference_widths(m->reference).int_bits)
               ? give_up(out)
               : give(out, (fs_value){.kind = FS_INT, .integer = integer});
}

static void init_int(mpz_t n, const fs_value *value)
{
    mpz_init(n);
    mpz_import(n, value->integer.count, -1, sizeof(uint64_t), 0, 0, value->integer.limbs);
    if (value->integer.negative) {
        mpz_neg(n, n);
    }
}

/* What ints do among themselves is no operation of a float's. False if it is not known here. */
static bool compute_int(const char *pattern, mpz_t a, const mpz_t b)
{
    static const struct {
        const char *pattern;
        void (*compute)(mpz_ptr, mpz_srcptr, mpz_srcptr);
    } operators[] = {{"a + b", mpz_add},
                     {"a - b", mpz_sub},
                     {"a * b", mpz_mul},
                     {"a // b", mpz_fdiv_q},
                     {"a % b", mpz_fdiv_r}};
    for (size_t i = 0; i < G_N_ELEMENTS(operators); i++) {
        if (strcmp(pattern, operators[i].pattern) == 0 &&
            (mpz_sgn(b) != 0 || strpbrk(pattern, "/%") == NULL)) {
            operators[i].compute(a, a, b);
            return true;
        }
    }
    if (strcmp(pattern, "a ** b") == 0 && mpz_sgn(b) >= 0 &&
        mpz_cmp_ui(b, (unsigned)(MAX_INT_BITS / mpz_sizeinbase(a, 2))) <= 0) {
        mpz_pow_ui(a, a, mpz_get_ui(b));
        return true;
    }
    if (strcmp(pattern, "-a") == 0 || (strcmp(pattern, "abs(a)") == 0 && mpz_sgn(a) < 0)) {
        mpz_neg(a, a);
        return true;
    }
    return g_strv_contains((const char *[]){"+a", "abs(a)", "int(a)", "round(a)", NULL}, pattern);
}

static bool apply_to_ints(machine *m, const char *pattern, const fs_request *request, outcome *out)
{
    mpz_t a, b;
    init_int(a, &request->operands[0]);
    init_int(b, &request->operands[request->count - 1]);
    const int order = mpz_cmp(a, b);
    bool done = true;
    if (strpbrk(pattern, "<>=") != NULL && pattern[1] == ' ') {
        const bool holds = strchr(pattern, order < 0 ? '<' : order > 0 ? '>' : '=') != NULL;
        give_truth(out, pattern[2] == '!' ? order != 0 : holds);
    } else if (strcmp(pattern, "bool(a)") == 0) {
        give_truth(out, mpz_sgn(a) != 0);
    } else {
        done = compute_int(pattern, a, b) && give_int(m, out, a);
    }
    mpz_clears(a, b, NULL);
    return done;
}

static bool is_power_of_two(const fs_value *value)
{
    int exponent = 0;
    return value->kind == FS_FLOAT
               ? frexp(fabs(value->real), &exponent) == 0.5
               : value->integer.count == 1 &&
                     (value->integer.limbs[0] & (value->integer.limbs[0] - 1)) == 0;
}

/* Whether every CPython gives the same answer, but for the bits of a NaN. */
static bool is_portable(const fs_request *request)
{
    const fs_value *operands = request->operands;
    switch (request->operation->policy) {
    case FS_MATCH_EXACT:
        return strstr(request->operation->name, "sign") == NULL ||
               !(isnan(operands[0].real) || isnan(operands[request->count - 1].real));
    case FS_MATCH_COMPUTED:
        return true;
    case FS_MATCH_POWER:
        return is_power_of_two(&operands[0]) && (operands[1].kind & INTEGER) &&
               operands[1].integer.count <= 1;
    default:
        return false;
    }
}

/* Several rows may share a pattern, for operands of different kinds. */
static bool apply(machine *m, const char *pattern, fs_request *request, outcome *out)
{
    bool all_ints = true;
    for (size_t i = 0; i < request->count; i++) {
        all_ints &= (request->operands[i].kind & INTEGER) != 0;
    }
    if (all_ints && apply_to_ints(m, pattern, request, out)) {
        return true;
    }
    for (request->operation = fs_operations;
         request->operation < fs_operations + fs_operation_count; request->operation++) {
        if (g_strcmp0(request->operation->expressions[request->count], pattern) != 0 ||
            (request->operation->flags & FS_BOUNDARY) || fs_check_operands(request) != NULL ||
            !is_portable(request)) {
            continue;
        }
        const char *chosen = NULL;
        if (m->steps != NULL) {
            fs_put_request(g_string_truncate(m->text, 0), request);
            g_ptr_array_add(m->steps, g_strdup(m->text->str));
            chosen = m->replies != NULL ? g_hash_table_lookup(m->replies, m->text->str) : NULL;
        }
        fs_reference_answer(m->reference, request, g_string_truncate(m->text, 0));
        fs_reply_parse(chosen != NULL ? chosen : m->text->str, m->arena, &out->reply);
        out->depth = (request->operation->flags & FS_TUPLE_RESULT) != 0;
        return out->reply.form == FS_REPLY_OK;
    }
    return give_up(out);
}

static fs_value text_value(machine *m, const char *bytes, size_t length)
{
    char *copy = fs_arena_take(m->arena, length + 1);
    g_strlcpy(copy, bytes, length + 1);
    return (fs_value){.kind = FS_STR, .text = {copy, length}};
}

/* A float's literal is read as float() reads it. Its step is the literal alone, as a program. */
static bool read_float(machine *m, fs_text literal, outcome *out)
{
    if (m->steps != NULL) {
        g_ptr_array_add(m->steps, g_strdup_printf("program@literal s:%.*s", (int)literal.length,
                                                  literal.bytes));
    }
    fs_request request = {.count = 1, .operands = {text_value(m, literal.bytes, literal.length)}};
    GPtrArray *steps = g_steal_pointer(&m->steps);
    const bool done = apply(m, "float(a)", &request, out);
    m->steps = steps;
    return done;
}

static bool read_int(machine *m, fs_text literal, outcome *out)
{
    g_autofree char *digits = g_strdelimit(g_strndup(literal.bytes, literal.length), "_", ' ');
    mpz_t n;
    mpz_init_set_str(n, digits, 10); /* which skips spaces */
    const bool done = give_int(m, out, n);
    mpz_clear(n);
    return done;
}

static bool evaluate(machine *m, const fs_node *node, outcome *out);

static bool evaluate_one(machine *m, const fs_node *node, outcome *out)
{
    return evaluate(m, node, out) && (out->depth == 0 || give_up(out));
}

static bool evaluate_truth(machine *m, const fs_node *node, outcome *out, bool *truth)
{
    if (!evaluate_one(m, node, out) ||
        !apply(m, "bool(a)", &(fs_request){.count = 1, .operands = {out->reply.values[0]}}, out)) {
        return false;
    }
    *truth = out->reply.values[0].integer.count > 0;
    return true;
}

static bool evaluate_call(machine *m, const fs_node *node, outcome *out)
{
    fs_request request = {.count = 0};
    for (const fs_node *child = node->child; child != NULL; child = child->next) {
        if (!evaluate_one(m, child, out)) {
            return false;
        }
        request.operands[request.count++] = out->reply.values[0];
    }
    return apply(m, node->pattern, &request, out);
}

static bool evaluate_tuple(machine *m, const fs_node *node, outcome *out)
{
    outcome tuple = {.reply = {FS_REPLY_OK, .count = 0}, .depth = 1};
    for (const fs_node *child = node->child; child != NULL; child = child->next) {
        if (!evaluate(m, child, out) ||
            (tuple.reply.count + out->reply.count > FS_MAX_RESULTS && !give_up(out))) {
            return false;
        }
        memcpy(tuple.reply.values + tuple.reply.count, out->reply.values,
               out->reply.count * sizeof(fs_value));
        tuple.reply.count += out->reply.count;
        tuple.depth = MAX(tuple.depth, out->depth + 1);
    }
    *out = tuple;
    return true;
}

static bool evaluate_item(machine *m, const fs_node *node, outcome *out)
{
    if (!evaluate(m, node->child, out)) {
        return false;
    }
    const outcome tuple = *out;
    if (!evaluate_one(m, node->child->next, out)) {
        return false;
    }
    const fs_value index = out->reply.values[0];
    const uint64_t place = index.integer.count == 1 ? index.integer.limbs[0] : 0;
    return tuple.depth == 1 && (index.kind & INTEGER) && !index.integer.negative &&
                   index.integer.count <= 1 && place < tuple.reply.count
               ? give(out, tuple.reply.values[place])
               : give_up(out);
}

static bool evaluate(machine *m, const fs_node *node, outcome *out)
{
    bool truth = false;
    switch (node->kind) {
    case FS_NODE_FLOAT:
        return read_float(m, node->span, out);
    case FS_NODE_INT:
        return read_int(m, node->span, out);
    case FS_NODE_BOOL:
        return give_truth(out, *node->span.bytes == 'T');
    case FS_NODE_STR:
        return give(out, text_value(m, node->span.bytes + 1, node->span.length - 2));
    case FS_NODE_VARIABLE:
        return m->variables[node->variable].kind != 0 ? give(out, m->variables[node->variable])
                                                      : give_up(out);
    case FS_NODE_APPLY:
        return evaluate_call(m, node, out);
    case FS_NODE_NOT:
        return evaluate_truth(m, node->child, out, &truth) && give_truth(out, !truth);
    case FS_NODE_IF:
        return evaluate_truth(m, node->child->next, out, &truth) &&
               evaluate(m, truth ? node->child : node->child->next->next, out);
    case FS_NODE_TUPLE:
        return evaluate_tuple(m, node, out);
    case FS_NODE_ITEM:
        return evaluate_item(m, node, out);
    case FS_NODE_BRACKETS:
        return evaluate(m, node->child, out);
    case FS_NODE_ASSIGN:
        if (!evaluate_one(m, node->child, out)) {
            return false;
        }
        m->variables[node->variable] = out->reply.values[0];
    }
    return true;
}

void fs_program_answer(fs_reference *reference, const fs_request *request, GString *reply,
                       GPtrArray *steps)
{
    fs_program_answer_with(reference, request, NULL, reply, steps);
}

void fs_program_answer_with(fs_reference *reference, const fs_request *request, GHashTable *replies,
                            GString *reply, GPtrArray *steps)
{
    g_autoptr(fs_arena) arena = fs_arena_new();
    g_autoptr(GString) text = g_string_new(NULL);
    machine m = {reference, arena, steps, replies, .text = text};
    fs_program program;
    fs_program_parse(request->operands[0].text, arena, &program);
    for (size_t i = 0; i < program.free_count; i++) {
        m.variables[program.free[i]] = request->operands[1].list.items[i];
    }
    outcome out = {.reply = {FS_REPLY_UNSUPPORTED, .count = 0}};
    for (const fs_node *line = program.statements; line != NULL && evaluate(&m, line, &out);) {
        line = line->next;
    }
    fs_put_reply(reply, &out.reply);
}
