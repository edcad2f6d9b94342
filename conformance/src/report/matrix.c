/* Several subjects side by side. Both formats are written from the same tables. */
#include "report/html_parts.h"
#include "report/titles.h"

static const char legend[] =
    "Each figure is the share of the cases checked that match CPython, rounded down; a known "
    "failure counts as a failure. A dagger (†) means that other cases were unsupported or not run, "
    "and a dash that none was checked. Most cases are chosen to be hard, so a share says how many "
    "hard cases an implementation gets right, not how often a program would notice.";

/* A heading, or with `grade` a figure; `note` is small print. */
typedef struct cell {
    char *text;
    char *note;
    const char *grade;
    const fs_report *report; /* of a figure that has failures, or of a subject's heading; or NULL */
    const char *scope;       /* a figure's area or rule */
} cell;

typedef struct table {
    const char *title;
    size_t width;
    GArray *cells; /* row by row, the headings first */
} table;

static void clear_cell(void *data)
{
    g_free(((cell *)data)->text);
    g_free(((cell *)data)->note);
}

static table new_table(const char *title)
{
    const table made = {title, 0, g_array_new(FALSE, FALSE, sizeof(cell))};
    g_array_set_clear_func(made.cells, clear_cell);
    return made;
}

static void add_heading(table *t, const char *text, const char *note)
{
    const cell heading = {g_strdup(text), .note = g_strdup(note)};
    g_array_append_val(t->cells, heading);
}

static void add_subject(table *t, const fs_report *report)
{
    g_autoptr(GString) note = g_string_new(NULL);
    g_string_printf(note, "as %s%s%s", report->profile,
                    report->level == FS_LEVEL_STRICT       ? ", strict"
                    : report->level == FS_LEVEL_DOCUMENTED ? ", documented"
                                                           : "",
                    report->complete && report->shard_count == 1 ? "" : ", part of a run");
    fs_counts counts;
    const uint64_t selected =
        fs_report_counts(report, NULL, counts) + fs_report_not_checked(report);
    if (selected < report->available) {
        const bool is_quick =
            g_ptr_array_find_with_equal_func(report->narrowed_by, "--quick", g_str_equal, NULL);
        fs_say_count(g_string_append(note, is_quick ? ", --quick: only " : ", only "), selected,
                     NULL);
        fs_say_count(g_string_append(note, " of "), report->available, "case");
    }
    add_heading(t, report->subject, note->str);
    g_array_index(t->cells, cell, t->cells->len - 1).report = report;
}

static void add_figure(table *t, const fs_report *report, const char *scope, const fs_counts counts)
{
    const uint64_t wrong = fs_counts_wrong(counts);
    const uint64_t checked = counts[FS_PASS] + wrong;
    GString *text = g_string_new(NULL);
    GString *note = g_string_new(NULL);
    const char *grade = "none";
    if (checked == 0) {
        g_string_append(text, "–");
    } else {
        const unsigned tenths = (unsigned)(counts[FS_PASS] * 1000 / checked);
        grade = wrong == 0 ? "all" : tenths >= 990 ? "nearly" : tenths >= 900 ? "most" : "some";
        if (wrong == 0) {
            g_string_append(text, "100%");
        } else {
            g_string_append_printf(text, "%u.%u%%", tenths / 10, tenths % 10);
            fs_say_count(note, wrong, NULL);
            g_string_append(note, " wrong");
        }
        g_string_append(text, checked < fs_counts_total(counts) ? " †" : "");
    }
    const cell figure = {g_string_free(text, FALSE), g_string_free(note, FALSE), grade,
                         wrong > 0 ? report : NULL, scope};
    g_array_append_val(t->cells, figure);
}

static table area_table(const GPtrArray *reports)
{
    table t = new_table("By area");
    add_heading(&t, "Implementation", "");
    for (const char *const *area = fs_areas; *area != NULL; area++) {
        add_heading(&t, *area, "");
    }
    t.width = t.cells->len;
    for (guint i = 0; i < reports->len; i++) {
        add_subject(&t, reports->pdata[i]);
        for (const char *const *area = fs_areas; *area != NULL; area++) {
            fs_counts counts;
            fs_report_counts(reports->pdata[i], *area, counts);
            add_figure(&t, reports->pdata[i], *area, counts);
        }
    }
    return t;
}

/* A group without a rule stands for itself. */
static const char *rule_of(const fs_group_row *row)
{
    return row->rule[0] != '\0' ? row->rule : row->name;
}

/* ARITH-2 comes before ARITH-10. */
static int compare_rules(const void *left, const void *right)
{
    const char *a = rule_of(left);
    const char *b = rule_of(right);
    for (; *a != '\0' && *a == *b; a++, b++) {
    }
    const size_t a_digits = strspn(a, G_CSET_DIGITS);
    const size_t b_digits = strspn(b, G_CSET_DIGITS);
    return a_digits != b_digits ? (a_digits > b_digits) - (a_digits < b_digits) : strcmp(a, b);
}

