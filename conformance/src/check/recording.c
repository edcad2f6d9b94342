#include "check/recording.h"

#include "base/error.h"

enum { MAX_QUOTED = 200 };

static void free_python(void *pointer)
{
    fs_recorded_python *python = pointer;
    fs_subject_close(python->subject);
    fs_judge_free(python->judge);
    fs_batch_free(python->batch);
    g_ptr_array_unref(python->answers);
    g_free(python);
}

GPtrArray *fs_recording_new(void)
{
    return g_ptr_array_new_with_free_func(free_python);
}

static const fs_recorded_python *python_at(const GPtrArray *pythons, unsigned index)
{
    return pythons->pdata[index];
}

static int by_width_and_version(const void *left, const void *right)
{
    const fs_identity *a = (*(fs_recorded_python *const *)left)->identity;
    const fs_identity *b = (*(fs_recorded_python *const *)right)->identity;
    return a->hash_bits != b->hash_bits ? b->hash_bits - a->hash_bits
                                        : a->python_minor - b->python_minor;
}

bool fs_recording_add(GPtrArray *pythons, const fs_subject_spec *spec, GError **error)
{
    g_autoptr(fs_subject) subject = fs_subject_open(spec, error);
    if (subject == NULL) {
        return false;
    }
    const fs_identity *identity = fs_subject_identity(subject);
    const pf_profile *profile = pf_profile_find(3, identity->python_minor);
    const bool is_cpython =
        g_str_has_prefix(identity->name, "CPython") || g_str_has_prefix(identity->name, "Pyodide");
    if (!is_cpython || profile == NULL) {
        return fs_fail(error, "vectors are recorded from CPython %s to %s, not from %s",
                       pf_profile_name(pf_profile_at(0)), pf_profile_name(pf_profile_newest()),
                       identity->name);
    }
    fs_recorded_python *python = g_new(fs_recorded_python, 1);
    *python =
        (fs_recorded_python){g_steal_pointer(&subject), identity,
                             fs_judge_new(fs_identity_standard(identity, profile, FS_LEVEL_STRICT)),
                             fs_batch_new(), g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(pythons, python);
    g_ptr_array_sort(pythons, by_width_and_version);
    return true;
}

static bool depends_on_width(const char *request)
{
    const fs_policy policy = fs_operation_of(request)->policy;
    return policy == FS_MATCH_HASH || policy == FS_MATCH_EQUAL_HASH;
}

/* Builds of the first one's hash width answer everything; the others, only about hashes. */
static bool is_asked(const GPtrArray *pythons, const fs_recorded_python *python,
                     const char *request)
{
    const fs_operation *operation = fs_operation_of(request);
    if (python->identity->python_minor < fs_since(operation, fs_route_of(request))) {
        return false;
    }
    return python->identity->hash_bits == python_at(pythons, 0)->identity->hash_bits ||
           depends_on_width(request);
}

static bool keep_answer(fs_recorded_python *python, const fs_exchange *exchange, GError **error)
{
    const char *name = python->identity->name;
    if (exchange->outcome != FS_ANSWERED) {
        return fs_fail(error, "%s gave no answer: %s", name, exchange->detail);
    }
    g_autoptr(fs_arena) arena = fs_arena_new();
    fs_reply reply;
    const char *problem = fs_reply_parse(exchange->reply, arena, &reply);
    if (problem != NULL) {
        return fs_fail(error, "%s gave a malformed reply: %s", name, problem);
    }
    GString *settled = reply.form == FS_REPLY_UNSUPPORTED ? NULL : g_string_new("");
    if (settled != NULL) {
        fs_judge_forget(python->judge);
        fs_put_settled(settled,
                       fs_case_from_recording(python->judge, exchange->request, "ok", NULL),
                       exchange->reply);
    }
    g_ptr_array_add(python->answers, settled != NULL ? g_string_free(settled, false) : NULL);
    return true;
}

/* CPython has no JavaScript. The answer on a route is that of the plain operation. */
static void add_request(fs_batch *batch, const char *request)
{
    const fs_route *route = fs_route_of(request);
    g_autoptr(GString) line = g_string_new(request);
    if (route != NULL && route->is_javascript) {
        g_string_erase(line, strchr(request, '@') - request, (gssize)strlen(route->name) + 1);
    }
    fs_batch_add(batch, line->str, NULL);
}

bool fs_recording_ask(GPtrArray *pythons, const GPtrArray *requests, size_t *failed, GError **error)
{
    for (unsigned w = 0; w < pythons->len; w++) {
        fs_recorded_python *python = pythons->pdata[w];
        fs_batch_clear(python->batch);
        for (unsigned i = 0; i < requests->len; i++) {
            if (is_asked(pythons, python, requests->pdata[i])) {
                add_request(python->batch, requests->pdata[i]);
            }
        }
        fs_subject_begin(python->subject, python->batch);
    }
    bool answered = true;
    for (unsigned w = 0; w < pythons->len; w++) {
        fs_recorded_python *python = pythons->pdata[w];
        fs_subject_finish(python->subject, python->batch);
        g_ptr_array_set_size(python->answers, 0);
        for (size_t i = 0, next = 0; answered && i < requests->len; i++) {
            if (is_asked(pythons, python, requests->pdata[i])) {
                answered = keep_answer(python, fs_batch_at(python->batch, next++), error);
                *failed = i;
            } else {
                g_ptr_array_add(python->answers, NULL);
            }
        }
    }
    return answered;
}

static bool check_builds_agree(const GPtrArray *pythons, size_t index, GError **error)
{
    for (unsigned w = 1; w < pythons->len; w++) {
        const fs_recorded_python *a = python_at(pythons, w - 1);
        const fs_recorded_python *b = python_at(pythons, w);
        const char *said[] = {a->answers->pdata[index], b->answers->pdata[index]};
        if (by_width_and_version(&a, &b) == 0 && g_strcmp0(said[0], said[1]) != 0) {
            return fs_fail(error, "two builds of one version disagree\n  %s: %.*s\n  %s: %.*s",
                           a->identity->name, MAX_QUOTED, said[0] != NULL ? said[0] : "unsupported",
                           b->identity->name, MAX_QUOTED,
                           said[1] != NULL ? said[1] : "unsupported");
        }
    }
    return true;
}

/* Pythons of one hash width, from `first` up to but not including `end`. */
typedef struct span {
    unsigned first;
    unsigned end;
} span;

/* The longest stretch of `all` round Python `member` that gives its answer. */
static span agreeing(const GPtrArray *pythons, size_t index, span all, unsigned member)
{
    const char *answer = python_at(pythons, member)->answers->pdata[index];
    span run = {member, member + 1};
    while (run.first > all.first &&
           g_strcmp0(python_at(pythons, run.first - 1)->answers->pdata[index], answer) == 0) {
        run.first--;
    }
    while (run.end < all.end &&
           g_strcmp0(python_at(pythons, run.end)->answers->pdata[index], answer) == 0) {
        run.end++;
    }
    return run;
}

static void put_versions(GString *vectors, const GPtrArray *pythons, span all, span run)
{
    const int oldest = python_at(pythons, run.first)->identity->python_minor;
    const int newest = python_at(pythons, run.end - 1)->identity->python_minor;
    if (run.first == all.first && run.end == all.end) {
        return;
    }
    g_string_append_printf(vectors, " @3.%d", oldest);
    if (run.end == all.end) {
        g_string_append_c(vectors, '+');
    } else if (newest != oldest) {
        g_string_append_printf(vectors, "-3.%d", newest);
    }
}

/* The 31-bit build that speaks for the versions of `run`, or NULL. */
static const fs_recorded_python *narrow_python(const GPtrArray *pythons, span all, span run)
{
    for (unsigned w = all.end; w < pythons->len; w++) {
        const int minor = python_at(pythons, w)->identity->python_minor;
        if ((run.first == all.first ||
             minor >= python_at(pythons, run.first)->identity->python_minor) &&
            (run.end == all.end ||
             minor <= python_at(pythons, run.end - 1)->identity->python_minor)) {
            return python_at(pythons, w);
        }
    }
    return NULL;
}

bool fs_recording_write(const GPtrArray *pythons, size_t index, const char *request,
                        const char *comment, GString *vectors, GError **error)
{
    if (!check_builds_agree(pythons, index, error)) {
        return false;
    }
    const int width = python_at(pythons, 0)->identity->hash_bits;
    span all = {0, 0};
    while (all.end < pythons->len && python_at(pythons, all.end)->identity->hash_bits == width) {
        all.end++;
    }
    /* That every Python is too old for the operation says nothing about later versions. */
    if (python_at(pythons, all.end - 1)->identity->python_minor <
        fs_since(fs_operation_of(request), fs_route_of(request))) {
        return true;
    }
    for (span run = {0, 0}; run.end < all.end;) {
        run = agreeing(pythons, index, all, run.end);
        const fs_recorded_python *narrow = narrow_python(pythons, all, run);
        const char *answers[] = {python_at(pythons, run.first)->answers->pdata[index],
                                 narrow != NULL ? narrow->answers->pdata[index] : NULL};
        /* A hash is free of its width only once both widths have been seen to give it. */
        const bool by_width = answers[1] != NULL
                                  ? g_strcmp0(answers[0], answers[1]) != 0
                                  : fs_operation_of(request)->policy == FS_MATCH_HASH;
        for (int i = 0; i <= by_width && answers[i] != NULL; i++) {
            g_string_append_printf(vectors, "%s => %s", request, answers[i]);
            put_versions(vectors, pythons, all, run);
            if (by_width) {
                g_string_append_printf(vectors, " @hash%d", i == 0 ? width : 31);
            }
            g_string_append_printf(vectors, "%s%s\n", *comment != '\0' ? "  # " : "", comment);
            comment = "";
        }
    }
    return true;
}
