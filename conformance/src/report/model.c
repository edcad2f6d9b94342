#include "report/model.h"

#include <math.h>

#include "diagnose/finding_id.h"

const char *const fs_drift_names[FS_DRIFT_KIND_COUNT] = {"new_failure",       "changed_answer",
                                                         "newly_unsupported", "unexpected_pass",
                                                         "stale_entry",       "changed_trait"};

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static void clear_finding(void *finding)
{
    g_array_unref(((fs_finding *)finding)->examples);
}

fs_report *fs_report_new_empty(void)
{
    fs_report *report = g_new0(fs_report, 1);
    report->shard = report->shard_count = 1;
    report->notices = g_ptr_array_new();
    report->narrowed_by = g_ptr_array_new();
    report->groups = g_array_new(FALSE, FALSE, sizeof(fs_group_row));
    report->findings = g_array_new(FALSE, FALSE, sizeof(fs_finding));
    g_array_set_clear_func(report->findings, clear_finding);
    report->unsupported = g_array_new(FALSE, FALSE, sizeof(fs_gap));
    report->waived = g_array_new(FALSE, FALSE, sizeof(fs_gap));
    report->not_run = g_array_new(FALSE, FALSE, sizeof(fs_gap));
    for (size_t kind = 0; kind < FS_DRIFT_KIND_COUNT; kind++) {
        report->drifts[kind].cases = g_array_new(FALSE, FALSE, sizeof(fs_change));
    }
    report->changed = g_hash_table_new(NULL, NULL);
    report->texts = g_string_chunk_new(1 << 14);
    return report;
}

void fs_report_free(fs_report *report)
{
    if (report != NULL) {
        g_ptr_array_unref(report->notices);
        g_ptr_array_unref(report->narrowed_by);
        g_array_unref(report->groups);
        g_array_unref(report->findings);
        g_array_unref(report->unsupported);
        g_array_unref(report->waived);
        g_array_unref(report->not_run);
        for (size_t kind = 0; kind < FS_DRIFT_KIND_COUNT; kind++) {
            g_array_unref(report->drifts[kind].cases);
        }
        g_hash_table_unref(report->changed);
        g_string_chunk_free(report->texts);
        g_free(report);
    }
}

/* Equal texts come back as one pointer, which is how names are compared below. */
static const char *clean_copy(fs_report *report, const char *text, bool keep_newlines)
{
    g_autoptr(GString) clean = g_string_new(NULL);
    while (text != NULL && *text != '\0') {
        const gunichar c = g_utf8_get_char_validated(text, -1);
        const bool shown = g_unichar_isgraph(c) && !g_unichar_isspace(c);
        if (shown || c == ' ' || (c == '\n' && keep_newlines)) {
            g_string_append_unichar(clean, c);
            text = g_utf8_next_char(text);
        } else {
            g_string_append_printf(clean, "\\x%02x", (unsigned char)*text++);
        }
    }
    return g_string_chunk_insert_const(report->texts, clean->str);
}

const char *fs_report_line(fs_report *report, const char *text)
{
    return clean_copy(report, text, false);
}

void fs_report_add_text(fs_report *report, GPtrArray *list, const char *text)
{
    const char *line = fs_report_line(report, text);
    if (!g_ptr_array_find(list, line, NULL)) {
        g_ptr_array_add(list, (char *)line);
    }
}

void fs_report_add_group(fs_report *report, const fs_group_row *row)
{
    fs_group_row copy = *row;
    copy.name = fs_report_line(report, row->name);
    copy.area = fs_report_line(report, row->area);
    copy.rule = fs_report_line(report, row->rule);
    for (guint i = 0; i < report->groups->len; i++) {
        fs_group_row *same = &g_array_index(report->groups, fs_group_row, i);
        if (same->name == copy.name) {
            same->area = fs_earlier_area(same->area, copy.area);
            fs_counts_add(same->counts, row->counts);
            return;
        }
    }
    g_array_append_val(report->groups, copy);
}

