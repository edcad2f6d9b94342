/* Holding results against a baseline. */
#include "baseline/notation.h"
#include "baseline/state.h"

fs_baseline *fs_baseline_load(fs_baseline_options options, GError **error)
{
    if (!options.will_update && !g_file_test(options.path, G_FILE_TEST_EXISTS)) {
        fs_fail(error, "%s: no such baseline; add --update-baseline to create it", options.path);
        return NULL;
    }
    fs_baseline_file *file = fs_baseline_file_read(options.path, error);
    if (file == NULL) {
        return NULL;
    }
    fs_baseline *baseline = g_new(fs_baseline, 1);
    *baseline = (fs_baseline){options,
                              file,
                              .names = g_hash_table_new(g_str_hash, g_str_equal),
                              .cells = fs_cells_new(),
                              .owners = g_hash_table_new(g_str_hash, g_str_equal),
                              .foreign = g_string_new(NULL),
                              .stale = g_ptr_array_new(),
                              .changed = g_hash_table_new(g_str_hash, g_str_equal),
                              .sightings = g_array_new(FALSE, FALSE, sizeof(fs_sighting)),
                              .texts = g_string_chunk_new(1 << 16),
                              .scratch = g_string_new(NULL)};
    for (size_t kind = 0; kind < FS_DRIFT_KIND_COUNT; kind++) {
        baseline->changes[kind] = g_array_new(FALSE, FALSE, sizeof(fs_change));
    }
    return baseline;
}

void fs_baseline_free(fs_baseline *baseline)
{
    fs_baseline_file_free(baseline->file);
    GHashTable *tables[] = {baseline->names, baseline->cells, baseline->owners, baseline->changed};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        g_hash_table_unref(tables[i]);
    }
    for (size_t kind = 0; kind < FS_DRIFT_KIND_COUNT; kind++) {
        g_array_unref(baseline->changes[kind]);
    }
    g_ptr_array_unref(baseline->stale);
    g_array_unref(baseline->sightings);
    g_string_chunk_free(baseline->texts);
    g_string_free(baseline->foreign, TRUE);
    g_string_free(baseline->scratch, TRUE);
    g_free(baseline);
}

int fs_baseline_edition(const fs_baseline *baseline)
{
    return fs_says_nothing(baseline->file) ? 0 : MAX(baseline->file->edition, 1);
}

uint64_t fs_baseline_fingerprint(const fs_baseline *baseline)
{
    return baseline->file->fingerprint;
}

const char *fs_baseline_text(fs_baseline *baseline, const char *text)
{
    return text == NULL ? NULL : g_string_chunk_insert_const(baseline->texts, text);
}

const GArray *fs_baseline_changes(const fs_baseline *baseline, fs_drift_kind kind)
{
    return baseline->changes[kind];
}

bool fs_baseline_has_changed(const fs_baseline *baseline, const fs_case *one)
{
    return g_hash_table_contains(baseline->changed, one->request);
}

void fs_note_change(fs_baseline *baseline, fs_drift_kind kind, fs_change change)
{
    if (g_hash_table_contains(baseline->changed, change.request)) {
        return;
    }
    const char **texts[] = {&change.request, &change.recorded, &change.actual, &change.python,
                            &change.story};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        *texts[i] = fs_baseline_text(baseline, *texts[i]);
    }
    const size_t place = baseline->changes[kind]->len;
    g_hash_table_insert(baseline->changed, (char *)change.request,
                        GSIZE_TO_POINTER(place * FS_DRIFT_KIND_COUNT + kind));
    g_array_append_val(baseline->changes[kind], change);
}

void fs_note_stale(fs_baseline *baseline, const char *name, const char *recorded)
{
    fs_note_change(baseline, FS_STALE_ENTRY,
                   (fs_change){name, recorded, .python = name,
                               .story = "is in the baseline, but no longer among the vectors"});
}

static const fs_entry *entry_of(fs_baseline *baseline, const fs_case *one)
{
    GHashTable *cases = baseline->file->cases;
    return g_hash_table_size(cases) > 0
               ? g_hash_table_lookup(cases, fs_name_of(baseline, one->request))
               : NULL;
}

static const char *recorded_for(fs_baseline *baseline, const fs_case *one)
{
    const fs_entry *entry = entry_of(baseline, one);
    return entry != NULL ? entry->answer : fs_implied_answer(fs_cell_of(baseline, one), one);
}

