#include "check/recording.h"

#include "base/error.h"

enum { MAX_QUOTED = 200 };

static void free_witness(void *pointer)
{
    fs_ask_function *witness = pointer;
    fs_subject_close(witness->subject);
    fs_judge_free(witness->judge);
    fs_batch_free(witness->batch);
    g_ptr_array_unref(witness->answers);
    g_free(witness);
}

GPtrArray *fs_witnesses_new(void)
{
    return g_ptr_array_new_with_free_func(free_witness);
}

static const fs_ask_function *witness_at(const GPtrArray *witnesses, unsigned index)
{
    return witnesses->pdata[index];
}

static int by_width_and_version(const void *left, const void *right)
{
    const fs_identity *a = (*(fs_ask_function *const *)left)->identity;
    const fs_identity *b = (*(fs_ask_function *const *)right)->identity;
    return a->hash_bits != b->hash_bits ? b->hash_bits - a->hash_bits
                                        : a->python_minor - b->python_minor;
}

bool fs_witnesses_add(GPtrArray *witnesses, const fs_subject_spec *spec, GError **error)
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
    fs_ask_function *witness = g_new(fs_ask_function, 1);
    *witness = (fs_ask_function){g_steal_pointer(&subject), identity,
                                 fs_judge_new(fs_identity_standard(identity, profile, true)),
                                 fs_batch_new(), g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(witnesses, witness);
    g_ptr_array_sort(witnesses, by_width_and_version);
    return true;
}

static bool depends_on_width(const char *request)
{
    const fs_policy policy = fs_operation_of(request)->policy;
    return policy == FS_MATCH_HASH || policy == FS_MATCH_EQUAL_HASH;
}

/* Builds of the first one's hash width answer everything; the others, only about hashes. The
 * vectors of edition 1 also hold what a version says to an operation that came after it. */
static bool is_asked(const GPtrArray *witnesses, const fs_ask_function *witness,
                     const char *request)
{
    const fs_operation *operation = fs_operation_of(request);
    if ((operation->flags & FS_ANNOUNCED) && witness->identity->python_minor < operation->since) {
        return false;
    }
    return witness->identity->hash_bits == witness_at(witnesses, 0)->identity->hash_bits ||
           depends_on_width(request);
}

static bool keep_answer(fs_ask_function *witness, const fs_exchange *exchange, GError **error)
{
    const char *name = witness->identity->name;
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
        fs_judge_settle(witness->judge, exchange->request, exchange->reply, settled);
    }
    g_ptr_array_add(witness->answers, settled != NULL ? g_string_free(settled, false) : NULL);
    return true;
}

bool fs_witnesses_ask(GPtrArray *witnesses, const GPtrArray *requests, size_t *failed,
                      GError **error)
{
    for (unsigned w = 0; w < witnesses->len; w++) {
        fs_ask_function *witness = witnesses->pdata[w];
        fs_batch_clear(witness->batch);
        for (unsigned i = 0; i < requests->len; i++) {
            if (is_asked(witnesses, witness, requests->pdata[i])) {
                fs_batch_add(witness->batch, requests->pdata[i], NULL);
            }
        }
        fs_subject_begin(witness->subject, witness->batch);
    }
    bool answered = true;
    for (unsigned w = 0; w < witnesses->len; w++) {
        fs_ask_function *witness = witnesses->pdata[w];
        fs_subject_finish(witness->subject, witness->batch);
        g_ptr_array_set_size(witness->answers, 0);
        for (size_t i = 0, next = 0; answered && i < requests->len; i++) {
            if (is_asked(witnesses, witness, requests->pdata[i])) {
                answered = keep_answer(witness, fs_batch_at(witness->batch, next++), error);
                *failed = i;
            } else {
                g_ptr_array_add(witness->answers, NULL);
            }
        }
    }
    return answered;
}

static bool check_builds_agree(const GPtrArray *witnesses, size_t index, GError **error)
{
    for (unsigned w = 1; w < witnesses->len; w++) {
        const fs_ask_function *a = witness_at(witnesses, w - 1);
        const fs_ask_function *b = witness_at(witnesses, w);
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

/* Witnesses of one hash width, from `first` up to but not including `end`. */
typedef struct span {
    unsigned first;
    unsigned end;
} span;

/* The longest stretch of `all` round witness `member` that gives its answer. */
static span agreeing(const GPtrArray *witnesses, size_t index, span all, unsigned member)
{
    const char *answer = witness_at(witnesses, member)->answers->pdata[index];
    span run = {member, member + 1};
    while (run.first > all.first &&
           g_strcmp0(witness_at(witnesses, run.first - 1)->answers->pdata[index], answer) == 0) {
        run.first--;
    }
    while (run.end < all.end &&
           g_strcmp0(witness_at(witnesses, run.end)->answers->pdata[index], answer) == 0) {
        run.end++;
    }
    return run;
}

static void put_versions(GString *vectors, const GPtrArray *witnesses, span all, span run)
{
    const int oldest = witness_at(witnesses, run.first)->identity->python_minor;
    const int newest = witness_at(witnesses, run.end - 1)->identity->python_minor;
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
static const fs_ask_function *narrow_witness(const GPtrArray *witnesses, span all, span run)
{
    for (unsigned w = all.end; w < witnesses->len; w++) {
        const int minor = witness_at(witnesses, w)->identity->python_minor;
        if ((run.first == all.first ||
             minor >= witness_at(witnesses, run.first)->identity->python_minor) &&
            (run.end == all.end ||
             minor <= witness_at(witnesses, run.end - 1)->identity->python_minor)) {
            return witness_at(witnesses, w);
        }
    }
    return NULL;
}

bool fs_witnesses_write(const GPtrArray *witnesses, size_t index, const char *request,
                        const char *comment, GString *vectors, GError **error)
{
    if (!check_builds_agree(witnesses, index, error)) {
        return false;
    }
    const int width = witness_at(witnesses, 0)->identity->hash_bits;
    span all = {0, 0};
    while (all.end < witnesses->len &&
           witness_at(witnesses, all.end)->identity->hash_bits == width) {
        all.end++;
    }
    /* That every witness is too old for the operation says nothing about later versions. */
    if (witness_at(witnesses, all.end - 1)->identity->python_minor <
        fs_operation_of(request)->since) {
        return true;
    }
    for (span run = {0, 0}; run.end < all.end;) {
        run = agreeing(witnesses, index, all, run.end);
        const fs_ask_function *narrow = narrow_witness(witnesses, all, run);
        const char *answers[] = {witness_at(witnesses, run.first)->answers->pdata[index],
                                 narrow != NULL ? narrow->answers->pdata[index] : NULL};
        /* A hash is free of its width only once both widths have been seen to give it. */
        const bool by_width = answers[1] != NULL
                                  ? g_strcmp0(answers[0], answers[1]) != 0
                                  : fs_operation_of(request)->policy == FS_MATCH_HASH;
        for (int i = 0; i <= by_width && answers[i] != NULL; i++) {
            g_string_append_printf(vectors, "%s => %s", request, answers[i]);
            put_versions(vectors, witnesses, all, run);
            if (by_width) {
                g_string_append_printf(vectors, " @hash%d", i == 0 ? width : 31);
            }
            g_string_append_printf(vectors, "%s%s\n", *comment != '\0' ? "  # " : "", comment);
            comment = "";
        }
    }
    return true;
}
