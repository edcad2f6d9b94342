#include "baseline/old_formats.h"

#include <inttypes.h>
#include <math.h>

#include "base/files.h"
#include "base/text_hash.h"
#include "baseline/notation.h"
#include "baseline/state.h"
#include "cases/quick.h"
#include "expect/traits.h"

/* Entries */

bool fs_is_old_entry(const char *line)
{
    return fs_operation_find(line, strcspn(line, " \t@")) != NULL;
}

static const char *convert_answer(const fs_operation *operation, const char *written,
                                  fs_arena *arena, GString *answer)
{
    const bool is_flaky = fs_is_flaky(written);
    g_autofree char *list = g_strdup(written + (is_flaky ? strlen(FS_FLAKY) : 0));
    const bool is_kept = is_flaky && g_str_has_suffix(list, FS_KEPT);
    list[strlen(list) - (is_kept ? strlen(FS_KEPT) : 0)] = '\0';
    g_auto(GStrv) each = g_strsplit(list, " | ", is_flaky ? -1 : 1);
    for (char **one = each; *one != NULL; one++) {
        fs_reply reply;
        const char *problem = fs_is_answer_word(*one) ? NULL : fs_reply_parse(*one, arena, &reply);
        if (problem != NULL) {
            return problem;
        }
        fs_put_answer(g_string_append(answer, one > each ? " | "
                                              : is_flaky ? FS_FLAKY
                                                         : ""),
                      operation, *one);
    }
    g_string_append(answer, is_kept ? FS_KEPT : "");
    return each[0] == NULL ? "flaky takes the answers that were seen" : NULL;
}

bool fs_convert_old_entry(const char *request, const char *written, GString *name, GString *answer,
                          GError **error)
{
    g_autoptr(fs_arena) arena = fs_arena_new();
    fs_request parsed;
    const char *problem = fs_request_parse(request, arena, &parsed);
    if (problem != NULL) {
        return fs_fail(error, "bad request: %s", problem);
    }
    fs_put_case_name(name, &parsed);
    /* Format 1 lists cases of which nothing is known, and not the answers of a flaky one. */
    if (!fs_is(written, "not-run")) {
        written = fs_is(written, "flaky") ? FS_FLAKY FS_VARIES " | " FS_PASSES : written;
        problem = convert_answer(parsed.operation, written, arena, answer);
    }
    return problem == NULL || fs_fail(error, "bad answer: %s", problem);
}

/* What the releases of these formats asked and held a subject to */

static bool is_old(const fs_baseline *baseline)
{
    return baseline->file->format < FS_BASELINE_FORMAT && !fs_says_nothing(baseline->file);
}

void fs_baseline_adjust_standard(const fs_baseline *baseline, const fs_identity *identity,
                                 fs_standard *standard)
{
    if (is_old(baseline) && fs_baseline_edition(baseline) == 1 && !baseline->options.will_update) {
        standard->declared_hash = (fs_hash_info){0};
        standard->hash_bits = identity->hash_bits;
    }
}

static bool can_fail(const fs_case *one, G_GNUC_UNUSED const void *context)
{
    return fs_case_can_fail(one);
}

/* A file that was recorded with --quick knows only the cases that --quick then took. Those were up
 * to three for each of 535 pitfalls, and then picks from the groups of the cases that could fail.
 */
bool fs_baseline_keep_quick(const fs_baseline *baseline, GPtrArray *cases, int edition,
                            GError **error)
{
    enum { SURELY_TAKEN = FS_QUICK_LIMIT - 3 * 535 };
    if (!is_old(baseline) || baseline->options.will_update) {
        return fs_keep_quick(cases, edition, FS_QUICK_LIMIT, error);
    }
    fs_keep_cases(cases, can_fail, NULL);
    return fs_keep_quick(cases, fs_baseline_edition(baseline), SURELY_TAKEN, error);
}

/* Digests */

static const uint64_t PRIME = 4294967291U; /* the largest below 2**32 */
static const char letters[] = "wctu";      /* wrong, crash, timeout, unsupported */

