/* Reading a JSON report back. Totals and other derived fields are computed afresh. */
#include <jansson.h>

#include "base/files.h"
#include "os/file.h"
#include "protocol/python.h"
#include "report/model.h"

#define MAX_COUNT (INT64_C(1) << 40) /* far past any run, and no sum of such overflows */

typedef struct reader {
    fs_report *report;
    char *problem; /* with the first field that is absent or wrong; or NULL */
} reader;

static bool require(reader *r, bool holds, const char *field)
{
    if (!holds && r->problem == NULL) {
        r->problem = g_strdup_printf("\"%s\" is missing or wrong", field);
    }
    return holds;
}

/* As json_unpack. A text that may be null is taken with "o", for json_string_value. */
static bool unpack(reader *r, json_t *object, const char *format, ...)
{
    json_error_t error;
    va_list fields;
    va_start(fields, format);
    const bool fits = json_vunpack_ex(object, &error, 0, format, fields) == 0;
    va_end(fields);
    if (!fits && r->problem == NULL) {
        r->problem = g_strdup(error.text);
    }
    return fits;
}

static uint64_t count_of(reader *r, const json_t *object, const char *field, json_int_t limit)
{
    const json_t *number = json_object_get(object, field);
    const json_int_t value = json_integer_value(number);
    return require(r, json_is_integer(number) && value >= 0 && value <= limit, field)
               ? (uint64_t)value
               : 0;
}

/* NULL if it is absent or null. */
static const char *text_of(const json_t *object, const char *field)
{
    return json_string_value(json_object_get(object, field));
}

static void read_texts(reader *r, json_t *array, GPtrArray *list)
{
    const char *text = NULL;
    for (size_t i = 0;
         i < json_array_size(array) && unpack(r, json_array_get(array, i), "s", &text); i++) {
        fs_report_add_text(r->report, list, text);
    }
}

static void read_gaps(reader *r, json_t *object, GArray *gaps)
{
    for (void *item = json_object_iter(object); item != NULL;
         item = json_object_iter_next(object, item)) {
        const char *operation = json_object_iter_key(item);
        fs_report_add_gap(r->report, gaps, operation, count_of(r, object, operation, MAX_COUNT));
    }
}

static void read_group(reader *r, json_t *object)
{
    fs_group_row row;
    json_t *rule = NULL;
    json_t *counts = NULL;
    if (unpack(r, object, "{ss ss so so}", "name", &row.name, "area", &row.area, "rule", &rule,
               "counts", &counts)) {
        row.rule = json_string_value(rule);
        for (size_t verdict = 0; verdict < FS_VERDICT_COUNT; verdict++) {
            row.counts[verdict] = count_of(r, counts, fs_verdict_names[verdict], MAX_COUNT);
        }
        fs_report_add_group(r->report, &row);
    }
}

/* The fields that the first release did not write. */
static void read_additions(reader *r, json_t *object, fs_example *example)
{
    const json_t *nearest = json_object_get(object, "nearest_pass");
    const json_t *shared = json_object_get(object, "shared");
    example->rule =
        json_object_get(object, "rule") != NULL ? text_of(object, "rule") : example->rule;
    example->script = text_of(object, "script");
    example->plain_is_right = json_is_true(json_object_get(object, "plain_is_right"));
    example->shrunk = json_is_true(json_object_get(object, "shrunk"));
    example->nearest_python = text_of(nearest, "python");
    example->nearest_answer = text_of(nearest, "answer");
    if (json_object_get(object, "following") != NULL) {
        example->following = count_of(r, object, "following", (json_int_t)example->count);
    }
    for (size_t i = 0; i < json_array_size(shared); i++) {
        const char *name = json_string_value(json_array_get(shared, i));
        for (size_t bit = 0; fs_symptom_names[bit] != NULL; bit++) {
            example->shared |= g_strcmp0(name, fs_symptom_names[bit]) == 0 ? 1U << bit : 0;
        }
    }
}

