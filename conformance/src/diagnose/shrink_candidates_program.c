#include "diagnose/shrink_candidates_program.h"

#include "protocol/program.h"

typedef struct editor {
    const fs_request *request;
    fs_program program;
    GPtrArray *lines;
} editor;

/* The value that the request binds to a name; NULL if there is none. */
static const fs_value *value_of(const editor *e, fs_text name)
{
    for (size_t i = 0; i < e->program.free_count; i++) {
        const fs_text own = e->program.names[e->program.free[i]];
        if (own.length == name.length && memcmp(own.bytes, name.bytes, name.length) == 0) {
            return &e->request->operands[1].list.items[i];
        }
    }
    return NULL;
}

/* Each variable that is left keeps its value. */
static void propose(const editor *e, fs_text span, fs_text replacement)
{
    const fs_text whole = e->request->operands[0].text;
    g_autoptr(GString) text = g_string_new_len(whole.bytes, span.bytes - whole.bytes);
    g_string_append(g_string_append_len(text, replacement.bytes, (gssize)replacement.length),
                    span.bytes + span.length);
    g_autoptr(fs_arena) arena = fs_arena_new();
    fs_program program;
    fs_value items[FS_MAX_VARIABLES];
    if (fs_program_parse((fs_text){text->str, text->len}, arena, &program) != NULL) {
        return;
    }
    for (size_t i = 0; i < program.free_count; i++) {
        const fs_value *value = value_of(e, program.names[program.free[i]]);
        if (value == NULL) {
            return;
        }
        items[i] = *value;
    }
    GString *line = g_string_new(program.free_count > 0 ? "program@expression" : "program@literal");
    fs_put_str(line, text->str);
    if (program.free_count > 0) {
        fs_put_value(line, &(fs_value){.kind = FS_LIST, .list = {items, program.free_count}});
    }
    g_ptr_array_add(e->lines, g_string_free(line, FALSE));
}

static void simplify(const editor *e, const fs_node *node)
{
    if (node->kind != FS_NODE_ASSIGN) {
        propose(e, node->span, (fs_text){"1.0", strlen("1.0")});
    }
    for (size_t i = 0; node->kind == FS_NODE_FLOAT && i < node->span.length; i++) {
        propose(e, (fs_text){node->span.bytes + i, 1}, (fs_text){"", 0});
    }
    for (const fs_node *child = node->child; child != NULL; child = child->next) {
        propose(e, node->span, child->span);
        simplify(e, child);
    }
}

void fs_simpler_programs(const fs_request *request, GPtrArray *lines)
{
    g_autoptr(fs_arena) arena = fs_arena_new();
    editor e = {request, .lines = lines};
    const fs_text whole = request->operands[0].text;
    fs_program_parse(whole, arena, &e.program);
    for (const fs_node *line = e.program.statements; line != NULL; line = line->next) {
        const char *end = line->span.bytes + line->span.length;
        if (line->next != NULL) {
            propose(
                &e,
                (fs_text){line->span.bytes, (size_t)(line->next->span.bytes - line->span.bytes)},
                (fs_text){"", 0});
            propose(&e, (fs_text){end, (size_t)(whole.bytes + whole.length - end)},
                    (fs_text){"", 0});
        }
        simplify(&e, line);
    }
}