static void add_rule(table *t, const GPtrArray *reports, const fs_group_row *first)
{
    add_heading(t, rule_of(first), first->rule[0] != '\0' ? first->name : "");
    for (guint i = 0; i < reports->len; i++) {
        const fs_report *report = reports->pdata[i];
        fs_counts counts = {0};
        for (guint k = 0; k < report->groups->len; k++) {
            if (compare_rules(fs_group_at(report, k), first) == 0) {
                fs_counts_add(counts, fs_group_at(report, k)->counts);
            }
        }
        add_figure(t, report, rule_of(first), counts);
    }
}

static table rule_table(const GPtrArray *reports)
{
    table t = new_table("By rule");
    add_heading(&t, "Rule", "and one of its groups");
    g_autoptr(GArray) groups = g_array_new(FALSE, FALSE, sizeof(fs_group_row));
    for (guint i = 0; i < reports->len; i++) {
        const fs_report *report = reports->pdata[i];
        add_subject(&t, report);
        g_array_append_vals(groups, report->groups->data, report->groups->len);
    }
    t.width = t.cells->len;
    g_array_sort(groups, compare_rules);
    for (guint i = 0; i < groups->len; i++) {
        const fs_group_row *row = &g_array_index(groups, fs_group_row, i);
        if (i == 0 || compare_rules(row - 1, row) != 0) {
            add_rule(&t, reports, row);
        }
    }
    return t;
}

static void put_address(GString *out, const GPtrArray *reports, const fs_report *report,
                        const char *scope)
{
    guint index = 0;
    g_ptr_array_find((GPtrArray *)reports, report, &index);
    g_string_append_printf(out, "%u/", index + 1);
    fs_put_fragment(out, scope);
}

/* The finding's first example in an area or under a rule, and the number of its cases there. */
static const fs_example *example_within(const cell *figure, const fs_finding *finding,
                                        uint64_t *count)
{
    const fs_example *first = NULL;
    for (guint i = 0; i < finding->examples->len; i++) {
        const fs_example *example = fs_example_at(finding, i);
        const fs_group_row *row = fs_report_group(figure->report, example->group);
        if (row != NULL &&
            (strcmp(row->area, figure->scope) == 0 || strcmp(rule_of(row), figure->scope) == 0)) {
            first = first != NULL ? first : example;
            *count += example->count;
        }
    }
    return first;
}

/* A finding's part in one figure. */
typedef struct share {
    const fs_finding *finding;
    const fs_example *example;
    uint64_t count;
} share;

static int largest_first(const void *left, const void *right)
{
    const uint64_t a = ((const share *)left)->count;
    const uint64_t b = ((const share *)right)->count;
    return (a < b) - (a > b);
}

/* The link that opens a section has the section's address, after "from/". */
static void open_section(GString *out, const char *address, const char *title)
{
    fs_put_markup(out,
                  "<section class=\"opened\" id=\"%s\" tabindex=\"-1\"><h2>%s</h2>\n"
                  "<p><a class=\"back\" href=\"#from/%s\">Back to the table</a></p>\n",
                  address, title, address);
}

static void write_examples(GString *out, const char *address, const cell *figure)
{
    enum { MAX_OPEN = 12 };
    g_autoptr(GArray) shares = g_array_new(FALSE, FALSE, sizeof(share));
    for (guint i = 0; i < figure->report->findings->len; i++) {
        share next = {.finding = fs_finding_at(figure->report, i)};
        next.example = example_within(figure, next.finding, &next.count);
        g_array_append_vals(shares, &next, next.example != NULL);
    }
    g_array_sort(shares, largest_first);
    g_autofree char *title =
        g_strdup_printf("%s, %s: %s", figure->report->subject, figure->scope, figure->note);
    open_section(out, address, title);
    for (guint i = 0; i < shares->len; i++) {
        const share *next = &g_array_index(shares, share, i);
        if (i == MAX_OPEN) {
            fs_say_count(g_string_append(out, "<details class=\"more\"><summary>"), shares->len - i,
                         "smaller finding");
            g_string_append(out, "</summary>\n");
        }
        fs_put_markup(out, "<h4>%s <small>", next->finding->title);
        fs_say_count(out, next->count, "case");
        fs_put_markup(out, ", id %s</small></h4>\n", next->finding->id);
        fs_put_html_case(out, figure->report, next->example);
        fs_put_html_broken_rule(out, next->example);
    }
    g_string_append(out, shares->len > MAX_OPEN ? "</details></section>\n" : "</section>\n");
}