/* Each failure has a place, hashed from its request, and a value, hashed from its answer too. The
 * sums are the first syndromes of a Reed-Solomon code: if one case alone changed, they tell which.
 */
typedef struct sums {
    uint32_t counts[sizeof letters - 1];
    uint32_t values;
    uint32_t moments; /* of each value times its place */
} sums;

struct fs_digest {
    sums recorded;
    fs_old_group group;
    const char *token; /* HEAD:COUNTS:SUMS, and perhaps more */
    size_t line;
    bool is_met;
    bool is_retired;
    fs_digest *twin; /* the same, on a repeated line */
};

static uint32_t nonzero_residue(uint64_t hash)
{
    return (uint32_t)(hash % (PRIME - 1) + 1);
}

static uint32_t total_of(const sums *all)
{
    return all->counts[0] + all->counts[1] + all->counts[2] + all->counts[3];
}

bool fs_digest_has_deaths(const fs_digest *digest)
{
    return digest->recorded.counts[1] + digest->recorded.counts[2] > 0;
}

static bool parse_sums(const char *counts, const char *hex, sums *read)
{
    guint64 both = 0;
    if (!g_ascii_string_to_unsigned(hex, 16, 0, G_MAXUINT64, &both, NULL)) {
        return false;
    }
    *read = (sums){.values = (uint32_t)(both >> 32), .moments = (uint32_t)both};
    for (char *end = NULL; g_ascii_isdigit(*counts); counts = end + 1) {
        const guint64 count = g_ascii_strtoull(counts, &end, 10);
        const char *letter = *end != '\0' ? strchr(letters, g_ascii_tolower(*end)) : NULL;
        if (letter == NULL || count > 1U << 28) {
            return false;
        }
        read->counts[letter - letters] = (uint32_t)count;
    }
    return *counts == '\0';
}

bool fs_is_digest_line(const char *line)
{
    return g_ascii_isdigit(*line) && strstr(line, "@digest") != NULL &&
           g_regex_match_simple("^\\d+\\s+(wrong|crashed|timed|unsupported)", line, 0, 0);
}

bool fs_read_digests(fs_baseline_file *file, fs_old_group group, char *line, size_t number,
                     GError **error)
{
    if (group.name == NULL) {
        return fs_fail(error, "a line with @digest needs its @group before it");
    }
    char *list = g_strrstr(line, "@digest") + strlen("@digest");
    fs_tidy_tokens(list);
    g_auto(GStrv) tokens = g_strsplit(list, " ", -1);
    for (char **token = tokens; *token != NULL; token++) {
        g_auto(GStrv) parts = g_strsplit(*token, ":", -1);
        fs_digest *digest = fs_arena_take(file->arena, sizeof *digest);
        *digest = (fs_digest){.group = group, .token = fs_arena_text(file->arena, *token), number};
        if (g_strv_length(parts) < 3 || fs_operation_of(parts[0]) == NULL ||
            !parse_sums(parts[1], parts[2], &digest->recorded)) {
            return fs_fail(error, "this @digest is damaged; remove the lines of its group, then "
                                  "run with --update-baseline");
        }
        g_autofree char *key = g_strjoin(" ", group.source, group.name, parts[0], NULL);
        digest->twin = g_hash_table_lookup(file->digests, key);
        if (digest->twin != NULL &&
            memcmp(&digest->twin->recorded, &digest->recorded, sizeof(sums)) != 0) {
            return fs_fail(error, "an earlier line gives this group another digest");
        }
        g_hash_table_insert(file->digests, fs_arena_text(file->arena, key), digest);
        g_ptr_array_add(file->digest_lines, digest);
        file->fingerprint += fs_hash_text(digest->recorded.values, key);
    }
    return true;
}

fs_digest *fs_find_digest(const fs_baseline_file *file, const char *path, const fs_group *group,
                          const char *head)
{
    g_autofree char *source = fs_old_source_name(path);
    g_autofree char *name = fs_baseline_word(group->name);
    g_autofree char *key = g_strjoin(" ", source, name, head, NULL);
    fs_digest *found = g_hash_table_lookup(file->digests, key);
    for (fs_digest *digest = found; digest != NULL; digest = digest->twin) {
        digest->is_met = true;
    }
    return found;
}

