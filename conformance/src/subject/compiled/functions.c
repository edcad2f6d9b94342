#include "subject/compiled/functions.h"

#include "protocol/route.h"
#include "protocol/route_source.h"

/* Every route takes float variables. */
typedef struct usual_route {
    const char *name;
    bool takes_ints;
    bool is_also_untyped;
    const char *const *constants; /* its literal operands, as a request has them */
} usual_route;

#define ZERO "f:0000000000000000"
#define HALF "f:3fe0000000000000"
#define ONE "f:3ff0000000000000"
#define TWO "f:4000000000000000"
#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

static const usual_route usual_routes[] = {
    {"plain", true, true, NULL},
    {"in-place", true, false, NULL},
    {"branch", true, false, NULL},
    {"branch-not", false, false, NULL},
    {"same-operand", false, false, NULL},
    {"f-string-nested", false, false, NULL},
    {"f-string", false, false, LIST("", "s:", "s:.2f", "s:e", "s:.17g", "s:012.3f")},
    {"left-literal", false, false, LIST(ZERO, TWO, "s:%.2f", "s:%d")},
    {"right-literal", false, true, LIST(ZERO, HALF, "f:4076800000000000", "i:0", "i:-1", "i:2")},
    {"literal", false, false,
     LIST(ONE " f:3fb999999999999a", "f:4018000000000000 f:c008000000000000",
          "f:bff0000000000000 " HALF, TWO " i:400", "f:8000000000000000 " ZERO,
          "f:4341c37937e08000 i:2386f26fc10001", "f:c00c000000000000")},
    {"expression", false, false, NULL},
    {"third-literal", false, false, NULL},
    {"stored-attribute", false, false, NULL},
    {"stored-field", false, false, NULL},
    {"stored-list", false, false, NULL},
    {"stored-tuple", false, false, NULL},
    {"stored-closure", false, false, NULL},
    {"stored-global", false, false, NULL},
};

static const char *const *const usual_areas = LIST("construct", "compare", "hash", "arithmetic",
                                                   "round", "text", "hex", "pack", "math", "libm");

/* Those whose rewrites tempt an optimiser, and those whose constants it may merge. */
static bool is_usual_program(const fs_case *one)
{
    return one->route->literals != 0
               ? strcmp(one->group->name, "expression/constants-in-one-function") == 0
               : strcmp(one->group->rule, "EXPR-2") == 0;
}

static bool is_usual_operation(const fs_operation *operation)
{
    return (operation->flags & (FS_PROGRAM | FS_USUALLY_TYPED)) ||
           (g_strv_contains(usual_areas, operation->area) &&
            !(operation->flags & (FS_STRICT_ONLY | FS_C_API | FS_BOUNDARY | FS_SELDOM_TYPED)));
}

/* Its operands are only converted to floats and passed on, so other signatures would add little. */
static bool is_from_math(const fs_operation *operation)
{
    return strcmp(operation->area, "math") == 0 || strcmp(operation->area, "libm") == 0;
}

static const usual_route *usual_route_of(const fs_request *request)
{
    const char *name = request->route != NULL ? request->route->name : "plain";
    for (size_t i = 0; i < G_N_ELEMENTS(usual_routes); i++) {
        if (strcmp(usual_routes[i].name, name) == 0) {
            return &usual_routes[i];
        }
    }
    return NULL;
}

static bool is_literal(const fs_request *request, size_t index)
{
    return request->route != NULL && (request->route->literals >> index & 1);
}

/* A letter for each operand, or each value of a program: f, i, s, or o where no type holds it. */
static char *kinds_of(const fs_request *request, bool is_typed)
{
    const bool has_values = (request->operation->flags & FS_PROGRAM) && request->count == 2;
    const fs_value *values = has_values ? request->operands[1].list.items : request->operands;
    char *kinds = g_strnfill(has_values ? request->operands[1].list.count : request->count, 'o');
    for (size_t i = 0; is_typed && kinds[i] != '\0'; i++) {
        const fs_kind kind = values[i].kind;
        kinds[i] = *(kind == FS_FLOAT ? "f" : kind == FS_INT ? "i" : kind == FS_STR ? "s" : "o");
    }
    return kinds;
}