void fs_report_add_gap(fs_report *report, GArray *gaps, const char *operation, uint64_t count)
{
    const fs_gap gap = {fs_report_line(report, operation), count};
    for (guint i = 0; i < gaps->len; i++) {
        if (g_array_index(gaps, fs_gap, i).operation == gap.operation) {
            g_array_index(gaps, fs_gap, i).count += count;
            return;
        }
    }
    g_array_append_val(gaps, gap);
}

/* Every shard sees the same stale entries and traits, so a change is taken once. */
void fs_report_add_change(fs_report *report, fs_drift_kind kind, fs_change change)
{
    const char **texts[] = {&change.request, &change.recorded, &change.actual,
                            &change.python,  &change.story,    &change.flaky_line};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        *texts[i] = fs_report_line(report, *texts[i]);
    }
    if (g_hash_table_add(report->changed, (char *)change.request)) {
        g_array_append_val(report->drifts[kind].cases, change);
        report->drifts[kind].count++;
    }
}

int fs_compare_examples(const void *left, const void *right)
{
    const fs_example *a = left;
    const fs_example *b = right;
    if (a->fault != b->fault) {
        return ORDER(a->fault, b->fault);
    }
    if (a->shrunk != b->shrunk) {
        return ORDER(b->shrunk, a->shrunk);
    }
    if ((a->following == a->count) != (b->following == b->count)) {
        return ORDER(a->following == a->count, b->following == b->count);
    }
    if (a->confirmed != b->confirmed) {
        return ORDER(b->confirmed, a->confirmed);
    }
    if (a->typical != b->typical) {
        return ORDER(b->typical, a->typical);
    }
    const size_t a_size = fs_case_complexity(a->request, a->expected);
    const size_t b_size = fs_case_complexity(b->request, b->expected);
    return a_size != b_size ? ORDER(a_size, b_size) : strcmp(a->request, b->request);
}

static GArray *examples_of(fs_report *report, const fs_finding *finding)
{
    g_autofree char *own = fs_finding_id(finding->id);
    const char *id = fs_report_line(report, own);
    for (guint i = 0; i < report->findings->len; i++) {
        fs_finding *same = &g_array_index(report->findings, fs_finding, i);
        if (same->id == id && same->known == finding->known) {
            return same->examples;
        }
    }
    const fs_finding copy = {.id = id,
                             .known = finding->known,
                             .cause = fs_report_line(report, finding->cause),
                             .mistake = fs_report_line(report, finding->mistake),
                             .examples = g_array_new(FALSE, FALSE, sizeof(fs_example))};
    g_array_append_val(report->findings, copy);
    return copy.examples;
}

const fs_group_row *fs_report_group(const fs_report *report, const char *name)
{
    for (guint i = 0; i < report->groups->len; i++) {
        if (fs_group_at(report, i)->name == name) {
            return fs_group_at(report, i);
        }
    }
    return NULL;
}

static unsigned shared_by(const fs_example *a, const fs_example *b)
{
    const size_t length = fs_answer_length(a->actual);
    const bool alike =
        length == fs_answer_length(b->actual) && strncmp(a->actual, b->actual, length) == 0;
    return a->shared & b->shared & (alike ? ~0U : ~(unsigned)FS_ONE_ANSWER);
}

void fs_report_add_example(fs_report *report, const fs_finding *finding, const fs_example *example)
{
    fs_example copy = *example;
    const char **lines[] = {&copy.group,           &copy.why,           &copy.request,
                            &copy.expected,        &copy.actual,        &copy.python,
                            &copy.expected_python, &copy.actual_python, &copy.nearest_python,
                            &copy.nearest_answer,  &copy.rule};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        *lines[i] = fs_report_line(report, *lines[i]);
    }
    copy.script = clean_copy(report, example->script, true);
    copy.detail = clean_copy(report, example->detail, true);
    const fs_group_row *row = fs_report_group(report, copy.group);
    copy.typical = row != NULL && row->rule == copy.rule;

    GArray *examples = examples_of(report, finding);
    for (guint i = 0; i < examples->len; i++) {
        fs_example *same = &g_array_index(examples, fs_example, i);
        if (same->group == copy.group) {
            const fs_example before = *same;
            if (fs_compare_examples(&copy, same) < 0) {
                *same = copy;
            }
            same->count = before.count + copy.count;
            same->following = before.following + copy.following;
            same->shared = shared_by(&before, &copy);
            return;
        }
    }
    g_array_append_val(examples, copy);
}

