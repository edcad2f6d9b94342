/* The report as one self-contained page. Without its script, only filtering and the copy buttons
 * are lost. */
#include <inttypes.h>

#include "report/finding_text.h"
#include "report/formats.h"
#include "report/html_parts.h"
#include "report/titles.h"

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
                  "<button class=\"area\" value=\"%s\" aria-pressed=\"false\" "
                  "disabled><span><b>%s</b> <small>%s</small></span>"
                  "<span class=\"bar\">",
                  shown->area, shown->area, fs_area_summary(shown->area));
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
    g_autoptr(GString) worst = g_string_new(NULL);
    fs_say_worst_area(worst, report);
    fs_put_markup(out, "<p id=\"worst\">%s</p>\n<div class=\"areas\">\n", worst->str);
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
    fs_say_not_checked(text, report, "\n");
    g_auto(GStrv) reasons = g_strsplit(text->str, "\n", -1);
    for (char **reason = reasons; *reason != NULL; reason++) {
        write_element(out, "li", g_string_assign(text, *reason));
    }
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
    g_string_append(text, report->complete ? "" : "The cases that the run did not reach.");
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

/* A case counts under its group's area, as on the cards. The matrix counts it under its group's
 * rule, so that is named too. */
static void write_example(GString *out, const fs_report *report, const fs_example *example)
{
    const fs_group_row *row = fs_report_group(report, example->group);
    fs_put_markup(out, "<div class=\"case\" data-area=\"%s\" data-cases=\"%" PRIu64 "\">\n",
                  row != NULL ? row->area : fs_example_area(example), example->count);
    fs_put_html_case(out, report, example);
    g_autoptr(GString) text = g_string_new(NULL);
    fs_say_nearest(text, example);
    write_block(out, "nearest", text->str);
    write_block(out, "detail", example->detail);
    fs_say_count(g_string_append(out, "<p class=\"note\">"), example->count, "case");
    fs_put_markup(out, " in the group %s", example->group);
    if (row != NULL && *row->rule != '\0' && row->rule != example->rule) {
        fs_put_markup(out, ", which is about %s", row->rule);
    }
    g_string_append(out, "</p></div>\n");
}

/* A finding keeps its address when it becomes a known one. Only if it has new cases as well do
 * its known ones get another. */
static void write_opening(GString *out, const fs_report *report, const fs_finding *finding)
{
    const fs_finding *first = fs_finding_at(report, 0);
    while (first->id != finding->id) {
        first++;
    }
    g_autoptr(GString) address = g_string_new(first == finding ? "finding/" : "known/");
    fs_put_fragment(address, finding->id);
    fs_put_markup(out,
                  "<article id=\"%s\" data-status=\"%s\" data-harm=\"%s\">\n"
                  "<h3><span class=\"label\">%s</span> <a href=\"#%s\">%s</a> <small>",
                  address->str, finding->known ? "known" : "new", fs_harms[finding->harm].key,
                  fs_finding_label(finding), address->str, finding->title);
    fs_say_count(out, fs_finding_count(finding), "case");
    g_string_append(out, "<span class=\"share\"></span></small></h3>\n");
}

static void write_finding(GString *out, const fs_report *report, const fs_finding *finding)
{
    const fs_example *example = fs_example_at(finding, 0);
    write_opening(out, report, finding);
    write_example(out, report, example);
    if (finding->examples->len > 1) {
        fs_say_count(g_string_append(out, "<details class=\"others\"><summary>Examples from "),
                     finding->examples->len - 1, "other group");
        g_string_append(out, "</summary>\n");
        for (guint i = 1; i < finding->examples->len; i++) {
            write_example(out, report, fs_example_at(finding, i));
        }
        g_string_append(out, "</details>\n");
    }
    g_autoptr(GString) text = g_string_new(NULL);
    fs_say_observed(text, finding, example);
    write_element(out, "p", text);
    fs_say_cause(text, finding);
    write_element(out, "p", text);
    fs_put_html_broken_rule(out, example);
    fs_say_rerun(text, finding);
    write_element(out, "p", text);
    fs_write_bug(report, finding, text);
    g_string_append(out, "<details class=\"bug\"><summary>As a bug report</summary>");
    write_block(out, "report", text->str);
    g_string_append(out, "</details>\n<button class=\"copy\" hidden>Copy</button>\n</article>\n");
}

static void write_filters(GString *out)
{
    g_string_append(
        out, "<h2 id=\"findings\" tabindex=\"-1\">Findings <small>in order of "
             "harm</small></h2>\n<div class=\"filters\" hidden>\n"
             "<input id=\"search\" type=\"search\" aria-label=\"Search\" autocomplete=\"off\" "
             "placeholder=\"Search for code, a rule, a group or an id\">\n"
             "<select id=\"status\" aria-label=\"New or known\" autocomplete=\"off\">"
             "<option value=\"\">New and known</option><option value=\"new\">New</option>"
             "<option value=\"known\">Known</option></select>\n"
             "<select id=\"harm\" aria-label=\"Kind of harm\" autocomplete=\"off\">"
             "<option value=\"\">Every kind of harm</option>");
    for (size_t harm = 0; harm < FS_HARM_COUNT; harm++) {
        fs_put_markup(out, "<option value=\"%s\">%s</option>", fs_harms[harm].key,
                      fs_harms[harm].heading);
    }
    g_string_append(out, "</select>\n<button id=\"clear\">Clear all</button>\n"
                         "<output id=\"shown\"></output></div>\n"
                         "<p id=\"empty\" hidden>No finding matches these filters.</p>\n");
}

static void write_overview(GString *out, const fs_report *report)
{
    g_autoptr(GString) drift = g_string_new(NULL);
    fs_say_drift(drift, report);
    if (drift->len > 0) {
        fs_put_markup(out, "<pre id=\"changes\" class=\"drift\">%s</pre>\n", drift->str);
    }
    for (guint i = 0; i < report->notices->len; i++) {
        fs_put_markup(out, "<p class=\"note\">Note: %s</p>\n",
                      (const char *)report->notices->pdata[i]);
    }
    write_areas(out, report);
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
    g_string_append(out, fs_report_drifted(report) ? "<a href=\"#changes\">Changes</a> " : "");
    g_string_append(out, "<a href=\"#unchecked\">Not checked</a></nav>\n");

    /* With a baseline, nothing stands between the verdict and the new failures. */
    const size_t new = fs_report_new_findings(report);
    const bool leads_with_new = new > 0 && (report->baseline != NULL || report->knows_by_fault);
    if (!leads_with_new) {
        write_overview(out, report);
    }
    if (report->findings->len > 0) {
        write_filters(out);
    }
    for (guint i = 0; i < report->findings->len; i++) {
        write_finding(out, report, fs_finding_at(report, i));
        if (leads_with_new && i + 1 == new) {
            write_overview(out, report);
        }
    }
    write_unchecked(out, report);
    fs_end_page(out);
}