void fs_retire_digest(fs_digest *digest)
{
    for (; digest != NULL; digest = digest->twin) {
        digest->is_retired = true;
    }
}

bool fs_keeps_digests(const fs_baseline *baseline, const char *source)
{
    const GPtrArray *digests = baseline->file->digest_lines;
    for (guint i = 0; i < digests->len; i++) {
        const fs_digest *digest = digests->pdata[i];
        if (digest->is_met && !digest->is_retired && fs_is(digest->group.source, source)) {
            return true;
        }
    }
    return false;
}

/* The result as the release that wrote the digest judged it. That release had no wider answers for
 * --documented, and no exact complex power. Edition 1 took no subclass for an exception, and not
 * the words in which a 32-bit CPython refuses a huge precision. */
static fs_result as_judged_then(const fs_baseline *baseline, const fs_result *now)
{
    fs_result then = *now;
    const fs_case *one = now->asked;
    if (now->verdict != FS_PASS || strcmp(now->actual, one->expected) == 0) {
        return then;
    }
    const bool is_strict = fs_judge_standard(one->judge)->level == FS_LEVEL_STRICT;
    then.fault =
        fs_judge_reply_at(one, is_strict ? FS_LEVEL_STRICT : FS_LEVEL_DEFAULT, now->actual);
    fs_arena *scratch = fs_case_scratch(one);
    fs_reply right;
    fs_reply given;
    if (then.fault != FS_NO_FAULT || fs_reply_parse(now->actual, scratch, &given) != NULL ||
        fs_reply_parse(one->expected, scratch, &right) != NULL) {
        return then;
    }
    const fs_value *wanted = &right.values[0];
    if (right.form == FS_REPLY_RAISE && given.form == FS_REPLY_RAISE &&
        baseline->file->edition == 1) {
        then.fault = strcmp(right.exception, given.exception) != 0 ? FS_WRONG_EXCEPTION
                     : is_strict && fs_needs_wide_sizes(&right)    ? FS_WORDING
                                                                   : FS_NO_FAULT;
    } else if (right.count == 1 && given.count == 1 && wanted->kind == FS_COMPLEX &&
               fmax(fabs(wanted->real - given.values[0].real),
                    fabs(wanted->imag - given.values[0].imag)) > fs_complex_tolerance(wanted)) {
        then.fault = FS_WRONG_VALUE;
    }
    return then;
}

/* The adapter of that release said "unsupported" for a function that a module lacks. */
static sums sum_up(const fs_baseline *baseline, const GPtrArray *results, bool excuses_missing)
{
    sums all = {0};
    g_autoptr(GString) answer = g_string_new(NULL);
    for (guint i = 0; i < results->len; i++) {
        const fs_result then = as_judged_then(baseline, results->pdata[i]);
        if (then.fault == FS_NO_FAULT && then.verdict == FS_PASS) {
            continue;
        }
        fs_put_steady_reply(g_string_truncate(answer, 0), &then);
        const char *text = excuses_missing && then.fault == FS_MISSING ? FS_DECLINES : answer->str;
        const uint64_t hash = fs_hash_text(FS_TEXT_HASH_START, then.asked->request);
        const uint64_t value = nonzero_residue(fs_hash_text(fs_hash_text(hash, " => "), text));
        all.counts[fs_is(text, "crash") + 2 * fs_is(text, "timeout") +
                   3 * fs_is(text, FS_DECLINES)]++;
        all.values = (uint32_t)((all.values + value) % PRIME);
        all.moments = (uint32_t)((all.moments + value * nonzero_residue(hash)) % PRIME);
    }
    return all;
}

