/* The rules in HTML, so that a page needs no manual beside it. */
#include "report/finding_text.h"
#include "report/html_parts.h"

static gboolean put_span(const GMatchInfo *match, GString *out, void *unused)
{
    (void)unused;
    g_autofree char *span = g_match_info_fetch(match, 0);
    g_autofree char *inner = g_match_info_fetch(match, *span == '`' ? 1 : 2);
    g_string_append_printf(out, *span == '`' ? "<code>%s</code>" : "%s", inner);
    return false;
}

/* A link to another page of the manual loses its address. */
static void write_blocks(GString *out, const fs_rule *rule, size_t first)
{
    g_autoptr(GRegex) spans = g_regex_new("`([^`]+)`|\\[([^]]+)\\]\\([^)]+\\)", 0, 0, NULL);
    g_autofree char *escaped = g_markup_escape_text(rule->text, -1);
    g_auto(GStrv) blocks = g_strsplit(escaped, "\n\n", -1);
    for (char **block = blocks + first; *block != NULL; block++) {
        if (**block == ' ' || **block == '|') {
            g_string_append_printf(out, "<pre>%s</pre>\n", *block);
        } else {
            const bool is_list = g_str_has_prefix(*block, "1. ") || g_str_has_prefix(*block, "- ");
            g_autofree char *html =
                g_regex_replace_eval(spans, *block, -1, 0, 0, put_span, NULL, NULL);
            g_string_append_printf(out, "<p%s>%s</p>\n", is_list ? " class=\"lines\"" : "", html);
        }
    }
    if (rule->url != NULL) {
        fs_put_markup(out, "<p class=\"note\">Basis: <a href=\"%s\">%s</a></p>", rule->url,
                      rule->source);
    } else {
        fs_put_markup(out, "<p class=\"note\">Basis: %s</p>", rule->source);
    }
}

void fs_put_html_rule_text(GString *out, const fs_rule *rule)
{
    write_blocks(out, rule, 0);
}

void fs_put_html_broken_rule(GString *out, const fs_example *example)
{
    const fs_rule *rule = fs_rule_find(example->rule);
    g_autoptr(GString) text = g_string_new(NULL);
    fs_say_rule(text, example);
    if (rule == NULL) {
        fs_put_markup(out, "<p>%s</p>\n", text->str);
        return;
    }
    fs_put_markup(out, "<details class=\"rule\"><summary>%s</summary><div>", text->str);
    write_blocks(out, rule, 1);
    g_string_append(out, "</div></details>\n");
}
