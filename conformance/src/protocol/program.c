#include "protocol/program.h"

enum { MAX_DEPTH = 40, MAX_NODES = 400 };

#define NAME_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_"
#define NOT_IN_THE_LANGUAGE                                                                        \
    "the outermost operation is not one that `floatspec list operations` shows, and a program "    \
    "holds only numbers, variables, operators and calls of those"

typedef struct parser {
    const char *at;
    const char *last_end; /* of the last token */
    fs_arena *arena;
    fs_program *program;
    bool is_assigned[FS_MAX_VARIABLES];
    int depth;
    int nodes;
    const char *problem; /* the first; after it, `at` stays at the end of an empty text */
} parser;

static void refuse(parser *p, const char *problem)
{
    p->problem = p->problem != NULL ? p->problem : problem;
    p->at = "";
}

static void advance(parser *p, size_t length)
{
    p->last_end = p->at + length;
    p->at = p->last_end + strspn(p->last_end, " ");
}

/* A word must end there, and an operator must not go on into a longer one. */
static bool sees(const parser *p, const char *token)
{
    const size_t length = strlen(token);
    if (strncmp(p->at, token, length) != 0) {
        return false;
    }
    const char next = p->at[length];
    if (g_ascii_isalpha(*token)) {
        return !g_ascii_isalnum(next) && next != '_';
    }
    return strchr("()[],;", *token) != NULL ||
           (next != '=' && (next != *token || strchr("+-", next) != NULL));
}

static bool accept(parser *p, const char *token)
{
    const bool found = sees(p, token);
    if (found) {
        advance(p, strlen(token));
    }
    return found;
}

static void expect(parser *p, const char *token)
{
    if (!accept(p, token)) {
        refuse(p, NOT_IN_THE_LANGUAGE);
    }
}

/* It spans from `start` to the last token taken. */
static fs_node *make(parser *p, fs_node_kind kind, const char *start, fs_node *child)
{
    if (++p->nodes > MAX_NODES) {
        refuse(p, "a program may have at most 400 parts");
    }
    fs_node *node = fs_arena_take(p->arena, sizeof *node);
    *node = (fs_node){
        kind, {start, p->problem == NULL ? (size_t)(p->last_end - start) : 0}, .child = child};
    return node;
}

/* `pattern` is freed. */
static fs_node *apply(parser *p, const char *start, char *pattern, fs_node *child)
{
    fs_node *node = make(p, FS_NODE_APPLY, start, child);
    size_t count = 0;
    for (; child != NULL; child = child->next) {
        count++;
    }
    for (size_t i = 0; i < fs_operation_count && count <= FS_MAX_OPERANDS && node->pattern == NULL;
         i++) {
        const char *expression = fs_operations[i].expressions[count];
        if (!(fs_operations[i].flags & (FS_PROGRAM | FS_C_API | FS_BOUNDARY)) &&
            g_strcmp0(expression, pattern) == 0) {
            node->pattern = expression;
        }
    }
    g_free(pattern);
    if (node->pattern == NULL) {
        refuse(p, NOT_IN_THE_LANGUAGE);
    }
    return node;
}

static fs_node *join(parser *p, fs_node *left, const char *symbol, fs_node *right)
{
    left->next = right;
    return apply(p, left->span.bytes, g_strconcat("a ", symbol, " b", NULL), left);
}

/* Digits with single underscores between them. */
static size_t digits_at(const char *at)
{
    size_t length = 0;
    while (g_ascii_isdigit(at[length]) ||
           (length > 0 && at[length] == '_' && g_ascii_isdigit(at[length + 1]))) {
        length++;
    }
    return length;
}