/* The one result whose change accounts for the difference; or NULL. */
static fs_result *find_culprit(const sums *before, const sums *now, const GPtrArray *results)
{
    const uint64_t values = (now->values + 2 * PRIME - before->values) % PRIME;
    const uint64_t moments = (now->moments + 2 * PRIME - before->moments) % PRIME;
    for (guint i = 0; values != 0 && i < results->len; i++) {
        fs_result *result = results->pdata[i];
        const uint64_t hash = fs_hash_text(FS_TEXT_HASH_START, result->asked->request);
        if (values * nonzero_residue(hash) % PRIME == moments) {
            return result;
        }
    }
    return NULL;
}

static char *describe(const fs_digest *digest)
{
    return g_strdup_printf("@group %s, for %.*s", digest->group.name,
                           (int)strcspn(digest->token, ":"), digest->token);
}

static void note_unknown_cases(fs_baseline *baseline, const fs_digest *digest, const sums *now)
{
    const uint32_t before = total_of(&digest->recorded);
    const fs_drift_kind kind = now->counts[3] > digest->recorded.counts[3] ? FS_NEWLY_UNSUPPORTED
                               : total_of(now) > before                    ? FS_NEW_FAILURE
                               : total_of(now) < before                    ? FS_UNEXPECTED_PASS
                                                                           : FS_CHANGED_ANSWER;
    g_autofree char *cell = describe(digest);
    g_autofree char *story = g_strdup_printf("had %" PRIu32 " failures before, and now has %" PRIu32
                                             ". A baseline of format 2 cannot "
                                             "tell which cases changed; after an update it can",
                                             before, total_of(now));
    fs_note_change(baseline, kind, (fs_change){cell, .python = cell, .story = story});
}

void fs_check_digest(fs_baseline *baseline, const fs_digest *digest, const GPtrArray *results,
                     const fs_result *unselected)
{
    const sums *before = &digest->recorded;
    const sums now = sum_up(baseline, results, false);
    const sums excused = sum_up(baseline, results, true);
    const bool is_same =
        memcmp(before, &now, sizeof now) == 0 || memcmp(before, &excused, sizeof now) == 0;
    fs_result *culprit = is_same ? NULL : find_culprit(before, &now, results);
    if (!is_same && culprit == NULL) {
        note_unknown_cases(baseline, digest, &now);
    }
    for (guint i = 0; i < results->len; i++) {
        fs_result *result = results->pdata[i];
        const bool is_changed = result == culprit && result < unselected;
        fs_settle_with_digest(baseline, result, !is_changed,
                              total_of(&now) > total_of(before) ? FS_PASSES : FS_VARIES);
    }
}

/* Writes one line anew from the digests that it keeps, from `first` on. Returns how many it had. */
static guint rewrite_line(fs_editor *editor, const GPtrArray *digests, guint first)
{
    const fs_digest *start = digests->pdata[first];
    g_autoptr(GString) kept = g_string_new(NULL);
    uint32_t failures = 0;
    bool loses_any = false;
    guint end = first;
    for (const fs_digest *next;
         end < digests->len && (next = digests->pdata[end])->line == start->line; end++) {
        loses_any |= next->is_retired;
        if (!next->is_retired) {
            fs_put_word(kept, next->token);
            failures += total_of(&next->recorded);
        }
    }
    g_autofree char *line =
        g_strdup_printf("  %" PRIu32 " wrong    @digest %s", failures, kept->str);
    if (loses_any) {
        fs_editor_replace(editor, start->line, kept->len > 0 ? line : NULL);
    }
    if (kept->len == 0) {
        fs_editor_replace(editor, start->group.line, NULL);
    }
    return end - first;
}

void fs_sweep_digests(fs_baseline *baseline, fs_editor *editor)
{
    const GPtrArray *digests = baseline->file->digest_lines;
    for (guint i = 0; i < digests->len; i++) {
        fs_digest *digest = digests->pdata[i];
        if (!digest->is_met && fs_own_source(baseline, digest->group.source) != NULL) {
            g_autofree char *cell = describe(digest);
            fs_note_stale(baseline, cell, NULL);
            digest->is_retired = true;
        }
    }
    for (guint i = 0; editor != NULL && i < digests->len;) {
        i += rewrite_line(editor, digests, i);
    }
}