bool fs_baseline_foresees_death(fs_baseline *baseline, const fs_case *one)
{
    const char *recorded = recorded_for(baseline, one);
    const fs_digest *digest = fs_cell_of(baseline, one)->digest;
    return fs_answer_allows(recorded, "crash") || fs_answer_allows(recorded, "timeout") ||
           (digest != NULL && fs_digest_has_deaths(digest));
}

/* The result's reply in the baseline's notation, even if it is right. */
static const char *reply_of(fs_baseline *baseline, const fs_result *result)
{
    g_autoptr(GString) reply = g_string_new(NULL);
    g_autoptr(GString) answer = g_string_new(NULL);
    fs_put_steady_reply(reply, result);
    fs_put_answer(answer, result->asked->operation, reply->str);
    return fs_baseline_text(baseline, answer->str);
}

static bool passes(const fs_result *result)
{
    return result->verdict == FS_PASS ||
           (result->verdict == FS_UNSUPPORTED && !fs_case_can_fail(result->asked));
}

const char *fs_answer_of(fs_baseline *baseline, const fs_result *result)
{
    return passes(result) ? FS_PASSES : reply_of(baseline, result);
}

const char *fs_heading_of(fs_baseline *baseline, const fs_case *one, const fs_result *failure)
{
    const fs_operation *operation = one->operation;
    size_t count = FS_MAX_OPERANDS;
    while (operation->expressions[count] == NULL ||
           (count > 1 && operation->expressions[count - 1])) {
        count--;
    }
    g_autoptr(GString) heading =
        g_string_new(failure != NULL ? fs_result_rule(failure) : "Unsupported");
    g_string_append_printf(heading, ": %s%s%s", operation->expressions[count],
                           one->route != NULL ? " @" : "",
                           one->route != NULL ? one->route->name : "");
    if (failure != NULL && g_str_has_prefix(failure->actual, "raise ")) {
        const int length = (int)MIN(fs_answer_length(failure->actual) - strlen("raise"), 40);
        g_string_append_printf(heading, " raises%.*s", length, failure->actual + strlen("raise"));
    } else if (failure != NULL) {
        g_string_append(heading, failure->fault == FS_CRASHED ? " crashes"
                                 : failure->fault == FS_HUNG  ? " hangs"
                                                              : " gives a wrong value");
    }
    return fs_baseline_text(baseline, heading->str);
}

bool fs_baseline_lists(fs_baseline *baseline, const fs_case *one)
{
    return !fs_is(recorded_for(baseline, one), FS_PASSES) ||
           fs_cell_of(baseline, one)->digest != NULL;
}

bool fs_baseline_is_of_a_sweep(const fs_baseline *baseline)
{
    const fs_baseline_file *file = baseline->file;
    const bool does_not_say = file->format < 3 && g_hash_table_size(file->sources) == 0;
    return fs_says_nothing(file) || does_not_say || g_hash_table_contains(file->sources, FS_SWEPT);
}

static void keep_sighting(fs_baseline *baseline, const fs_result *result, const char *answer,
                          bool is_news)
{
    const fs_case *one = result->asked;
    const bool is_failure = result->fault != FS_NO_FAULT && !fs_is(answer, FS_DECLINES);
    const fs_sighting seen = {baseline->vectors != NULL ? one : fs_case_copy(baseline->judge, one),
                              fs_baseline_text(baseline, fs_name_of(baseline, one->request)),
                              answer,
                              fs_heading_of(baseline, one, is_failure ? result : NULL),
                              .is_settled = !is_news,
                              .is_news = is_news};
    g_array_append_val(baseline->sightings, seen);
}

/* Completes "1.0 // 0.1 ...", about the past or the present. */
static void say_answer(GString *story, const char *answer, bool is_past)
{
    static const char *const phrases[][3] = {
        {FS_PASSES, "passes", "passed"},
        {FS_DECLINES, "is unsupported", "was unsupported"},
        {"crash", "crashes", "crashed"},
        {"timeout", "hangs", "hung"},
        {FS_GARBLED, "gives a reply that does not parse", "gave a reply that did not parse"},
        {FS_VARIES, "fails", "failed"}};
    g_auto(GStrv) each = fs_alternatives_of(answer);
    for (char **one = each; *one != NULL; one++) {
        size_t i = 0;
        while (i < G_N_ELEMENTS(phrases) && !fs_is(*one, phrases[i][0])) {
            i++;
        }
        g_string_append(story, one > each ? " or " : "");
        if (i < G_N_ELEMENTS(phrases)) {
            g_string_append(story, phrases[i][1 + is_past]);
        } else if (fs_stored_is_exception(*one)) {
            g_string_append_printf(story, "%s %s", is_past ? "raised" : "raises", *one);
        } else {
            g_string_append_printf(story, "%s %s", is_past ? "gave" : "gives", *one);
        }
    }
}

