#include "protocol/program.h"
#include "protocol/route.h"

static size_t token_length(const char *token)
{
    return strcspn(token, " ");
}

/* Parses the tokens of `rest`, each of which follows a space. */
static const char *parse_values(const char *rest, fs_arena *arena, fs_value *values, size_t limit,
                                size_t *count)
{
    for (*count = 0; *rest != '\0'; ++*count) {
        if (*count == limit) {
            return "too many values";
        }
        const size_t length = token_length(rest + 1);
        const char *problem = fs_value_parse(rest + 1, length, arena, &values[*count]);
        if (problem != NULL) {
            return problem;
        }
        rest += length + 1;
    }
    return NULL;
}

const char *fs_check_operands(const fs_request *request)
{
    const fs_operation *operation = request->operation;
    if (operation->expressions[request->count] == NULL) {
        return "wrong number of operands";
    }
    bool has_float = false;
    bool has_complex = false;
    bool all_ints = true;
    for (size_t i = 0; i < request->count; i++) {
        const fs_value *operand = &request->operands[i];
        if ((operand->kind & operation->kinds[i]) == 0) {
            return "an operand is of a kind that the operation does not take";
        }
        has_float |=
            (operand->kind == FS_OBJECT ? operand->object->base : *operand).kind == FS_FLOAT;
        has_complex |= operand->kind == FS_COMPLEX;
        all_ints &= (operand->kind & (FS_INT | FS_BOOL)) != 0;
    }
    if ((operation->flags & FS_NEEDS_FLOAT) && !has_float &&
        !((operation->flags & FS_OR_TWO_INTS) && all_ints)) {
        return "the operation needs a float operand";
    }
    if ((operation->flags & FS_NEEDS_COMPLEX) && !has_complex) {
        return "the operation needs a complex operand";
    }
    return request->route == NULL || request->route->takes(request)
               ? NULL
               : "the route does not take this operation and these operands";
}

/* A program need not name its route, since its operands tell which it is. */
static const char *check_program(fs_request *request, fs_arena *arena)
{
    fs_program program;
    const char *problem = fs_program_parse(request->operands[0].text, arena, &program);
    if (problem == NULL &&
        program.free_count != (request->count == 2 ? request->operands[1].list.count : 0)) {
        return "a program takes a list with one value for each variable that it does not assign";
    }
    request->count = problem == NULL && program.free_count > 0 ? 2 : 1;
    request->route = fs_route_of(request->count == 2 ? "@expression" : "@literal");
    return problem;
}

const char *fs_request_parse(const char *line, fs_arena *arena, fs_request *request)
{
    const size_t length = token_length(line);
    request->operation = fs_operation_of(line);
    if (request->operation == NULL) {
        return "unknown operation";
    }
    const bool has_route = line[strlen(request->operation->name)] == '@';
    request->route = has_route ? fs_route_of(line) : NULL;
    if (has_route && request->route == NULL) {
        return "unknown route";
    }
    const char *problem =
        parse_values(line + length, arena, request->operands, FS_MAX_OPERANDS, &request->count);
    problem = problem != NULL ? problem : fs_check_operands(request);
    return problem == NULL && (request->operation->flags & FS_PROGRAM)
               ? check_program(request, arena)
               : problem;
}

static const char *parse_raise(const char *type, fs_arena *arena, fs_reply *reply)
{
    const size_t length = token_length(type);
    if (length == 0 || *type == '<' ||
        strspn(type, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_.<") != length) {
        return "raise needs the name of an exception type";
    }
    char *name = fs_arena_take(arena, length + 1);
    g_strlcpy(name, type, length + 1);
    char *mark = strchr(name, '<');
    reply->exception = name;
    reply->bases = mark != NULL ? mark + 1 : "";
    name[strcspn(name, "<")] = '\0';
    const char *problem = parse_values(type + length, arena, reply->values, 1, &reply->count);
    return problem == NULL && reply->count == 1 && reply->values[0].kind != FS_STR
               ? "an exception's message is a str"
               : problem;
}

const char *fs_reply_parse(const char *line, fs_arena *arena, fs_reply *reply)
{
    reply->exception = NULL;
    reply->count = 0;
    if (strncmp(line, "ok", 2) == 0 && token_length(line) == 2) {
        reply->form = FS_REPLY_OK;
        return parse_values(line + 2, arena, reply->values, FS_MAX_RESULTS, &reply->count);
    }
    if (strncmp(line, "raise ", 6) == 0) {
        reply->form = FS_REPLY_RAISE;
        return parse_raise(line + 6, arena, reply);
    }
    reply->form = FS_REPLY_UNSUPPORTED;
    return strcmp(line, "unsupported") == 0 ? NULL : "a reply is ok, raise or unsupported";
}

void fs_put_request(GString *line, const fs_request *request)
{
    fs_put_word(line, request->operation->name);
    if (request->route != NULL) {
        g_string_append(g_string_append_c(line, '@'), request->route->name);
    }
    for (size_t i = 0; i < request->count; i++) {
        fs_put_value(line, &request->operands[i]);
    }
}

void fs_put_reply(GString *line, const fs_reply *reply)
{
    static const char *const forms[] = {"ok", "raise", "unsupported"};
    fs_put_word(line, forms[reply->form]);
    if (reply->form == FS_REPLY_RAISE) {
        fs_put_word(line, reply->exception);
    }
    for (size_t i = 0; i < reply->count; i++) {
        fs_put_value(line, &reply->values[i]);
    }
}

void fs_put_raise(GString *line, const char *type, const char *message)
{
    fs_put_word(line, "raise");
    fs_put_word(line, type);
    if (message != NULL) {
        fs_put_str(line, message);
    }
}