static fs_node *number(parser *p)
{
    const char *start = p->at;
    const size_t whole = digits_at(start);
    size_t length = whole + (start[whole] == '.' ? 1 + digits_at(start + whole + 1) : 0);
    if (g_ascii_tolower(start[length]) == 'e') {
        const size_t mark = start[length + 1] == '+' || start[length + 1] == '-' ? 2 : 1;
        const size_t exponent = digits_at(start + length + mark);
        length += exponent > 0 ? mark + exponent : 0;
    }
    const bool is_octal = length == whole && *start == '0' && strspn(start, "0_") < whole;
    const bool runs_on =
        g_ascii_isalnum(start[length]) || start[length] == '_' || start[length] == '.';
    advance(p, length);
    if (is_octal || runs_on) {
        refuse(p, "a number in a program is a decimal literal of Python's");
    }
    return make(p, length == whole ? FS_NODE_INT : FS_NODE_FLOAT, start, NULL);
}

static bool is_reserved(const char *name, size_t length)
{
    static const char *const words[] = {
        "and",    "as",   "assert", "async",  "await",  "break",   "class",    "continue",
        "def",    "del",  "elif",   "else",   "except", "finally", "for",      "from",
        "global", "if",   "import", "in",     "is",     "lambda",  "nonlocal", "not",
        "or",     "pass", "raise",  "return", "try",    "while",   "with",     "yield",
        "None",   "True", "False",  "len",    "math",   "struct",  NULL};
    g_autofree char *word = g_strndup(name, length);
    const fs_operation *operation = fs_operation_find(name, length);
    return !g_ascii_isalpha(*name) || g_strv_contains(words, word) ||
           (operation != NULL && !(operation->flags & (FS_C_API | FS_BOUNDARY)));
}

static fs_node *variable(parser *p)
{
    fs_program *program = p->program;
    const fs_text name = {p->at, strspn(p->at, NAME_CHARACTERS)};
    size_t index = 0;
    while (index < program->name_count &&
           (program->names[index].length != name.length ||
            memcmp(program->names[index].bytes, name.bytes, name.length) != 0)) {
        index++;
    }
    advance(p, name.length);
    if (index == FS_MAX_VARIABLES || is_reserved(name.bytes, name.length)) {
        refuse(p, index == FS_MAX_VARIABLES ? "a program may have at most 16 variables"
                                            : NOT_IN_THE_LANGUAGE);
        index = 0;
    } else if (index == program->name_count) {
        program->names[program->name_count++] = name;
    }
    fs_node *node = make(p, FS_NODE_VARIABLE, name.bytes, NULL);
    node->variable = index;
    return node;
}

static fs_node *expression(parser *p);

/* Expressions split by commas, up to `end`, or to the end of the statement if that is NULL. */
static fs_node *list(parser *p, const char *end, bool *has_comma)
{
    fs_node *first = expression(p);
    *has_comma = false;
    for (fs_node *last = first; accept(p, ",");) {
        *has_comma = true;
        if (*p->at != '\0' && *p->at != ';' && *p->at != ')') {
            last = last->next = expression(p);
        }
    }
    if (end != NULL) {
        expect(p, end);
    }
    return first;
}

static fs_node *call(parser *p, size_t length)
{
    static const char *const parameters[] = {"a", "a, b", "a, b, c"};
    const char *start = p->at;
    advance(p, length);
    expect(p, "(");
    bool has_comma = false;
    fs_node *first = list(p, ")", &has_comma);
    const size_t more = first->next == NULL ? 0 : first->next->next == NULL ? 1 : 2;
    return apply(p, start, g_strdup_printf("%.*s(%s)", (int)length, start, parameters[more]),
                 first);
}

static fs_node *atom(parser *p)
{
    const char *start = p->at;
    const size_t word = strspn(start, NAME_CHARACTERS ".");
    if (g_ascii_isdigit(*start) || (*start == '.' && g_ascii_isdigit(start[1]))) {
        return number(p);
    }
    if (accept(p, "True") || accept(p, "False")) {
        return make(p, FS_NODE_BOOL, start, NULL);
    }
    if (*start == '\'' || *start == '"') {
        const size_t length = 1 + strspn(start + 1, NAME_CHARACTERS " .,+-%<>^=");
        advance(p, length + (start[length] == *start));
        if (start[length] != *start) {
            refuse(p, "a str in a program holds only letters, digits and signs");
        }
        return make(p, FS_NODE_STR, start, NULL);
    }
    if (accept(p, "(")) {
        bool has_comma = false;
        fs_node *inner = list(p, ")", &has_comma);
        return make(p, has_comma ? FS_NODE_TUPLE : FS_NODE_BRACKETS, start, inner);
    }
    return word > 0 && start[word] == '(' ? call(p, word) : variable(p);
}