static void read_example(reader *r, const fs_finding *finding, json_t *object)
{
    fs_example example = {.count = count_of(r, object, "count", MAX_COUNT),
                          .rule = finding->rule,
                          .why = text_of(object, "why"),
                          .detail = text_of(object, "detail")};
    const char *fault = NULL;
    int confirmed = 0;
    /* clang-format off */
    if (!unpack(r, object, "{ss ss ss ss ss ss sb ss ss}",
                "group", &example.group,
                "fault", &fault,
                "request", &example.request,
                "expected", &example.expected,
                "actual", &example.actual,
                "python", &example.python,
                "confirmed", &confirmed,
                "expected_python", &example.expected_python,
                "actual_python", &example.actual_python)) {
        return;
    }
    /* clang-format on */
    example.confirmed = confirmed;
    read_additions(r, object, &example);
    while (example.fault < FS_NO_FAULT && strcmp(fault, fs_fault_names[example.fault]) != 0) {
        example.fault++;
    }
    if (require(r, example.fault < FS_NO_FAULT, "fault")) {
        fs_report_add_example(r->report, finding, &example);
    }
}

static void read_finding(reader *r, json_t *object)
{
    fs_finding finding = {.cause = text_of(object, "cause"),
                          .mistake = text_of(object, "mistake"),
                          .rule = text_of(object, "rule")};
    int known = 0;
    json_t *examples = NULL;
    if (unpack(r, object, "{ss sb so}", "id", &finding.id, "known", &known, "examples",
               &examples) &&
        require(r, json_array_size(examples) > 0, "examples")) {
        finding.known = known;
        for (size_t i = 0; i < json_array_size(examples); i++) {
            read_example(r, &finding, json_array_get(examples, i));
        }
    }
}

/* Release 0.1 wrote one change of each kind, in the protocol's notation alone. */
static void read_change(reader *r, fs_drift_kind kind, json_t *object)
{
    fs_change change = {NULL,
                        text_of(object, "recorded"),
                        text_of(object, "actual"),
                        text_of(object, "python"),
                        text_of(object, "story"),
                        text_of(object, "flaky_line")};
    if (!unpack(r, object, "{ss}", "request", &change.request)) {
        return;
    }
    g_autoptr(fs_arena) arena = fs_arena_new();
    g_autoptr(GString) python = g_string_new(NULL);
    g_autoptr(GString) story = g_string_new("was ");
    fs_request request;
    if (change.python == NULL && fs_request_parse(change.request, arena, &request) == NULL) {
        fs_python_request(python, &request, FS_AS_LITERALS, false);
        fs_python_reply(story, request.operation, change.recorded ? change.recorded : "right",
                        true);
        fs_python_reply(g_string_append(story, ", and is now "), request.operation,
                        change.actual ? change.actual : "gone", true);
        change.python = python->str;
        change.story = story->str;
    }
    change.python = change.python != NULL ? change.python : change.request;
    fs_report_add_change(r->report, kind, change);
}

static void read_baseline(reader *r, json_t *object)
{
    const char *path = NULL;
    json_t *drifts = NULL;
    if (!unpack(r, object, "{ss so}", "path", &path, "drift", &drifts) ||
        !require(r, json_is_object(drifts), "drift")) {
        return;
    }
    r->report->baseline = fs_report_line(r->report, path);
    for (fs_drift_kind kind = 0; kind < FS_DRIFT_KIND_COUNT; kind++) {
        json_t *item = json_object_get(drifts, fs_drift_names[kind]);
        const json_t *cases = json_object_get(item, "cases");
        for (size_t i = 0; item != NULL && i < MAX(json_array_size(cases), 1); i++) {
            read_change(r, kind, cases != NULL ? json_array_get(cases, i) : item);
        }
        fs_drift *drift = &r->report->drifts[kind];
        const uint64_t count = item != NULL ? count_of(r, item, "count", MAX_COUNT) : 0;
        drift->count = MAX(drift->count, count);
    }
}

/* A reason that only a later release has is still counted. */
static void read_not_checked(reader *r, json_t *object)
{
    for (void *item = json_object_iter(object); item != NULL;
         item = json_object_iter_next(object, item)) {
        const char *key = json_object_iter_key(item);
        size_t why = FS_IS_CHECKED + 1;
        while (why < FS_REASON_COUNT && strcmp(key, fs_reasons[why].key) != 0) {
            why++;
        }
        r->report->not_checked[why < FS_REASON_COUNT ? why : FS_NO_RIGHT_ANSWER] +=
            count_of(r, object, key, MAX_COUNT);
    }
}

