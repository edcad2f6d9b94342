/* The report as JSON, which holds all of it: see docs/report.schema.json. */
#include <jansson.h>

#include "report/formats.h"

static json_t *counts_json(const fs_counts counts)
{
    json_t *object = json_object();
    for (size_t verdict = 0; verdict < FS_VERDICT_COUNT; verdict++) {
        json_object_set_new(object, fs_verdict_names[verdict],
                            json_integer((json_int_t)counts[verdict]));
    }
    return object;
}

static json_t *texts_json(const GPtrArray *texts)
{
    json_t *array = json_array();
    for (guint i = 0; i < texts->len; i++) {
        json_array_append_new(array, json_string(texts->pdata[i]));
    }
    return array;
}

static json_t *gaps_json(const GArray *gaps)
{
    json_t *object = json_object();
    for (guint i = 0; i < gaps->len; i++) {
        const fs_gap *gap = &g_array_index(gaps, fs_gap, i);
        json_object_set_new(object, gap->operation, json_integer((json_int_t)gap->count));
    }
    return object;
}

static const char *or_null(const char *text)
{
    return text[0] == '\0' ? NULL : text;
}

static json_t *symptoms_json(unsigned symptoms)
{
    json_t *array = json_array();
    for (size_t i = 0; fs_symptom_names[i] != NULL; i++) {
        if (symptoms >> i & 1) {
            json_array_append_new(array, json_string(fs_symptom_names[i]));
        }
    }
    return array;
}

static json_t *nearest_json(const fs_example *example)
{
    return *example->nearest_python == '\0'
               ? json_null()
               : json_pack("{ss ss}", "python", example->nearest_python, "answer",
                           example->nearest_answer);
}

static json_t *example_json(const fs_example *example)
{
    const uint64_t ulps = fs_example_ulps(example);
    const fs_route *route = fs_route_of(example->request);
    /* clang-format off */
    return json_pack("{ss ss sI ss ss ss ss ss sb ss ss so? ss? ss? ss ss? sb sb so so sI ss? ss?}",
                     "group", example->group,
                     "area", fs_example_area(example),
                     "count", (json_int_t)example->count,
                     "fault", fs_fault_names[example->fault],
                     "request", example->request,
                     "expected", example->expected,
                     "actual", example->actual,
                     "python", example->python,
                     "confirmed", example->confirmed,
                     "expected_python", example->expected_python,
                     "actual_python", example->actual_python,
                     "ulps", ulps > 0 ? json_integer((json_int_t)ulps) : NULL,
                     "why", or_null(example->why),
                     "detail", or_null(example->detail),
                     "route", route != NULL ? route->name : "plain",
                     "script", or_null(example->script),
                     "plain_is_right", example->plain_is_right,
                     "shrunk", example->shrunk,
                     "nearest_pass", nearest_json(example),
                     "shared", symptoms_json(example->shared),
                     "following", (json_int_t)example->following,
                     "garbled", fs_example_garbled(example),
                     "rule", or_null(example->rule));
    /* clang-format on */
}

static json_t *finding_json(const fs_finding *finding)
{
    json_t *object = json_pack("{ss ss ss sb ss? ss? ss?}", "id", finding->id, "title",
                               finding->title, "harm", fs_harms[finding->harm].key, "known",
                               finding->known, "cause", or_null(finding->cause), "mistake",
                               or_null(finding->mistake), "rule", or_null(finding->rule));
    json_t *examples = json_array();
    for (guint i = 0; i < finding->examples->len; i++) {
        json_array_append_new(examples, example_json(fs_example_at(finding, i)));
    }
    json_object_update(object, json_array_get(examples, 0));
    json_object_set_new(object, "count", json_integer((json_int_t)fs_finding_count(finding)));
    json_object_set_new(object, "shared", symptoms_json(fs_finding_symptoms(finding)));
    json_object_set_new(object, "following",
                        json_integer((json_int_t)fs_finding_following(finding)));
    json_object_set_new(object, "basis",
                        json_pack("s?", fs_basis_names[fs_finding_basis(finding)]));
    json_object_set_new(object, "examples", examples);
    return object;
}

static json_t *change_json(const fs_change *change)
{
    /* clang-format off */
    return json_pack("{ss ss? ss? ss ss? ss*}",
                     "request", change->request,
                     "recorded", or_null(change->recorded),
                     "actual", or_null(change->actual),
                     "python", change->python,
                     "story", or_null(change->story),
                     "flaky_line", or_null(change->flaky_line));
    /* clang-format on */
}

