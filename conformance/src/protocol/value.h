/* Values as the protocol writes them, one token each: see docs/reference/protocol.md. */
#ifndef FS_PROTOCOL_VALUE_H
#define FS_PROTOCOL_VALUE_H

#include <pyfloat/base.h>
#include <string.h>

#include "base/arena.h"

/* One bit each, so that an operation can list the kinds that it takes. */
typedef enum fs_kind {
    FS_FLOAT = 1 << 0,
    FS_INT = 1 << 1,
    FS_BOOL = 1 << 2,
    FS_NONE = 1 << 3,
    FS_STR = 1 << 4,
    FS_BYTES = 1 << 5,
    FS_BYTEARRAY = 1 << 6,
    FS_MEMORYVIEW = 1 << 7,
    FS_COMPLEX = 1 << 8,
    FS_OBJECT = 1 << 9,
    FS_LIST = 1 << 10
} fs_kind;

/* The letter that starts a token of each kind, in that order. */
#define FS_KIND_LETTERS "fibnsyamcol"

/* A str in libpyfloat's UTF-8, or raw bytes. A parsed one is followed by a NUL and may hold NULs.
 */
typedef struct fs_text {
    const char *bytes;
    size_t length;
} fs_text;

typedef struct fs_object fs_object;

/* A list is written l: and then the tokens of its items, with commas between them. */
typedef struct fs_list {
    const struct fs_value *items; /* floats, ints and bools */
    size_t count;
} fs_list;

#define FS_MAX_LIST 1000

typedef struct fs_value {
    fs_kind kind;
    double real;             /* float, complex */
    double imag;             /* complex */
    pf_int integer;          /* int, bool */
    fs_text text;            /* str, bytes, bytearray, memoryview */
    const fs_object *object; /* object */
    fs_list list;            /* list */
} fs_value;

/* An object is written o:BASE, then |METHOD=ACTION for each special method that its class defines.
 *
 *   BASE    object, or an f: i: s: or y: token for an instance of a subclass of that type
 *   METHOD  one of fs_method_names, without its double underscores
 *   ACTION  a token of any other kind than o:, which the method returns
 *           sub: and an f: or i: token, returned as an instance of a plain subclass named Sub
 *           raise, which raises RuntimeError('on purpose')
 *           notimplemented, which returns NotImplemented
 *
 * The class is named C, in the module __main__. Within an object, text writes | as \7c;.
 * A result that is an instance of a subclass is written o:BASE too; of any other type, o:object. */
typedef enum fs_action { FS_RETURN, FS_RETURN_SUBCLASS, FS_RAISE, FS_NOT_IMPLEMENTED } fs_action;

typedef struct fs_method {
    const char *name; /* an element of fs_method_names */
    fs_action action;
    fs_value result;
} fs_method;

enum { FS_MAX_METHODS = 4 };

struct fs_object {
    fs_value base; /* FS_NONE for `object` */
    size_t method_count;
    fs_method methods[FS_MAX_METHODS];
};

/* float index int, lt le eq ne gt ge, radd rsub rmul rtruediv rfloordiv rmod rdivmod rpow; NULL. */
extern const char *const fs_method_names[];

/* Parses one token into `arena`. Returns NULL, or a static text that says what is wrong.
 * Upper-case hex, leading zeros and needless escapes are read; writing gives the one spelling. */
const char *fs_value_parse(const char *token, size_t length, fs_arena *arena, fs_value *value);

/* Each appends one token to `line`, after a space unless the line is empty. */
void fs_put_value(GString *line, const fs_value *value);
void fs_put_word(GString *line, const char *word); /* as it is: an operation, "ok", "n:" */
void fs_put_float(GString *line, double x);
void fs_put_int(GString *line, pf_int n);
void fs_put_int64(GString *line, int64_t n);
void fs_put_bool(GString *line, bool truth);
void fs_put_complex(GString *line, double real, double imag);
void fs_put_text(GString *line, fs_kind kind, const char *bytes, size_t length);
void fs_put_str(GString *line, const char *text);
void fs_put_list(GString *line, const fs_value *items, size_t count);

static inline uint64_t fs_bits_of(double x)
{
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static inline double fs_double_of(uint64_t bits)
{
    double x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

#endif
