/* The operation table. Other code switches on an operand's kind or a row's field, not on names. */
#ifndef FS_PROTOCOL_OPERATION_H
#define FS_PROTOCOL_OPERATION_H

#include "protocol/message.h"

/* Which platform traits can show in an operation's answer: see docs/reference/matching.md. */
typedef enum fs_policy {
    FS_MATCH_EXACT,
    FS_MATCH_COMPUTED,   /* the sign and payload of a NaN are free */
    FS_MATCH_POWER,      /* so is the last bit of an inexact power */
    FS_MATCH_INEXACT,    /* so are the last digits, within the function's tolerance */
    FS_MATCH_HASH,       /* depends on the hash width */
    FS_MATCH_EQUAL_HASH, /* binds a subject with a hash of its own only where the answer is True */
    FS_MATCH_TEMPLATE,   /* the wording of a malformed template's error belongs to str */
    FS_MATCH_PACKED,     /* a NaN that changes width is a computed one, unless strict */
    FS_MATCH_BYTE_ORDER  /* names the machine's byte order */
} fs_policy;

typedef enum fs_operation_flag {
    FS_NEEDS_FLOAT = 1 << 0,     /* one operand must be a float or an instance of a subclass */
    FS_OR_TWO_INTS = 1 << 1,     /* or else both are ints */
    FS_STRICT_ONLY = 1 << 2,     /* a CPython internal */
    FS_TUPLE_RESULT = 1 << 3,    /* the results are the items of a tuple */
    FS_ANNOUNCED = 1 << 4,       /* after edition 1: asked only of an adapter that announces it */
    FS_FOREIGN_WORDING = 1 << 5, /* its messages are no matter for float, and are never compared */
    FS_CONDITION = 1 << 6,       /* it can decide a branch */
    FS_METHOD = 1 << 7,         /* a float has it as the special method __NAME__ in every version */
    FS_PROGRAM = 1 << 8,        /* its operands are a program and the values of its variables */
    FS_C_API = 1 << 9,          /* a call of the C API, which only a subject of --c-api is asked */
    FS_BOUNDARY = 1 << 10,      /* a row of boundaries.def, which is no step of a program */
    FS_NEEDS_COMPLEX = 1 << 11, /* one operand must be a complex */
    /* A compiler is usually given the operations of some areas. These three adjust that. */
    FS_USUALLY_TYPED = 1 << 16,
    FS_SELDOM_TYPED = 1 << 17,
    FS_TYPED_WITH_AN_INT = 1 << 18 /* a function of math whose second operand is no float */
} fs_operation_flag;

/* What an operand that is a text holds. */
typedef enum fs_text_role {
    FS_NUMERAL,
    FS_HEX_NUMERAL,
    FS_JSON_TEXT,
    FS_FORMAT_SPEC,
    FS_TEMPLATE,
    FS_OPAQUE_TEXT /* a struct code, packed bytes or a program */
} fs_text_role;

struct fs_operation {
    const char *name;
    const char *area;
    const char *rule; /* that a wrong answer breaks, unless expect/rules/ knows a closer one */
    /* The defining Python expression over a, b and c, indexed by the number of operands; NULL for
     * a number that the operation does not take. It may use the modules math and struct, and
     * those of fs_lazy_modules. */
    const char *expressions[FS_MAX_OPERANDS + 1];
    unsigned kinds[FS_MAX_OPERANDS]; /* for each operand, a set of fs_kind */
    fs_policy policy;
    unsigned flags;
    fs_text_role text;
    int since; /* the first minor version that has it; 0 for all */
    /* An equal expression, for a Python that lacks a name in the defining one; or NULL. */
    const char *substitute;
    /* An equal expression for baselines, if another operation can have the defining one; or NULL.
     */
    const char *outline;
    /* For routes; each is NULL where the operation has none. */
    const char *symbol;    /* of its binary operator */
    const char *reflected; /* the method that the right operand has for it */
    const char *field; /* the conversion, perhaps empty, that makes a field of an f-string do it */
};

static inline bool fs_takes_a_spec(const fs_operation *operation)
{
    return operation->text == FS_FORMAT_SPEC || operation->text == FS_TEMPLATE;
}

/* Returns NULL, or what is wrong with the request's operands for its operation and route. */
const char *fs_check_operands(const fs_request *request);

enum { FS_MAX_OPERATIONS = 256 };
extern const fs_operation fs_operations[];
extern const size_t fs_operation_count;

/* Modules that are imported only where an expression names them; ends with NULL. */
extern const char *const fs_lazy_modules[];

/* In the order of reports; ends with NULL. */
extern const char *const fs_areas[];

/* Its place in fs_areas; after them all if it is not there. */
size_t fs_area_rank(const char *area);

/* A group that spans areas counts under the earliest, so the order of its cases does not matter. */
const char *fs_earlier_area(const char *a, const char *b);

/* By a name of `length` bytes; NULL if there is none. */
const fs_operation *fs_operation_find(const char *name, size_t length);

/* The operation that a request line starts with; NULL if there is none. */
const fs_operation *fs_operation_of(const char *request);

#endif