static void read_report(reader *r, json_t *root)
{
    fs_report *report = r->report;
    struct {
        const char *subject, *profile, *selection;
        int strict, complete;
        json_t *shard, *notices, *unsupported, *not_run, *baseline, *groups, *findings;
    } top;
    /* clang-format off */
    if (!unpack(r, root, "{ss ss ss sb sb so so so so so so so}",
                "subject", &top.subject,
                "profile", &top.profile,
                "selection", &top.selection,
                "strict", &top.strict,
                "complete", &top.complete,
                "shard", &top.shard,
                "notices", &top.notices,
                "unsupported", &top.unsupported,
                "not_run", &top.not_run,
                "baseline", &top.baseline,
                "groups", &top.groups,
                "findings", &top.findings)) {
        return;
    }
    /* clang-format on */
    report->subject = fs_report_line(report, top.subject);
    report->profile = fs_report_line(report, top.profile);
    report->selection = fs_report_line(report, top.selection);
    report->level = top.strict                                          ? FS_LEVEL_STRICT
                    : json_is_true(json_object_get(root, "documented")) ? FS_LEVEL_DOCUMENTED
                                                                        : FS_LEVEL_DEFAULT;
    report->fails_on_a_lack = json_is_true(json_object_get(root, "fails_on_a_lack"));
    report->knows_by_fault = json_is_true(json_object_get(root, "known_by_fault"));
    report->picked =
        text_of(root, "finding") != NULL ? fs_report_line(report, text_of(root, "finding")) : NULL;
    report->available =
        json_object_get(root, "available") ? count_of(r, root, "available", MAX_COUNT) : 0;
    read_not_checked(r, json_object_get(root, "not_checked"));
    report->complete = top.complete;
    report->hash_bits = (int)count_of(r, root, "hash_bits", 64);
    report->shard_count = (unsigned)count_of(r, top.shard, "count", INT_MAX);
    report->shard = (unsigned)count_of(r, top.shard, "index", report->shard_count);
    require(r, report->shard > 0, "index");
    require(r, json_array_size(top.groups) > 0 || !report->complete, "groups");
    require(r, json_is_array(top.findings), "findings");
    read_texts(r, top.notices, report->notices);
    read_texts(r, json_object_get(root, "narrowed_by"), report->narrowed_by);
    read_gaps(r, top.unsupported, report->unsupported);
    read_gaps(r, top.not_run, report->not_run);
    if (json_object_get(root, "waived") != NULL) {
        read_gaps(r, json_object_get(root, "waived"), report->waived);
    }
    if (!json_is_null(top.baseline)) {
        read_baseline(r, top.baseline);
    }
    for (size_t i = 0; i < json_array_size(top.groups); i++) {
        read_group(r, json_array_get(top.groups, i));
    }
    for (size_t i = 0; i < json_array_size(top.findings); i++) {
        read_finding(r, json_array_get(top.findings, i));
    }
    fs_report_sort(report);
}

static json_t *load_json(const char *path, GError **error)
{
    static const char bom[] = "\xef\xbb\xbf";
    fs_file_status status;
    if (fs_get_file_status(path, &status) && status.size > FS_MAX_FILE) {
        fs_fail(error, "%s: larger than %d MiB", path, FS_MAX_FILE >> 20);
        return NULL;
    }
    g_autofree char *contents = NULL;
    gsize length = 0;
    if (!g_file_get_contents(path, &contents, &length, error)) {
        return NULL;
    }
    const size_t start = g_str_has_prefix(contents, bom) ? strlen(bom) : 0;
    json_error_t problem;
    json_t *root = json_loadb(contents + start, length - start, 0, &problem);
    if (root == NULL) {
        g_autofree char *cause = fs_printable(problem.text, strlen(problem.text), SIZE_MAX);
        fs_fail(error, "%s:%d: not a report in --format json: %s", path, problem.line, cause);
    }
    return root;
}

fs_report *fs_report_read(const char *path, GError **error)
{
    json_auto_t *root = load_json(path, error);
    if (root == NULL) {
        return NULL;
    }
    g_autoptr(fs_report) report = fs_report_new_empty();
    reader r = {report, NULL};
    const uint64_t schema = count_of(&r, root, "schema", INT_MAX);
    if (r.problem == NULL && schema != FS_REPORT_SCHEMA) {
        fs_fail(error, "%s: the report has schema %d, and this floatspec reads schema %d", path,
                (int)schema, FS_REPORT_SCHEMA);
        return NULL;
    }
    read_report(&r, root);
    g_autofree char *problem = r.problem;
    if (problem != NULL) {
        fs_fail(error, "%s: not a floatspec report: %s", path, fs_report_line(report, problem));
        return NULL;
    }
    return g_steal_pointer(&report);
}