static void note_case(fs_baseline *baseline, const fs_result *result, const char *recorded,
                      const char *answer)
{
    const fs_case *one = result->asked;
    const bool passed_before = fs_is(recorded, FS_PASSES);
    const fs_drift_kind kind = passes(result)               ? FS_UNEXPECTED_PASS
                               : fs_is(answer, FS_DECLINES) ? FS_NEWLY_UNSUPPORTED
                               : passed_before              ? FS_NEW_FAILURE
                                                            : FS_CHANGED_ANSWER;
    g_autoptr(GString) story = g_string_new(NULL);
    say_answer(story, recorded, true);
    say_answer(g_string_append(story, " before, and now "), answer, false);
    if (result->verdict == FS_PASS) {
        say_answer(g_string_append(story, ": it "), reply_of(baseline, result), false);
    } else if (result->fault >= FS_WRONG_VALUE && kind != FS_NEWLY_UNSUPPORTED) {
        const fs_result right = {one, .fault = result->fault, .actual = one->expected};
        g_string_append_printf(story, " (expected %s)", reply_of(baseline, &right));
    }
    g_autoptr(GString) actual = g_string_new(NULL);
    fs_put_steady_reply(actual, result);
    g_autofree char *reply = fs_reply_of_stored(one->operation, recorded);
    fs_note_change(baseline, kind,
                   (fs_change){one->request,
                               passed_before   ? NULL
                               : reply != NULL ? reply
                                               : recorded,
                               actual->str, fs_name_of(baseline, one->request), story->str, NULL});
}

/* The rule that the case breaks now, or else broke with the recorded answer. */
static const char *rule_in_question(const fs_result *result, const char *recorded)
{
    g_autofree char *reply = fs_reply_of_stored(result->asked->operation, recorded);
    const fs_result before = {result->asked, .fault = reply != NULL ? FS_WRONG_VALUE : FS_CRASHED,
                              .actual = reply};
    return fs_result_rule(result->fault != FS_NO_FAULT ? result : &before);
}

/* `@flaky` lets a case pass or give any wrong reply. It excuses no crash. */
static bool is_marked_flaky(const fs_baseline *baseline, const fs_result *result,
                            const char *recorded, const char *answer)
{
    GHashTable *marks = baseline->file->flaky;
    return g_hash_table_size(marks) > 0 && (passes(result) || fs_is_wrong_reply(answer)) &&
           (g_hash_table_contains(marks, result->asked->group->name) ||
            g_hash_table_contains(marks, rule_in_question(result, recorded)));
}

/* A digest of format 2 cannot tell one answer from another, so it allows any. */
bool fs_baseline_allows(fs_baseline *baseline, const fs_result *result)
{
    g_autoptr(GString) name = g_string_new(NULL);
    g_autoptr(GString) reply = g_string_new(NULL);
    g_autoptr(GString) answer = g_string_new(NULL);
    fs_put_case_name(name, fs_case_request(result->asked));
    fs_put_steady_reply(reply, result);
    fs_put_answer(answer, result->asked->operation, reply->str);
    const fs_entry *entry = g_hash_table_lookup(baseline->file->cases, name->str);
    const bool is_surveyed = result->asked->judge == baseline->judge;
    const fs_cell *cell = is_surveyed ? fs_cell_of(baseline, result->asked) : NULL;
    const char *recorded = entry != NULL ? entry->answer
                           : is_surveyed ? fs_implied_answer(cell, result->asked)
                                         : FS_PASSES;
    return fs_answer_allows(recorded, answer->str) ||
           (result->asked->group != NULL &&
            is_marked_flaky(baseline, result, recorded, answer->str)) ||
           (fs_is(recorded, FS_DECLINES) && result->fault == FS_MISSING) ||
           (entry == NULL && is_surveyed && cell->digest != NULL);
}

