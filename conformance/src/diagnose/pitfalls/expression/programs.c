/* Unsound rewrites of whole expressions, and mistakes in a table of constants. */
#include <mpfr.h>

#include "diagnose/pitfalls/catalogue.h"
#include "protocol/program.h"

enum { FUSES, REGROUPS, WIDENS, MERGES_ZEROS, MERGES_TYPES };

typedef struct evaluator {
    const fs_attempt *t;
    fs_program program;
    bool failed; /* the expression is more than + - * / on floats */
} evaluator;

static double literal_value(const fs_node *node)
{
    g_autoptr(GString) digits = g_string_new_len(node->span.bytes, (gssize)node->span.length);
    g_string_replace(digits, "_", "", 0);
    return node->kind == FS_NODE_BOOL ? *digits->str == 'T' : g_ascii_strtod(digits->str, NULL);
}

/* The operator of a node that is one of the four, or else 0. */
static char operator_of(const fs_node *node)
{
    return (char)(node->kind == FS_NODE_APPLY && strlen(node->pattern) == strlen("a + b") &&
                          strchr("+-*/", node->pattern[2]) != NULL
                      ? node->pattern[2]
                      : 0);
}

/* As the x87 unit computes, with 64 bits. On ARM64 a long double has more. */
static long double compute_wide(char symbol, long double x, long double y)
{
    MPFR_DECL_INIT(a, 64);
    MPFR_DECL_INIT(b, 64);
    mpfr_set_ld(a, x, MPFR_RNDN);
    mpfr_set_ld(b, y, MPFR_RNDN);
    (symbol == '+'   ? mpfr_add
     : symbol == '-' ? mpfr_sub
     : symbol == '*' ? mpfr_mul
                     : mpfr_div)(a, a, b, MPFR_RNDN);
    return mpfr_get_ld(a, MPFR_RNDN);
}

static long double compute(evaluator *e, char symbol, long double x, long double y)
{
    e->failed |= symbol == '/' && y == 0;
    if (e->t->variant == WIDENS) {
        return compute_wide(symbol, x, y);
    }
    const double a = (double)x;
    const double b = (double)y;
    return symbol == '+' ? a + b : symbol == '-' ? a - b : symbol == '*' ? a * b : a / b;
}

static long double evaluate(evaluator *e, const fs_node *whole)
{
    const fs_node *node = fs_unbracketed(whole);
    const char symbol = operator_of(node);
    if (node->kind == FS_NODE_VARIABLE) {
        const fs_value *value = &e->t->b->list.items[node->variable];
        e->failed |= value->kind != FS_FLOAT;
        return value->real;
    }
    if (symbol == 0) {
        e->failed |= node->kind != FS_NODE_FLOAT;
        return literal_value(node);
    }
    const fs_node *left = fs_unbracketed(node->child);
    const long double y = evaluate(e, node->child->next);
    const bool fuses =
        e->t->variant == FUSES && operator_of(left) == '*' && (symbol == '+' || symbol == '-');
    const bool regroups = e->t->variant == REGROUPS && operator_of(left) == symbol &&
                          (symbol == '+' || symbol == '*');
    if (!fuses && !regroups) {
        return compute(e, symbol, evaluate(e, left), y);
    }
    const double a = (double)evaluate(e, left->child);
    const double b = (double)evaluate(e, left->child->next);
    return fuses ? fma(a, b, (double)(symbol == '+' ? y : -y))
                 : compute(e, symbol, a, compute(e, symbol, b, y));
}

static bool rewrite(const fs_attempt *t)
{
    g_autoptr(fs_arena) arena = fs_arena_new();
    evaluator e = {t, .failed = false};
    fs_program_parse(t->a->text, arena, &e.program);
    if (e.program.statements->next != NULL || operator_of(e.program.statements) == 0) {
        return false;
    }
    const double result = (double)evaluate(&e, e.program.statements);
    return !e.failed && fs_give_float(t, result);
}

static bool is_constant(const fs_node *node)
{
    if (node->kind == FS_NODE_APPLY) {
        return strcmp(node->pattern, "-a") == 0 && is_constant(node->child);
    }
    bool all = node->kind <= FS_NODE_BOOL || node->kind == FS_NODE_TUPLE;
    for (const fs_node *child = node->child; child != NULL; child = child->next) {
        all &= is_constant(child);
    }
    return all;
}

static double size_of(const fs_value *value)
{
    return value->kind == FS_FLOAT ? value->real : fs_nearest_double(value->integer);
}

/* In a tuple of constants, each becomes the first that equals it. */
static bool merge(const fs_attempt *t)
{
    g_autoptr(fs_arena) arena = fs_arena_new();
    fs_program program;
    fs_reply reply;
    fs_program_parse(t->a->text, arena, &program);
    if (program.statements->kind != FS_NODE_TUPLE || !is_constant(program.statements) ||
        !fs_give_right(t)) {
        return false;
    }
    fs_reply_parse(t->reply->str, arena, &reply);
    for (fs_value *value = reply.values; value < reply.values + reply.count; value++) {
        for (const fs_value *earlier = value; earlier-- > reply.values;) {
            if (size_of(earlier) == size_of(value) &&
                (earlier->kind == value->kind) == (t->variant == MERGES_ZEROS)) {
                *value = *earlier;
            }
        }
    }
    fs_put_reply(g_string_truncate(t->reply, 0), &reply);
    return true;
}

const fs_pitfall fs_program_pitfalls[] = {
    {"expression-fuses", "program", "s*", rewrite, FUSES, .routes = "expression"},
    {"expression-regroups", "program", "s*", rewrite, REGROUPS, .routes = "expression"},
    {"expression-keeps-extra-bits", "program", "s*", rewrite, WIDENS, .routes = "expression"},
    {"constants-merge-zeros", "program", "s", merge, MERGES_ZEROS, .routes = "literal"},
    {"constants-merge-types", "program", "s", merge, MERGES_TYPES, .routes = "literal"},
    {.run = NULL}};
