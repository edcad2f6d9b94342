#include "export/export.h"

#include "base/files.h"
#include "export/corpus.h"
#include "export/fit.h"
#include "export/versions.h"
#include "protocol/route.h"
#include "subject/transcript.h"

static bool write_json_lines(const fs_export *export, GString *out, GError **error)
{
    (void)error;
    for (guint i = 0; i < export->cases->len; i++) {
        const fs_exported_case *exported = fs_exported_at(export, i);
        const char *rule = exported->group->rule;
        /* clang-format off */
        json_auto_t *record = json_pack("{si ss ss ss? ss ss ss sO}",
                                        "schema", 1,
                                        "profile", pf_profile_name(export->profile),
                                        "group", exported->group->name,
                                        "rule", rule[0] != '\0' ? rule : NULL,
                                        "request", exported->request,
                                        "expected", exported->expected,
                                        "python", exported->python,
                                        "traits", exported->traits);
        /* clang-format on */
        g_autofree char *line = json_dumps(record, JSON_ENSURE_ASCII);
        g_string_append_c(g_string_append(out, line), '\n');
    }
    return true;
}

static bool write_requests(const fs_export *export, GString *out, GError **error)
{
    (void)error;
    g_autoptr(GHashTable) written = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) requests = g_ptr_array_new();
    for (guint i = 0; i < export->cases->len; i++) {
        char *request = (char *)fs_exported_at(export, i)->request;
        if (g_hash_table_add(written, request)) {
            g_ptr_array_add(requests, request);
        }
    }
    fs_put_requests(out, requests);
    return true;
}

static fs_export_writer *find_writer(const char *format)
{
    static const struct {
        const char *name;
        fs_export_writer *write;
    } formats[] = {{"python", fs_export_program},
                   {"pytest", fs_export_pytest},
                   {"unittest", fs_export_unittest},
                   {"jsonl", write_json_lines},
                   {"requests", write_requests}};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (strcmp(format, formats[i].name) == 0) {
            return formats[i].write;
        }
    }
    return NULL;
}

bool fs_troubles_compilers(const fs_exported_case *exported)
{
    const char *request = exported->request;
    /* A folder may crash on these. */
    const bool is_wild_power =
        strstr(exported->python, "**") != NULL &&
        (strstr(exported->expected, " c:") != NULL || strstr(exported->python, "1e999") != NULL);
    const bool is_past_floats = g_regex_match_simple(" i:-?[0-9a-f]{256}", request, 0, 0);
    /* A variable keeps the type of its first value. */
    const bool assigns =
        (fs_operation_of(request)->flags & FS_PROGRAM) && strstr(request, "\\20;=\\20;") != NULL;
    /* Each such case would define the same class or global again. */
    const bool defines = fs_route_of(request) != NULL && fs_route_of(request)->definitions != NULL;
    return defines || is_wild_power || is_past_floats || assigns ||
           g_str_has_prefix(exported->expected, "raise TypeError");
}

/* A route that went through exec would check the interpreter, and not the compiler. */
static void drop_uncompilable(GArray *cases)
{
    for (guint i = cases->len; i-- > 0;) {
        const fs_exported_case *exported = &g_array_index(cases, fs_exported_case, i);
        if (fs_route_of(exported->request) != NULL && fs_troubles_compilers(exported)) {
            g_array_remove_index(cases, i);
        }
    }
}

static bool write_cases(fs_export *export, fs_export_writer *write, size_t kilobytes, GString *out,
                        GError **error)
{
    if (export->is_for_compiler) {
        drop_uncompilable(export->cases);
    }
    return (export->cases->len > 0 || fs_fail(error, "nothing to check: no case is selected")) &&
           (kilobytes > 0 ? fs_export_to_fit(export, write, kilobytes, out, error)
                          : write(export, out, error));
}

bool fs_export_cases(fs_export_options options, GError **error)
{
    fs_export_writer *write = find_writer(options.format);
    /* A baseline holds the answers for computed operands. */
    const bool is_vendored = write == fs_export_unittest;
    const char *operands = options.operands != NULL ? options.operands
                           : is_vendored            ? "computed"
                                                    : "literal";
    const bool is_corpus = strcmp(options.format, "corpus") == 0;
    if (write == NULL && !is_corpus) {
        return fs_fail(error, "--format takes python, pytest, unittest, jsonl, requests or corpus");
    }
    if (strcmp(operands, "literal") != 0 && strcmp(operands, "computed") != 0) {
        return fs_fail(error, "--operands takes literal or computed");
    }
    if (options.is_for_compiler && write != fs_export_program) {
        return fs_fail(error, "--compiled goes only with --format python");
    }
    if (options.baseline != NULL && !is_vendored) {
        return fs_fail(error, "--baseline goes only with --format unittest");
    }
    g_autoptr(fs_vectors) vectors =
        fs_vectors_load((const char *const *)options.selection->vectors, error);
    if (vectors == NULL || is_corpus) {
        return vectors != NULL && fs_export_corpus(options, vectors, error);
    }
    fs_export export = {options.profile,
                        options.level,
                        write == write_requests,
                        strcmp(operands, "literal") == 0 ? FS_AS_LITERALS : FS_AS_COMPUTED,
                        options.selection->routes != NULL,
                        options.is_for_compiler,
                        is_vendored && !options.names_profile,
                        NULL};
    g_autoptr(GString) out = g_string_new(NULL);
    const bool done =
        (is_vendored ? fs_export_gather_versions(&export, &options, vectors, error)
                     : fs_export_gather(&export, options.selection, vectors, error)) &&
        write_cases(&export, write, options.kilobytes, out, error) &&
        fs_write_file(options.output, out->str, out->len, error);
    g_array_unref(export.cases);
    return done;
}