static json_t *drift_json(const fs_drift *drift)
{
    json_t *cases = json_array();
    for (guint i = 0; i < drift->cases->len; i++) {
        json_array_append_new(cases, change_json(&g_array_index(drift->cases, fs_change, i)));
    }
    json_t *object = json_pack("{sI}", "count", (json_int_t)drift->count);
    json_object_update(object, json_array_get(cases, 0));
    json_object_set_new(object, "cases", cases);
    return object;
}

static json_t *baseline_json(const fs_report *report)
{
    if (report->baseline == NULL) {
        return json_null();
    }
    json_t *drifts = json_object();
    for (size_t kind = 0; kind < FS_DRIFT_KIND_COUNT; kind++) {
        if (report->drifts[kind].count > 0) {
            json_object_set_new(drifts, fs_drift_names[kind], drift_json(&report->drifts[kind]));
        }
    }
    return json_pack("{ss so s[s*]}", "path", report->baseline, "drift", drifts, "mend",
                     fs_report_drifted(report) ? FS_HOW_TO_ACCEPT : NULL);
}

static json_t *not_checked_json(const fs_report *report)
{
    json_t *object = json_object();
    for (size_t why = 0; why < FS_REASON_COUNT; why++) {
        if (report->not_checked[why] > 0) {
            json_object_set_new(object, fs_reasons[why].key,
                                json_integer((json_int_t)report->not_checked[why]));
        }
    }
    return object;
}

static int append_text(const char *text, size_t length, void *out)
{
    g_string_append_len(out, text, (gssize)length);
    return 0;
}

void fs_write_json(const fs_report *report, GString *out)
{
    json_t *findings = json_array();
    for (guint i = 0; i < report->findings->len; i++) {
        json_array_append_new(findings, finding_json(fs_finding_at(report, i)));
    }
    json_t *groups = json_array();
    for (guint i = 0; i < report->groups->len; i++) {
        const fs_group_row *row = fs_group_at(report, i);
        json_array_append_new(groups, json_pack("{ss ss ss? so}", "name", row->name, "area",
                                                row->area, "rule", or_null(row->rule), "counts",
                                                counts_json(row->counts)));
    }
    fs_counts counts;
    const uint64_t selected =
        fs_report_counts(report, NULL, counts) + fs_report_not_checked(report);
    g_autoptr(GString) verdict = g_string_new(NULL);
    fs_say_verdict(verdict, report);
    /* clang-format off */
    json_auto_t *root = json_pack("{si ss ss ss sb sb sb si ss s{sI sI} sb sb ss sI sI so so so so so so so so so}",
        "schema", FS_REPORT_SCHEMA,
        "floatspec", FLOATSPEC_VERSION,
        "subject", report->subject,
        "profile", report->profile,
        "strict", report->level == FS_LEVEL_STRICT,
        "documented", report->level == FS_LEVEL_DOCUMENTED,
        "fails_on_a_lack", report->fails_on_a_lack,
        "hash_bits", report->hash_bits,
        "selection", report->selection,
        "shard", "index", (json_int_t)report->shard, "count", (json_int_t)report->shard_count,
        "complete", report->complete,
        "conforms", fs_report_conforms(report),
        "verdict", verdict->str,
        "available", (json_int_t)report->available,
        "selected", (json_int_t)selected,
        "counts", counts_json(counts),
        "not_checked", not_checked_json(report),
        "notices", texts_json(report->notices),
        "narrowed_by", texts_json(report->narrowed_by),
        "baseline", baseline_json(report),
        "unsupported", gaps_json(report->unsupported),
        "not_run", gaps_json(report->not_run),
        "findings", findings,
        "groups", groups);
    /* clang-format on */
    if (report->waived->len > 0) {
        json_object_set_new(root, "waived", gaps_json(report->waived));
    }
    if (report->picked != NULL) {
        json_object_set_new(root, "finding", json_string(report->picked));
    }
    if (report->knows_by_fault) {
        json_object_set_new(root, "known_by_fault", json_true());
    }
    json_dump_callback(root, append_text, out, JSON_INDENT(2) | JSON_ENSURE_ASCII);
    g_string_append_c(out, '\n');
}