static void add_function(json_t *functions, const fs_request *request, const char *kinds,
                         bool is_also_untyped)
{
    const fs_operation *operation = request->operation;
    g_autoptr(GString) source = g_string_new(NULL);
    if (request->route != NULL) {
        fs_route_function(source, request, "f");
    } else {
        g_string_printf(source, "def f(a, b, c):\n    return %s\n",
                        operation->expressions[request->count]);
    }
    g_autofree char *key = request->route != NULL
                               ? g_strdup(source->str)
                               : g_strdup_printf("%s/%zu", operation->name, request->count);
    g_autofree char *name = g_strconcat(kinds, " ", key, NULL);
    if (json_object_get(functions, name) == NULL) {
        /* clang-format off */
        json_object_set_new(functions, name, json_pack("{ss ss ss ss si sb}",
            "operation", operation->name, "key", key, "source", source->str, "kinds", kinds,
            "since", operation->since, "untyped", is_also_untyped));
        /* clang-format on */
    }
}

/* These spell their operands in ways that a signature would not bind. */
static bool has_typed_form(const fs_request *request)
{
    const fs_operation *operation = request->operation;
    const char *expression = operation->expressions[request->count];
    bool has = !fs_route_is_named(request->route, "hot") && !(operation->flags & FS_STRICT_ONLY);
    for (const char *const *module = fs_lazy_modules; expression != NULL && *module != NULL;
         module++) {
        has &= strstr(expression, *module) == NULL;
    }
    return has;
}

void fs_plan_function(json_t *functions, const char *request)
{
    g_autoptr(fs_arena) arena = fs_arena_new();
    fs_request parsed;
    if (fs_request_parse(request, arena, &parsed) == NULL && has_typed_form(&parsed)) {
        g_autofree char *kinds = kinds_of(&parsed, true);
        add_function(functions, &parsed, kinds, true);
    }
}

static bool has_usual_constants(const fs_request *request, const usual_route *route)
{
    g_autoptr(GString) constants = g_string_new(NULL);
    for (size_t i = 0; route->constants != NULL && i < request->count; i++) {
        if (is_literal(request, i)) {
            fs_put_value(constants, &request->operands[i]);
        }
    }
    return route->constants == NULL || g_strv_contains(route->constants, g_strchug(constants->str));
}

static bool has_usual_kinds(const fs_request *request, const usual_route *route, const char *kinds)
{
    if (is_from_math(request->operation)) {
        return request->route == NULL &&
               (kinds[strspn(kinds, "f")] == '\0' ||
                ((request->operation->flags & FS_TYPED_WITH_AN_INT) && strcmp(kinds, "fi") == 0));
    }
    /* A variable that is declared an int cannot take the result. */
    bool is_usual = !fs_route_is_named(request->route, "in-place") || kinds[0] == 'f';
    for (size_t i = 0; request->route != NULL && kinds[i] != '\0'; i++) {
        is_usual &= is_literal(request, i) || kinds[i] == 'f' || kinds[i] == 's' ||
                    (kinds[i] == 'i' && route->takes_ints);
    }
    return is_usual;
}

static void plan_usual(json_t *functions, const fs_case *one, const fs_request *request)
{
    const usual_route *route = usual_route_of(request);
    const bool is_program = request->operation->flags & FS_PROGRAM;
    if (route == NULL ||
        !(is_program ? is_usual_program(one) : has_usual_constants(request, route))) {
        return;
    }
    /* A compiler may refuse outright what Python refuses for its types. */
    g_autofree char *kinds = kinds_of(request, !g_str_has_prefix(one->expected, "raise TypeError"));
    if (has_usual_kinds(request, route, kinds)) {
        add_function(functions, request, kinds,
                     route->is_also_untyped && !is_from_math(request->operation));
    }
}

void fs_plan_usual_functions(json_t *functions, const GPtrArray *cases,
                             const fs_selection *selection)
{
    bool is_wanted[FS_MAX_OPERATIONS] = {false};
    for (guint i = 0; i < cases->len; i++) {
        const fs_case *one = fs_case_at(cases, i);
        is_wanted[one->operation - fs_operations] |=
            is_usual_operation(one->operation) && fs_selection_admits(selection, one);
    }
    g_autoptr(fs_arena) arena = fs_arena_new();
    for (guint i = 0; i < cases->len; i++) {
        const fs_case *one = fs_case_at(cases, i);
        fs_request request;
        fs_arena_reset(arena);
        if (is_wanted[one->operation - fs_operations] &&
            (fs_route_of(one->request) == NULL || fs_selection_admits(selection, one)) &&
            fs_request_parse(one->request, arena, &request) == NULL) {
            plan_usual(functions, one, &request);
        }
    }
}

void fs_put_usual_features(GString *names)
{
    for (size_t i = 0; i < fs_operation_count; i++) {
        if (is_usual_operation(&fs_operations[i])) {
            g_string_append_printf(names, "%s,", fs_operations[i].name);
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(usual_routes); i++) {
        g_string_append_printf(names, "@%s,", usual_routes[i].name);
    }
    g_string_append(names, "l:");
}
