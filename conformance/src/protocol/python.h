/* Requests and replies as Python source. The output is printable ASCII on one line. */
#ifndef FS_PROTOCOL_PYTHON_H
#define FS_PROTOCOL_PYTHON_H

#include "protocol/operation.h"

typedef enum fs_spelling {
    FS_AS_LITERALS, /* as a person would write them: 2.675, 2.0**53, 2**53 + 1, float('inf') */
    FS_AS_COMPUTED, /* by exact arithmetic on small numbers, with no conversion of a big one */
    FS_AS_PARSED,   /* ints from text, which a Python may hold unlike equal literals */
    FS_AS_UNPACKED, /* floats through struct.unpack */
    FS_AS_TOKENS    /* one literal each, after any minus sign: 9007199254740992.0, 1e999 */
} fs_spelling;

/* Appends an expression for exactly this value, NaN bits included. */
void fs_python_value(GString *source, const fs_value *value, fs_spelling spelling);

/* Appends one str literal, or a bytes literal for any other kind of text, as ascii() gives it. */
void fs_python_text(GString *source, fs_kind kind, const char *bytes, size_t length);

/* Appends `expression`, with each of a, b and c replaced by its entry of `names`, or where that or
 * `names` is NULL by the request's operand. */
void fs_python_expression(GString *source, const char *expression, const fs_request *request,
                          fs_spelling spelling, const char *const *names);

/* Appends a self-contained expression for the request, which needs only math and struct. With
 * `substitute`, a plain one goes through str.format if its operation has a substitute. */
void fs_python_request(GString *source, const fs_request *request, fs_spelling spelling,
                       bool substitute);

/* Appends the request, without its route, as a person would name it. It is for reading and may not
 * run. No two requests with one route have the same outline. */
void fs_python_outline(GString *source, const fs_request *request);

/* Appends a reply as Python shows it: 9.0, (1, 2), 'abc', or ValueError, with ": message" if
 * `with_message`. Text that is no reply, such as "crash", is appended as it is. */
void fs_python_reply(GString *shown, const fs_operation *operation, const char *reply,
                     bool with_message);

#endif
