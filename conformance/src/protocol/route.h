/* Routes: the ways in which source can spell an operation, which all give one answer. A request
 * names its route after its operation, as in mod@right-literal; without one it is plain. See
 * docs/reference/routes.md. */
#ifndef FS_PROTOCOL_ROUTE_H
#define FS_PROTOCOL_ROUTE_H

#include "base/error.h"
#include "protocol/operation.h"

struct fs_route {
    const char *name;
    const char *when; /* completes "It is wrong when" */
    bool (*takes)(const fs_request *request);
    unsigned literals; /* a bit for each operand that is written into the source */
    /* The lines of a function of a, b and c. In them,
     *   $e is the operation's expression    $t the same as a condition    $o its operator
     *   $a and $b are operands              $m a call of its method       $r of the reflected one
     *   $f is it as an f-string             $s as a call of str.format    $p a program's lines
     *   $v names the operands               $w gives ordinary ones of the same types
     *   $x is its call of the C API */
    const char *body;
    const char *trial; /* an expression that fails in a Python that lacks the route; or NULL */
    const char *definitions; /* lines that the body needs at the top level of its module; or NULL */
    int since;               /* the first minor version that has it; 0 for all */
    bool is_c_api;
    bool is_javascript; /* its cases are only for a subject that runs on JavaScript */
};

enum { FS_MAX_ROUTES = 64 };
extern const fs_route fs_routes[];
extern const size_t fs_route_count;

/* By a name of `length` bytes; NULL if there is none. */
const fs_route *fs_route_find(const char *name, size_t length);

/* The route that a request line names; NULL if it is plain. */
const fs_route *fs_route_of(const char *request);

/* Whether a user's name for routes means this one, which is NULL for "plain". A name also means
 * each that continues it with a hyphen. */
bool fs_route_is_named(const fs_route *route, const char *name);

/* The cases of the C API are a suite of their own. `route` is NULL for the plain one. */
static inline bool fs_is_c_api(const fs_operation *operation, const fs_route *route)
{
    return (operation->flags & FS_C_API) || (route != NULL && route->is_c_api);
}

/* The area that a request counts under: on a route of Python's source, that of programs. */
const char *fs_area_of(const fs_operation *operation, const char *request);

/* The first minor version that has both. `route` is NULL for the plain one. */
static inline int fs_since(const fs_operation *operation, const fs_route *route)
{
    return MAX(operation->since, route != NULL ? route->since : 0);
}

/* Refuses a name that means no route. */
bool fs_check_route_name(const char *name, GError **error);

/* Whether the second operand is written as the first. */
static inline bool fs_route_repeats_operand(const fs_route *route)
{
    return route != NULL && strcmp(route->name, "same-operand") == 0;
}

#endif