fs_basis fs_finding_basis(const fs_finding *finding)
{
    return fs_example_at(finding, 0)->fault == FS_WORDING ? FS_CPYTHON_ALONE
                                                          : fs_basis_of(finding->rule);
}

unsigned fs_finding_symptoms(const fs_finding *finding)
{
    unsigned shared = ~0U;
    for (guint i = 0; i < finding->examples->len; i++) {
        shared &= shared_by(fs_example_at(finding, 0), fs_example_at(finding, i));
    }
    return shared;
}

static int compare_groups(const void *left, const void *right)
{
    const fs_group_row *a = left;
    const fs_group_row *b = right;
    const int by_area = ORDER(fs_area_rank(a->area), fs_area_rank(b->area));
    return by_area != 0 ? by_area : strcmp(a->name, b->name);
}

static int compare_gaps(const void *left, const void *right)
{
    return strcmp(((const fs_gap *)left)->operation, ((const fs_gap *)right)->operation);
}

static int compare_changes(const void *left, const void *right)
{
    const fs_change *a = left;
    const fs_change *b = right;
    const int by_size = ORDER(fs_source_complexity(a->python), fs_source_complexity(b->python));
    return by_size != 0 ? by_size : strcmp(a->request, b->request);
}

void fs_report_sort(fs_report *report)
{
    for (size_t kind = 0; kind < FS_DRIFT_KIND_COUNT; kind++) {
        g_array_sort(report->drifts[kind].cases, compare_changes);
    }
    fs_rank_findings(report);
    g_array_sort(report->groups, compare_groups);
    g_array_sort(report->unsupported, compare_gaps);
    g_array_sort(report->waived, compare_gaps);
    g_array_sort(report->not_run, compare_gaps);
}

void fs_counts_add(fs_counts sum, const fs_counts more)
{
    for (size_t verdict = 0; verdict < FS_VERDICT_COUNT; verdict++) {
        sum[verdict] += more[verdict];
    }
}

uint64_t fs_counts_total(const fs_counts counts)
{
    uint64_t total = 0;
    for (size_t verdict = 0; verdict < FS_VERDICT_COUNT; verdict++) {
        total += counts[verdict];
    }
    return total;
}

uint64_t fs_counts_failed(const fs_counts counts)
{
    return counts[FS_FAIL] + counts[FS_CRASH] + counts[FS_TIMEOUT];
}

uint64_t fs_report_counts(const fs_report *report, const char *area, fs_counts counts)
{
    memset(counts, 0, sizeof(fs_counts));
    for (guint i = 0; i < report->groups->len; i++) {
        const fs_group_row *row = fs_group_at(report, i);
        if (area == NULL || strcmp(row->area, area) == 0) {
            fs_counts_add(counts, row->counts);
        }
    }
    return fs_counts_total(counts);
}

size_t fs_report_new_findings(const fs_report *report)
{
    size_t count = 0;
    while (count < report->findings->len && !fs_finding_at(report, count)->known) {
        count++;
    }
    return count;
}

bool fs_report_drifted(const fs_report *report)
{
    for (size_t kind = 0; kind < FS_DRIFT_KIND_COUNT; kind++) {
        if (report->drifts[kind].count > 0) {
            return true;
        }
    }
    return false;
}

uint64_t fs_report_not_checked(const fs_report *report)
{
    uint64_t total = 0;
    for (size_t why = 0; why < FS_REASON_COUNT; why++) {
        total += report->not_checked[why];
    }
    return total;
}

bool fs_report_lacks_required(const fs_report *report)
{
    bool lacks = false;
    for (size_t why = 0; why < FS_REASON_COUNT; why++) {
        lacks |= fs_reasons[why].is_a_lack && report->not_checked[why] > 0;
    }
    return lacks && report->fails_on_a_lack;
}