/* A subject's heading names its worst area, whose column may be out of sight on a narrow screen. */
static void write_html_heading(GString *out, GString *sections, const GPtrArray *reports,
                               const cell *c, bool is_top)
{
    const fs_rule *rule = c->report == NULL ? fs_rule_find(c->text) : NULL;
    const char *worst = c->report != NULL && !is_top ? fs_report_worst_area(c->report) : NULL;
    fs_put_markup(out, "<th scope=\"%s\">", is_top ? "col" : "row");
    if (rule != NULL) {
        fs_put_markup(out, "<a id=\"from/%s\" href=\"#%s\">%s</a>", rule->id, rule->id, rule->id);
        open_section(sections, rule->id, rule->id);
        fs_put_html_rule_text(sections, rule);
        g_string_append(sections, "</section>\n");
    } else {
        fs_put_markup(out, "%s", c->text);
    }
    fs_put_markup(out, "<small>%s</small>", c->note);
    if (worst != NULL) {
        put_address(g_string_append(out, "<small class=\"worst\">worst: <a href=\"#"), reports,
                    c->report, worst);
        fs_put_markup(out, "\">%s</a></small>", worst);
    }
    g_string_append(out, "</th>");
}

/* Appends to `sections` what the cell opens. */
static void write_html_cell(GString *out, GString *sections, const GPtrArray *reports,
                            const cell *c, bool is_top)
{
    if (c->grade == NULL) {
        write_html_heading(out, sections, reports, c, is_top);
    } else if (c->report != NULL) {
        g_autoptr(GString) address = g_string_new(NULL);
        put_address(address, reports, c->report, c->scope);
        fs_put_markup(
            out, "<td class=\"%s\"><a id=\"from/%s\" href=\"#%s\">%s<small>%s</small></a></td>",
            c->grade, address->str, address->str, c->text, c->note);
        write_examples(sections, address->str, c);
    } else {
        fs_put_markup(out, "<td class=\"%s\">%s</td>", c->grade, c->text);
    }
}

/* Each writer frees its table. */
static void write_html_table(GString *out, const GPtrArray *reports, table t)
{
    fs_put_markup(out,
                  "<h2>%s</h2>\n<div class=\"scroll\" tabindex=\"0\" role=\"region\" "
                  "aria-label=\"%s\"><table>\n",
                  t.title, t.title);
    g_autoptr(GString) examples = g_string_new(NULL);
    for (guint i = 0; i < t.cells->len; i++) {
        const cell *c = &g_array_index(t.cells, cell, i);
        g_string_append(out, i % t.width == 0 ? "<tr>" : "");
        write_html_cell(out, examples, reports, c, i < t.width);
        g_string_append(out, (i + 1) % t.width == 0 ? "</tr>\n" : "");
    }
    g_string_append_printf(out, "</table></div>\n%s", examples->str);
    g_array_unref(t.cells);
}

static void write_markdown_table(GString *out, table t)
{
    g_string_append_printf(out, "\n## %s\n\n", t.title);
    for (guint i = 0; i < t.cells->len; i++) {
        const cell *c = &g_array_index(t.cells, cell, i);
        g_string_append(out, "| ");
        fs_put_markdown_text(out, c->text);
        if (c->grade == NULL && c->note[0] != '\0') {
            g_string_append(out, " (");
            fs_put_markdown_text(out, c->note);
            g_string_append_c(out, ')');
        }
        g_string_append(out, (i + 1) % t.width == 0 ? " |\n" : " ");
        if (i + 1 == t.width) {
            for (size_t column = 0; column < t.width; column++) {
                g_string_append(out, column == 0 ? "|---|" : "--:|");
            }
            g_string_append_c(out, '\n');
        }
    }
    g_array_unref(t.cells);
}

void fs_write_matrix_html(const GPtrArray *reports, bool by_rule, GString *out)
{
    fs_begin_page(out, "Compatibility with CPython's float");
    g_string_append(out, "<p class=\"key\"><span class=\"all\">100%</span> "
                         "<span class=\"nearly\">99% or more</span> "
                         "<span class=\"most\">90% or more</span> "
                         "<span class=\"some\">under 90%</span> "
                         "<span class=\"none\">not checked</span></p>\n");
    write_html_table(out, reports, area_table(reports));
    fs_put_markup(
        out, "<p class=\"note\">%s</p>\n<details><summary>What each area covers</summary><dl>\n",
        legend);
    for (const char *const *area = fs_areas; *area != NULL; area++) {
        fs_put_markup(out, "<dt>%s</dt><dd>%s</dd>\n", *area, fs_area_summary(*area));
    }
    g_string_append(out, "</dl></details>\n");
    if (by_rule) {
        write_html_table(out, reports, rule_table(reports));
    }
    fs_end_page(out);
}

void fs_write_matrix_markdown(const GPtrArray *reports, bool by_rule, GString *out)
{
    g_string_append_printf(out, "%s\n", legend);
    write_markdown_table(out, area_table(reports));
    if (by_rule) {
        write_markdown_table(out, rule_table(reports));
    }
}
