/* The report as one self-contained page. Without its script, only filtering and the copy buttons
 * are lost. */
#include <inttypes.h>

#include "report/finding_text.h"
#include "report/formats.h"
#include "report/html_parts.h"

typedef struct card {
    const char *area;
    fs_counts counts;
} card;

static int worst_first(const void *left, const void *right)
{
    const double a = fs_share_wrong(((const card *)left)->counts);
    const double b = fs_share_wrong(((const card *)right)->counts);
    return (a < b) - (a > b);
}

static void write_card(GString *out, const card *shown)
{
    fs_put_markup(out,
                  "<button class=\"area\" value=\"%s\" aria-pressed=\"false\" disabled><b>%s</b>"
                  "<span class=\"bar\">",
                  shown->area, shown->area);
    for (size_t verdict = 0; verdict < FS_VERDICT_COUNT; verdict++) {
        if (shown->counts[verdict] > 0) {
            fs_put_markup(out, "<i class=\"%s\" style=\"flex-grow:%" PRIu64 "\"></i>",
                          fs_verdict_names[verdict], shown->counts[verdict]);
        }
    }
    g_string_append(out, "</span><small>");
    fs_say_counts(out, shown->counts);
    g_string_append(out, "</small></button>\n");
}

static void write_areas(GString *out, const fs_report *report)
{
    g_autoptr(GArray) cards = g_array_new(false, false, sizeof(card));
    for (const char *const *area = fs_areas; *area != NULL; area++) {
        card next = {*area, {0}};
        if (fs_report_counts(report, *area, next.counts) > 0) {
            g_array_append_val(cards, next);
        }
    }
    g_array_sort(cards, worst_first);
    g_string_append(out, "<div class=\"areas\">\n");
    for (guint i = 0; i < cards->len; i++) {
        write_card(out, &g_array_index(cards, card, i));
    }
    g_string_append(out, "</div>\n");
}

static void write_block(GString *out, const char *class, const char *lines)
{
    if (lines[0] != '\0') {
        fs_put_markup(out, "<pre class=\"%s\">%s</pre>\n", class, lines);
    }
}

/* Takes the text out of `text`. */
static void write_element(GString *out, const char *tag, GString *text)
{
    if (text->len > 0) {
        fs_put_markup(out, "<%s>%s</%s>\n", tag, text->str, tag);
    }
    g_string_truncate(text, 0);
}

static void write_unchecked(GString *out, const fs_report *report)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_append(out, "<section id=\"unchecked\"><h2>Not checked</h2>\n<ul>\n");
    fs_say_not_checked(text, report);
    write_element(out, "li", text);
    for (guint i = 0; i < report->narrowed_by->len; i++) {
        g_string_append_printf(text, "%s%s", i > 0 ? ", " : "Cases left out by: ",
                               (const char *)report->narrowed_by->pdata[i]);
    }
    write_element(out, "li", text);
    for (const char *const *area = fs_areas; *area != NULL; area++) {
        fs_counts counts;
        fs_report_counts(report, *area, counts);
        if (counts[FS_PASS] + fs_counts_wrong(counts) == 0) {
            g_string_append_printf(text, "%s%s", text->len > 0 ? ", " : "Whole areas: ", *area);
        }
    }
    write_element(out, "li", text);
    g_string_append(text, report->shard_count > 1 ? "The cases of the other shards." : "");
    write_element(out, "li", text);
    g_string_append(text, report->complete ? "" : "Whatever the run did not reach.");
    write_element(out, "li", text);
    g_string_append(text, report->level == FS_LEVEL_STRICT
                              ? ""
                              : "Messages, warnings and CPython's internals, which "
                                "--strict adds.");
    write_element(out, "li", text);
    g_string_append(out, "<li>Other inputs. Run floatspec sweep to try random ones.</li>\n</ul>\n");
    fs_say_gaps(text, report);
    write_block(out, "gaps", text->str);
    g_string_append(out, "</section>\n");
}

static void write_other_groups(GString *out, const fs_finding *finding)
{
    g_string_append(out, "<details><summary>In ");
    fs_say_count(out, finding->examples->len - 1, "other group");
    g_string_append(out, "</summary>\n");
    for (guint i = 1; i < finding->examples->len; i++) {
        const fs_example *example = fs_example_at(finding, i);
        fs_put_markup(out, "<h4>%s <small>", example->group);
        fs_say_count(out, example->count, "case");
        g_string_append(out, "</small></h4>\n");
        fs_put_html_case(out, example);
    }
    g_string_append(out, "</details>\n");
}

/* The matrix counts a case under its group's rule, so those are named too. */
static void write_rules(GString *out, const fs_report *report, const fs_finding *finding)
{
    g_autoptr(GString) text = g_string_new(NULL);
    fs_say_rule(text, finding, fs_example_at(finding, 0));
    const size_t named = *finding->rule != '\0' ? strlen("Rule ") + strlen(finding->rule) : 0;
    fs_put_html_rule_link(g_string_append(out, named > 0 ? "<p>Rule " : "<p>"), finding->rule);
    fs_put_markup(out, "%s</p>\n", text->str + named);

    g_autoptr(GPtrArray) rules = g_ptr_array_new();
    for (guint i = 0; i < finding->examples->len; i++) {
        const fs_group_row *row = fs_report_group(report, fs_example_at(finding, i)->group);
        if (row != NULL && *row->rule != '\0' && row->rule != finding->rule &&
            !g_ptr_array_find(rules, row->rule, NULL)) {
            g_string_append(out,
                            rules->len > 0 ? ", " : "<p class=\"note\">It shows in groups for ");
            fs_put_html_rule_link(out, row->rule);
            g_ptr_array_add(rules, (char *)row->rule);
        }
    }
    g_string_append(out, rules->len > 0 ? ".</p>\n" : "");
}

