/* Programs: a few assignments and an expression, in a small part of Python. Each operator or call
 * in one is an operation of the table, so a program can do nothing but compute. See
 * docs/reference/routes.md.
 */
#ifndef FS_PROTOCOL_PROGRAM_H
#define FS_PROTOCOL_PROGRAM_H

#include "protocol/operation.h"

enum { FS_MAX_PROGRAM = 10000, FS_MAX_VARIABLES = 16 };

typedef enum fs_node_kind {
    FS_NODE_FLOAT, /* these four are literals, whose text is their span */
    FS_NODE_INT,
    FS_NODE_BOOL,
    FS_NODE_STR,
    FS_NODE_VARIABLE,
    FS_NODE_APPLY, /* an operation, on its children */
    FS_NODE_NOT,
    FS_NODE_IF, /* value, condition, other value */
    FS_NODE_TUPLE,
    FS_NODE_ITEM, /* tuple, index */
    FS_NODE_BRACKETS,
    FS_NODE_ASSIGN /* of its child; n /= 2 has the child n / 2, with the same span */
} fs_node_kind;

typedef struct fs_node {
    fs_node_kind kind;
    fs_text span;
    const char *pattern; /* applied: such as "a + b" or "abs(a)", as the table spells it */
    size_t variable;     /* read or assigned */
    struct fs_node *child;
    struct fs_node *next; /* child of the same parent, or statement */
} fs_node;

typedef struct fs_program {
    fs_node *statements; /* the last one gives the result */
    fs_text names[FS_MAX_VARIABLES];
    size_t name_count;
    /* The variables that no `=` assigns, in order of appearance. A request's list binds them. */
    size_t free[FS_MAX_VARIABLES];
    size_t free_count;
} fs_program;

/* Parses into `arena`, and borrows the text, which ends with a NUL. Returns NULL, or a static text
 * that says what is wrong. */
const char *fs_program_parse(fs_text text, fs_arena *arena, fs_program *program);

static inline const fs_node *fs_unbracketed(const fs_node *node)
{
    return node->kind == FS_NODE_BRACKETS ? fs_unbracketed(node->child) : node;
}

#endif