fs_outlook fs_baseline_outlook(fs_baseline *baseline, const fs_case *one)
{
    const char *recorded = recorded_for(baseline, one);
    const fs_result unknown = {one, .fault = FS_NO_FAULT};
    if (fs_is_flaky(recorded) || fs_baseline_foresees_death(baseline, one) ||
        is_marked_flaky(baseline, &unknown, recorded, FS_VARIES)) {
        return FS_IS_UNSTEADY;
    }
    return fs_is(recorded, FS_PASSES) || fs_is(recorded, FS_DECLINES) ? FS_WILL_NOT_FAIL
                                                                      : FS_WILL_FAIL;
}

/* Whether the file has the answer in some other way than by listing it for these vectors. The
 * adapter of format 2 said "unsupported" for a function that a module lacks. */
static bool is_excused(fs_baseline *baseline, const fs_result *result, const char *recorded,
                       const char *answer)
{
    if (fs_is(recorded, FS_PASSES) && entry_of(baseline, result->asked) == NULL) {
        recorded = fs_cell_of(baseline, result->asked)->implied_elsewhere;
    }
    return fs_is(recorded, answer) ||
           (fs_is(recorded, FS_DECLINES) && result->fault == FS_MISSING &&
            baseline->file->format < FS_BASELINE_FORMAT);
}

/* Whether it gives the recorded answer still, and that answer passes now. */
static bool is_outdated(fs_baseline *baseline, const fs_result *result, const char *recorded)
{
    fs_result worded = *result;
    worded.fault = FS_WORDING;
    return result->verdict == FS_PASS && (fs_is(recorded, reply_of(baseline, result)) ||
                                          fs_is(recorded, reply_of(baseline, &worded)));
}

/* The line stays for other vectors that expect something else, or for a run without --documented.
 */
static bool is_still_needed(fs_baseline *baseline, const fs_result *result)
{
    const fs_entry *entry = entry_of(baseline, result->asked);
    return (entry != NULL && baseline->vectors != NULL &&
            !fs_own_source(baseline, entry->source)) ||
           (fs_judge_standard(baseline->judge)->level == FS_LEVEL_DOCUMENTED &&
            fs_judge_reply_at(result->asked, FS_LEVEL_DEFAULT, result->actual) != FS_NO_FAULT);
}

static void accept(fs_result *result)
{
    if (result->fault != FS_NO_FAULT) {
        result->verdict = FS_KNOWN;
    }
}

void fs_baseline_pass_over(fs_baseline *baseline, const fs_case *one)
{
    if (one->not_checked != FS_NEWER_THAN_BASELINE) {
        fs_check_features(baseline, one);
    }
}

void fs_baseline_check(fs_baseline *baseline, fs_result *result)
{
    if (result->verdict == FS_NOT_RUN) {
        return;
    }
    fs_check_features(baseline, result->asked);
    const char *recorded = recorded_for(baseline, result->asked);
    const char *answer = fs_answer_of(baseline, result);
    bool is_news = !fs_answer_allows(recorded, answer);
    bool is_change = is_news && !is_excused(baseline, result, recorded, answer);
    if (is_change && is_marked_flaky(baseline, result, recorded, answer)) {
        baseline->flaky++;
        is_news = is_change = false;
    } else if (is_change && is_outdated(baseline, result, recorded)) {
        is_change = false;
        is_news = !is_still_needed(baseline, result);
        baseline->outdated += is_news;
    }
    baseline->flaky += fs_is_flaky(recorded);
    /* An update of a sweep knows of no cases but those that it has sighted. */
    const bool is_swept = baseline->vectors == NULL && !passes(result);
    if (baseline->options.will_update && (is_news || is_swept || fs_is_flaky(recorded))) {
        keep_sighting(baseline, result, answer, is_news || fs_is_flaky(recorded));
    } else {
        fs_cell_of(baseline, result->asked)->unseen++;
    }
    if (is_change) {
        note_case(baseline, result, recorded, answer);
    } else {
        accept(result);
    }
}

void fs_settle_with_digest(fs_baseline *baseline, fs_result *result, bool is_known,
                           const char *recorded)
{
    const char *answer = fs_answer_of(baseline, result);
    if (baseline->options.will_update && !passes(result)) {
        keep_sighting(baseline, result, answer, !is_known);
    }
    if (is_known) {
        accept(result);
    } else {
        note_case(baseline, result, recorded, answer);
    }
}