static void descend(parser *p)
{
    if (++p->depth > MAX_DEPTH) {
        refuse(p, "a program may nest at most 40 deep");
    }
}

static fs_node *factor(parser *p)
{
    const char *start = p->at;
    descend(p);
    fs_node *node = NULL;
    if (accept(p, "-") || accept(p, "+")) {
        fs_node *operand = factor(p);
        node = apply(p, start, g_strdup(*start == '-' ? "-a" : "+a"), operand);
    } else {
        node = atom(p);
        if (accept(p, "[")) {
            node->next = expression(p);
            expect(p, "]");
            node = make(p, FS_NODE_ITEM, start, node);
        }
        node = accept(p, "**") ? join(p, node, "**", factor(p)) : node;
    }
    p->depth--;
    return node;
}

/* Loosest first. Comparisons do not chain. */
static const char *const levels[][7] = {
    {"<=", ">=", "==", "!=", "<", ">"}, {"+", "-"}, {"*", "//", "/", "%"}};

static fs_node *binary(parser *p, size_t level)
{
    if (level == G_N_ELEMENTS(levels)) {
        return factor(p);
    }
    fs_node *left = binary(p, level + 1);
    for (const char *const *symbol = levels[level]; *symbol != NULL;) {
        if (!accept(p, *symbol)) {
            symbol++;
            continue;
        }
        left = join(p, left, *symbol, binary(p, level + 1));
        if (level == 0) {
            break;
        }
        symbol = levels[level];
    }
    return left;
}

static fs_node *negation(parser *p)
{
    const char *start = p->at;
    if (!accept(p, "not")) {
        return binary(p, 0);
    }
    descend(p);
    fs_node *operand = negation(p);
    p->depth--;
    return make(p, FS_NODE_NOT, start, operand);
}

static fs_node *expression(parser *p)
{
    fs_node *value = negation(p);
    if (!accept(p, "if")) {
        return value;
    }
    value->next = negation(p);
    expect(p, "else");
    value->next->next = expression(p);
    return make(p, FS_NODE_IF, value->span.bytes, value);
}

static fs_node *statement(parser *p)
{
    const char *start = p->at;
    const char *after = start + strspn(start, NAME_CHARACTERS);
    after += strspn(after, " ");
    const size_t length = strspn(after, "+-*/%");
    bool has_comma = false;
    if (!g_ascii_isalpha(*start) || after[length] != '=' || after[length + 1] == '=') {
        fs_node *first = list(p, NULL, &has_comma);
        return has_comma ? make(p, FS_NODE_TUPLE, start, first) : first;
    }
    fs_node *target = variable(p);
    g_autofree char *symbol = g_strndup(after, length);
    advance(p, p->problem == NULL ? length + 1 : 0);
    fs_node *value = expression(p);
    fs_node *node =
        make(p, FS_NODE_ASSIGN, start, length > 0 ? join(p, target, symbol, value) : value);
    node->variable = target->variable;
    p->is_assigned[node->variable] |= length == 0;
    return node;
}

const char *fs_program_parse(fs_text text, fs_arena *arena, fs_program *program)
{
    if (text.length > FS_MAX_PROGRAM) {
        return "a program may have at most 10,000 characters";
    }
    *program = (fs_program){0};
    parser p = {text.bytes, text.bytes, arena, program, .problem = NULL};
    fs_node *last = program->statements = statement(&p);
    while (accept(&p, ";")) {
        last = last->next = statement(&p);
    }
    if (p.at != text.bytes + text.length) {
        refuse(&p, NOT_IN_THE_LANGUAGE);
    }
    for (size_t i = 0; i < program->name_count; i++) {
        if (!p.is_assigned[i]) {
            program->free[program->free_count++] = i;
        }
    }
    return p.problem;
}