/* A case counts under its group's area, as on the cards. */
static void write_opening(GString *out, const fs_report *report, const fs_finding *finding)
{
    g_autoptr(GString) address = g_string_new(finding->known ? "known/" : "finding/");
    fs_put_fragment(address, finding->id);
    fs_put_markup(out, "<article id=\"%s\" data-fault=\"%s\" data-basis=\"%s\" data-cases=\"",
                  address->str,
                  finding->known ? "known" : fs_fault_names[fs_example_at(finding, 0)->fault],
                  fs_finding_basis(finding) == FS_CPYTHON_ALONE ? "habit" : "promise");
    for (guint i = 0; i < finding->examples->len; i++) {
        const fs_example *example = fs_example_at(finding, i);
        const fs_group_row *row = fs_report_group(report, example->group);
        fs_put_markup(out, "%s%s=%" PRIu64, i > 0 ? " " : "",
                      row != NULL ? row->area : fs_example_area(example), example->count);
    }
    fs_put_markup(out, "\">\n<h3><span class=\"label\">%s</span> <a href=\"#%s\">%s</a> <small>",
                  fs_finding_label(finding), address->str, fs_example_at(finding, 0)->group);
    fs_say_count(out, fs_finding_count(finding), "case");
    g_string_append(out, "<span class=\"share\"></span></small></h3>\n");
}

static void write_finding(GString *out, const fs_report *report, const fs_finding *finding)
{
    const fs_example *example = fs_example_at(finding, 0);
    write_opening(out, report, finding);
    fs_put_html_case(out, example);
    g_autoptr(GString) text = g_string_new(NULL);
    fs_say_nearest(text, example);
    write_block(out, "nearest", text->str);
    fs_say_observed(g_string_truncate(text, 0), finding, example);
    write_element(out, "p", text);
    fs_say_cause(text, finding);
    write_element(out, "p", text);
    write_rules(out, report, finding);
    write_block(out, "detail", example->detail);
    if (finding->examples->len > 1) {
        write_other_groups(out, finding);
    }
    fs_write_bug(report, finding, text);
    g_string_append(out, "<details class=\"bug\"><summary>As a bug report</summary>");
    write_block(out, "report", text->str);
    g_string_append(out, "</details>\n<button class=\"copy\" hidden>Copy</button>\n</article>\n");
}

static void write_findings(GString *out, const fs_report *report)
{
    g_string_append(out, "<h2 id=\"findings\">Findings</h2>\n"
                         "<div class=\"filters\" hidden>\n"
                         "<input id=\"search\" type=\"search\" aria-label=\"Filter by text\" "
                         "autocomplete=\"off\" placeholder=\"Filter by the text shown\">\n"
                         "<select id=\"fault\" aria-label=\"Filter by fault\" autocomplete=\"off\">"
                         "<option value=\"\">every fault</option>");
    for (size_t fault = 0; fault < FS_NO_FAULT; fault++) {
        fs_put_markup(out, "<option>%s</option>", fs_fault_names[fault]);
    }
    g_string_append(out, "<option>known</option></select>\n"
                         "<select id=\"basis\" aria-label=\"Filter by basis\" autocomplete=\"off\">"
                         "<option value=\"\">every basis</option>"
                         "<option value=\"promise\">documented or IEEE 754</option>"
                         "<option value=\"habit\">CPython alone</option></select>\n"
                         "<button id=\"clear\">Clear all</button>\n"
                         "<output id=\"shown\"></output></div>\n"
                         "<p id=\"empty\" hidden>No finding matches these filters.</p>\n");
    for (guint i = 0; i < report->findings->len; i++) {
        write_finding(out, report, fs_finding_at(report, i));
    }
}

void fs_write_html(const fs_report *report, GString *out)
{
    g_autoptr(GString) text = g_string_new(NULL);
    fs_say_title(text, report);
    fs_begin_page(out, text->str);

    fs_counts counts;
    fs_report_counts(report, NULL, counts);
    fs_put_markup(out, "<p><strong class=\"%s\">", fs_report_conforms(report) ? "good" : "bad");
    fs_say_verdict(g_string_truncate(text, 0), report);
    fs_put_markup(out, "%s</strong> ", text->str);
    fs_say_counts(out, counts);
    g_string_append(out, ".</p>\n<nav>");
    g_string_append(out, report->findings->len > 0 ? "<a href=\"#findings\">Findings</a> " : "");
    g_string_append(out, "<a href=\"#unchecked\">Not checked</a></nav>\n");
    fs_say_drift(g_string_truncate(text, 0), report);
    write_block(out, "drift", text->str);
    write_areas(out, report);
    for (guint i = 0; i < report->notices->len; i++) {
        fs_put_markup(out, "<p class=\"note\">Note: %s</p>\n",
                      (const char *)report->notices->pdata[i]);
    }
    if (report->findings->len > 0) {
        write_findings(out, report);
    }
    write_unchecked(out, report);
    fs_put_html_rules(out);
    fs_end_page(out);
}