/* A digest leaves out the cases that are flaky or vary, and says nothing unless all were asked. */
static void check_cell(fs_baseline *baseline, fs_cell *cell, const GPtrArray *results,
                       const fs_result *unselected)
{
    for (guint i = 0; i < results->len; i++) {
        cell->is_retiring &= ((const fs_result *)results->pdata[i])->verdict != FS_NOT_RUN;
    }
    if (cell->is_retiring) {
        fs_check_digest(baseline, cell->digest, results, unselected);
    }
    for (guint i = 0; !cell->is_retiring && i < results->len; i++) {
        accept(results->pdata[i]);
    }
}

void fs_baseline_check_run(fs_baseline *baseline, GArray *results, guint selected)
{
    g_autoptr(GHashTable) members =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    for (guint i = 0; i < results->len; i++) {
        fs_result *result = fs_result_at(results, i);
        fs_cell *cell = fs_cell_of(baseline, result->asked);
        const char *recorded = cell->digest != NULL ? recorded_for(baseline, result->asked) : NULL;
        if (cell->digest == NULL || fs_is_flaky(recorded) || fs_is(recorded, FS_VARIES)) {
            if (i < selected) {
                fs_baseline_check(baseline, result);
            }
            continue;
        }
        fs_check_features(baseline, result->asked);
        if (!g_hash_table_contains(members, cell)) {
            g_hash_table_insert(members, cell, g_ptr_array_new());
            g_ptr_array_add(cells, cell);
        }
        g_ptr_array_add(g_hash_table_lookup(members, cell), result);
    }
    for (guint i = 0; i < cells->len; i++) {
        check_cell(baseline, cells->pdata[i], g_hash_table_lookup(members, cells->pdata[i]),
                   fs_result_at(results, selected));
    }
}

void fs_baseline_confirm(fs_baseline *baseline, const fs_result *again)
{
    const size_t at =
        GPOINTER_TO_SIZE(g_hash_table_lookup(baseline->changed, again->asked->request));
    fs_change *change = &g_array_index(baseline->changes[at % FS_DRIFT_KIND_COUNT], fs_change,
                                       at / FS_DRIFT_KIND_COUNT);
    g_autoptr(GString) reply = g_string_new(NULL);
    if (again->verdict == FS_NOT_RUN) {
        return;
    }
    fs_put_steady_reply(reply, again);
    if (at % FS_DRIFT_KIND_COUNT == FS_UNEXPECTED_PASS ? passes(again)
                                                       : fs_is(reply->str, change->actual)) {
        return;
    }
    /* Nothing but the line of the case itself excuses a crash or a hang. */
    const bool was_wrong = at % FS_DRIFT_KIND_COUNT != FS_UNEXPECTED_PASS;
    const fs_result first = {again->asked, .fault = FS_WRONG_VALUE, .actual = change->actual};
    g_autofree char *line =
        fs_is_answer_word(change->actual)
            ? g_strdup_printf("%s => " FS_FLAKY "%s | %s" FS_KEPT, change->python, change->actual,
                              fs_answer_of(baseline, again))
            : g_strconcat("@flaky ",
                          rule_in_question(was_wrong ? &first : again,
                                           recorded_for(baseline, again->asked)),
                          NULL);
    change->flaky_line = fs_baseline_text(baseline, line);
}

void fs_baseline_add_notices(const fs_baseline *baseline, GPtrArray *notices)
{
    if (baseline->foreign->len > 0) {
        g_ptr_array_add(
            notices,
            g_strconcat("the baseline also has entries for other vectors, which were not asked: ",
                        baseline->foreign->str, NULL));
    }
    if (baseline->flaky > 0 && !baseline->options.will_update) {
        GString *notice = g_string_new("the baseline marks ");
        fs_say_count(notice, baseline->flaky, "case");
        g_string_append(notice, " as flaky, so more than one answer was accepted");
        g_ptr_array_add(notices, g_string_free(notice, FALSE));
    }
    if (baseline->outdated > 0 && !baseline->options.will_update) {
        GString *notice = g_string_new("this floatspec accepts the answer of ");
        fs_say_count(notice, baseline->outdated, "known failure");
        g_string_append(notice, "; --update-baseline removes such lines");
        g_ptr_array_add(notices, g_string_free(notice, FALSE));
    }
}
