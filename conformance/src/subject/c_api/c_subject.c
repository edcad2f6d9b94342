#include "subject/c_api/c_subject.h"

#include <stdlib.h>

#include "os/file.h"
#include "os/system.h"
#include "protocol/c_calls.h"
#include "subject/launch.h"

static char *directory;

static void remove_directory(void)
{
    fs_remove_tree(directory);
    g_free(directory);
}

char **fs_c_api_subject(const char *command, GError **error)
{
    if (directory == NULL && fs_require_unix("--c-api", error) &&
        (directory = fs_make_temporary_directory(error)) != NULL) {
        atexit(remove_directory);
    }
    g_auto(GStrv) python =
        directory != NULL ? fs_python_command(command, "adapters/c_api/c_adapter.py", error) : NULL;
    if (python == NULL) {
        return NULL;
    }
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_addv(words, (const char **)python);
    g_strv_builder_add(words, directory);
    return g_strv_builder_end(words);
}

bool fs_put_c_reproducer(GString *script, fs_subject *subject, const fs_request *request,
                         fs_spelling spelling)
{
    const char *call = fs_c_call(request);
    if (call == NULL || subject == NULL) {
        return false;
    }
    g_autoptr(GString) text = g_string_new(call);
    for (size_t i = 0; i < request->count; i++) {
        fs_python_value(g_string_append_c(text, '\n'), &request->operands[i], spelling);
    }
    g_autoptr(GString) line = g_string_new("reproducer");
    fs_put_text(line, FS_STR, text->str, text->len);
    const fs_exchange *exchange = fs_subject_ask_one(subject, line->str);

    g_autoptr(fs_arena) arena = fs_arena_new();
    fs_reply reply;
    if (exchange->outcome != FS_ANSWERED ||
        fs_reply_parse(exchange->reply, arena, &reply) != NULL || reply.form != FS_REPLY_OK ||
        reply.count != 1 || reply.values[0].kind != FS_STR) {
        return false;
    }
    g_string_append(script, reply.values[0].text.bytes);
    return true;
}
