#include "check/record.h"

#include "base/files.h"
#include "cases/record/case_file.h"
#include "check/recording.h"
#include "protocol/python.h"
#include "subject/c_api/c_subject.h"
#include "subject/launch.h"

/* Nobody reads through a group of more cases, and comments would be a quarter of its size. */
enum { MAX_COMMENT = 72, MAX_COMMENTED_CASES = 300 };

typedef struct recording {
    const fs_case_file *file;
    GPtrArray *recorded_from;
    GString *vectors;
    size_t recorded;
} recording;

/* The request as Python, or nothing if that is too long to help. */
static GString *comment_on(const char *text)
{
    g_autoptr(fs_arena) arena = fs_arena_new();
    GString *comment = g_string_new("");
    fs_request request;
    if (fs_request_parse(text, arena, &request) == NULL) {
        fs_python_request(comment, &request, FS_AS_LITERALS, false);
    }
    return comment->len > MAX_COMMENT ? g_string_truncate(comment, 0) : comment;
}

static bool blame(const recording *job, const fs_written *written, GError **error)
{
    g_prefix_error(error, "%s:%zu: %.200s: ", job->file->path, written->line, written->request);
    return false;
}

static bool record_section(recording *job, const fs_section *section, GError **error)
{
    const fs_written *cases = (const fs_written *)(void *)section->cases->data;
    g_autoptr(GPtrArray) requests = g_ptr_array_new();
    for (unsigned i = 0; i < section->cases->len; i++) {
        g_ptr_array_add(requests, cases[i].request);
    }
    size_t failed = 0;
    if (!fs_recording_ask(job->recorded_from, requests, &failed, error)) {
        return blame(job, &cases[failed], error);
    }
    g_string_append_printf(job->vectors, "\n%s", section->heading->str);
    const bool commented = section->family == NULL && requests->len <= MAX_COMMENTED_CASES;
    for (unsigned i = 0; i < requests->len; i++) {
        const char *request = cases[i].request;
        const size_t before = job->vectors->len;
        g_autoptr(GString) comment = commented ? comment_on(request) : g_string_new("");
        if (!fs_recording_write(job->recorded_from, i, request, comment->str, job->vectors,
                                error)) {
            return blame(job, &cases[i], error);
        }
        if (job->vectors->len == before) {
            g_printerr("floatspec: %s:%zu: left out, as no Python given supports it: %.200s\n",
                       job->file->path, cases[i].line, request);
        } else {
            job->recorded++;
        }
    }
    return true;
}

static bool open_pythons(GPtrArray *recorded_from, char **names,
                         char **(*command_of)(const char *, GError **), fs_subject_spec spec,
                         GError **error)
{
    for (char **name = names; name != NULL && *name != NULL; name++) {
        g_auto(GStrv) argv = command_of(*name, error);
        spec.argv = argv;
        if (argv == NULL || !fs_recording_add(recorded_from, &spec, error)) {
            return false;
        }
    }
    return true;
}

static bool has_c_api_case(const fs_case_file *file)
{
    bool found = false;
    for (unsigned i = 0; i < file->sections->len; i++) {
        found |= fs_any_is_c_api(((const fs_section *)file->sections->pdata[i])->cases);
    }
    return found;
}

bool fs_record(const fs_settings *settings, const char *path, char **pythons, char **nodes,
               GError **error)
{
    g_autoptr(fs_case_file) file = fs_case_file_load(path, error);
    g_autoptr(GPtrArray) recorded_from = fs_recording_new();
    if (file == NULL ||
        !open_pythons(recorded_from, pythons, fs_python_subject, settings->subject, error) ||
        !open_pythons(recorded_from, nodes, fs_node_subject, settings->subject, error) ||
        !fs_case_file_expand(file, pythons[g_strv_length(pythons) - 1], error)) {
        return false;
    }
    if (has_c_api_case(file)) {
        g_ptr_array_set_size(recorded_from, 0);
        if (!open_pythons(recorded_from, pythons, fs_c_api_subject, settings->subject, error)) {
            return false;
        }
    }
    g_autofree char *stamp = fs_case_file_stamp(file);
    g_autoptr(GString) vectors = g_string_append(g_string_new(stamp), "@format 1\n");
    if (file->edition > 1) {
        g_string_append_printf(vectors, "@edition %d\n", file->edition);
    }
    recording job = {file, recorded_from, vectors, 0};
    for (unsigned i = 0; i < file->sections->len; i++) {
        const fs_section *section = file->sections->pdata[i];
        if (section->cases->len > 0) {
            if (!record_section(&job, section, error)) {
                return false;
            }
        } else if (i > 0) {
            return fs_fail(error, "%s:%zu: this group has no case of its own", path, section->line);
        }
    }
    if (job.recorded == 0) {
        return fs_fail(error, "%s: there is no case to record", path);
    }
    if (!fs_write_file(settings->output, vectors->str, vectors->len, error)) {
        return false;
    }
    g_printerr("floatspec: recorded %zu case%s from %s\n", job.recorded,
               job.recorded == 1 ? "" : "s", path);
    return true;
}