bool fs_report_conforms(const fs_report *report)
{
    fs_counts counts;
    fs_report_counts(report, NULL, counts);
    return report->complete && fs_counts_failed(counts) + counts[FS_NOT_RUN] == 0 &&
           !fs_report_drifted(report) && !fs_report_lacks_required(report);
}

int fs_report_status(const fs_report *report)
{
    fs_counts counts;
    fs_report_counts(report, NULL, counts);
    if (!report->complete && fs_counts_failed(counts) == 0) {
        return FS_EXIT_UNCHECKED;
    }
    return fs_report_conforms(report) ? FS_EXIT_OK : FS_EXIT_FAILED;
}

void fs_report_mark_incomplete(fs_report *report, const char *reason)
{
    g_autofree char *line = g_strdelimit(g_strdup(reason), "\n", ' ');
    report->complete = false;
    fs_report_add_text(report, report->notices, line);
}

uint64_t fs_finding_count(const fs_finding *finding)
{
    uint64_t count = 0;
    for (guint i = 0; i < finding->examples->len; i++) {
        count += fs_example_at(finding, i)->count;
    }
    return count;
}

uint64_t fs_finding_following(const fs_finding *finding)
{
    uint64_t count = 0;
    for (guint i = 0; i < finding->examples->len; i++) {
        count += fs_example_at(finding, i)->following;
    }
    return count;
}

bool fs_report_pick_finding(fs_report *report, const char *id)
{
    g_autofree char *own = fs_finding_id(id);
    g_autofree char *drawn = g_strconcat(FS_DRAWN_PREFIX, own, NULL);
    bool is_there = false;
    report->picked = fs_report_line(report, own);
    for (guint i = 0; i < report->findings->len && !is_there; i++) {
        const char *next = fs_finding_at(report, i)->id;
        is_there = next == report->picked || strcmp(next, drawn) == 0;
        report->picked = is_there ? next : report->picked;
    }
    for (guint i = report->findings->len; is_there && i-- > 0;) {
        if (fs_finding_at(report, i)->id != report->picked) {
            g_array_remove_index(report->findings, i);
        }
    }
    return is_there;
}

const char *fs_report_worst_area(const fs_report *report)
{
    const char *worst = NULL;
    double highest = 0;
    for (const char *const *area = fs_areas; *area != NULL; area++) {
        fs_counts counts;
        fs_report_counts(report, *area, counts);
        if (fs_share_wrong(counts) > highest) {
            worst = *area;
            highest = fs_share_wrong(counts);
        }
    }
    return worst;
}

const char *fs_example_garbled(const fs_example *example)
{
    g_autoptr(fs_arena) arena = fs_arena_new();
    fs_reply reply;
    return example->fault == FS_WRONG_VALUE && !g_str_has_suffix(example->actual, "...")
               ? fs_reply_parse(example->actual, arena, &reply)
               : NULL;
}

const char *fs_example_area(const fs_example *example)
{
    const fs_operation *operation = fs_operation_of(example->request);
    return operation == NULL ? "" : fs_area_of(operation, example->request);
}

static bool single_float(const char *text, double *x)
{
    g_autoptr(fs_arena) arena = fs_arena_new();
    fs_reply reply;
    if (fs_reply_parse(text, arena, &reply) != NULL || reply.form != FS_REPLY_OK ||
        reply.count != 1 || reply.values[0].kind != FS_FLOAT) {
        return false;
    }
    *x = reply.values[0].real;
    return true;
}

bool fs_example_floats(const fs_example *example, double *expected, double *actual)
{
    return single_float(example->expected, expected) && single_float(example->actual, actual);
}

uint64_t fs_example_ulps(const fs_example *example)
{
    enum { CLOSE = 1000000 };
    double expected = 0;
    double actual = 0;
    if (!fs_example_floats(example, &expected, &actual) || !isfinite(expected) ||
        !isfinite(actual) || !signbit(expected) != !signbit(actual)) {
        return 0;
    }
    const uint64_t ulps = fs_ulps_between(expected, actual);
    return ulps <= CLOSE ? ulps : 0;
}
