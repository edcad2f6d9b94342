/* Putting a report in its order: findings by harm, each with a title and an example of its own. */
#include "diagnose/operand_features.h"
#include "report/program.h"
#include "report/titles.h"
#include "report/wording.h"

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

const fs_harm_text fs_harms[FS_HARM_COUNT] = {
    {"crash", "Crashes"},
    {"hang", "Hangs"},
    {"everyday-value", "Wrong results for everyday operands"},
    {"unusual-value", "Wrong results for unusual operands"},
    {"refusal", "Exceptions where CPython returns a value"},
    {"missing", "Missing operations"},
    {"exception-type", "Wrong types of exception"},
    {"undocumented", "Differences that Python's documentation allows"},
    {"wording", "Different wording of messages"}};

static bool is_everyday(const fs_example *example)
{
    g_autoptr(fs_arena) arena = fs_arena_new();
    fs_request request;
    return fs_request_parse(example->request, arena, &request) == NULL &&
           fs_has_everyday_operands(&request);
}

static fs_harm harm_of(const fs_finding *finding)
{
    const fs_example *example = fs_example_at(finding, 0);
    const bool should_raise = g_str_has_prefix(example->expected, "raise ");
    return example->fault == FS_CRASHED                    ? FS_HARM_CRASH
           : example->fault == FS_HUNG                     ? FS_HARM_HANG
           : example->fault == FS_WORDING                  ? FS_HARM_WORDING
           : fs_finding_basis(finding) == FS_CPYTHON_ALONE ? FS_HARM_UNDOCUMENTED
           : example->fault == FS_MISSING                  ? FS_HARM_MISSING
           : example->fault == FS_WRONG_EXCEPTION
               ? (should_raise ? FS_HARM_EXCEPTION_TYPE : FS_HARM_REFUSAL)
           : !should_raise && is_everyday(example) ? FS_HARM_EVERYDAY_VALUE
                                                   : FS_HARM_UNUSUAL_VALUE;
}

static int compare_findings(const void *left, const void *right)
{
    const fs_finding *a = left;
    const fs_finding *b = right;
    const int orders[] = {ORDER(a->known, b->known), ORDER(a->harm, b->harm),
                          ORDER(fs_example_at(a, 0)->fault, fs_example_at(b, 0)->fault),
                          ORDER(fs_finding_count(b), fs_finding_count(a))};
    for (size_t i = 0; i < G_N_ELEMENTS(orders); i++) {
        if (orders[i] != 0) {
            return orders[i];
        }
    }
    return strcmp(a->id, b->id);
}

static fs_finding *finding_at(const fs_report *report, guint index)
{
    return &g_array_index(report->findings, fs_finding, index);
}

static void sort_findings(fs_report *report)
{
    for (guint i = 0; i < report->findings->len; i++) {
        fs_finding *finding = finding_at(report, i);
        g_array_sort(finding->examples, fs_compare_examples);
        finding->rule = fs_example_at(finding, 0)->rule;
        finding->harm = harm_of(finding);
    }
    g_array_sort(report->findings, compare_findings);
}

/* Two findings that come down to one example are one bug, as far as a reader can tell. */
static void join_twins(fs_report *report)
{
    for (guint i = report->findings->len; i-- > 0;) {
        const fs_finding *later = finding_at(report, i);
        for (guint k = 0; k < i; k++) {
            const fs_finding *earlier = finding_at(report, k);
            if (earlier->known == later->known &&
                fs_example_at(earlier, 0)->python == fs_example_at(later, 0)->python) {
                for (guint n = 0; n < later->examples->len; n++) {
                    fs_example moved = *fs_example_at(later, n);
                    moved.following = *earlier->cause != '\0' ? moved.count : 0;
                    fs_report_add_example(report, earlier, &moved);
                }
                g_array_remove_index(report->findings, i);
                break;
            }
        }
    }
}

static void give_titles(fs_report *report)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < report->findings->len; i++) {
        fs_finding *finding = finding_at(report, i);
        g_autoptr(GString) title = g_string_new(NULL);
        fs_say_what_is_wrong(title, finding);
        if (g_hash_table_contains(taken, fs_report_line(report, title->str))) {
            const fs_example *example = fs_example_at(finding, 0);
            g_autoptr(GString) source = fs_example_is_c(example) ? g_string_new(example->python)
                                                                 : fs_example_source(example);
            fs_say_cut(g_string_append(title, ", as in "), g_strdelimit(source->str, "\n", ';'),
                       60);
        }
        if (g_hash_table_contains(taken, fs_report_line(report, title->str))) {
            g_string_append_printf(title, " (%s)", finding->id);
        }
        finding->title = fs_report_line(report, title->str);
        g_hash_table_add(taken, (char *)finding->title);
    }
}

void fs_rank_findings(fs_report *report)
{
    sort_findings(report);
    join_twins(report);
    sort_findings(report);
    give_titles(report);
}
