#include "subject/compiled/reproducer.h"

#include "protocol/route_source.h"

/* The request and its reply are described in adapters/compiled/driver.py. */
bool fs_put_typed_reproducer(GString *script, fs_subject *subject, const fs_result *result)
{
    g_autoptr(GString) line = g_string_new("reproducer ");
    fs_put_wire_request(line, result->asked->request);
    const fs_exchange *exchange = fs_subject_ask_one(subject, line->str);

    g_autoptr(fs_arena) arena = fs_arena_new();
    fs_request request;
    fs_reply reply;
    if (exchange->outcome != FS_ANSWERED ||
        fs_reply_parse(exchange->reply, arena, &reply) != NULL || reply.form != FS_REPLY_OK ||
        reply.count != 2 || reply.values[0].kind != FS_STR || reply.values[1].kind != FS_STR ||
        fs_request_parse(result->asked->request, arena, &request) != NULL) {
        return false;
    }
    const bool has_values = (request.operation->flags & FS_PROGRAM) && request.count == 2;
    const fs_value *values = has_values ? request.operands[1].list.items : request.operands;
    const size_t count = has_values ? request.operands[1].list.count : request.count;
    const fs_text places = reply.values[1].text;
    g_string_append_printf(script, "%sf(", reply.values[0].text.bytes);
    for (size_t i = 0; i < places.length && (size_t)(places.bytes[i] - 'a') < count; i++) {
        fs_python_value(g_string_append(script, i > 0 ? ", " : ""), &values[places.bytes[i] - 'a'],
                        FS_AS_LITERALS);
    }
    g_string_append_c(script, ')');
    return true;
}
