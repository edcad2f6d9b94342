/* One failing case in HTML. */
#include "report/html_parts.h"
#include "report/program.h"

enum { SHOWN_LIMIT = 2000, FRACTION_BITS = 52, SIGN_BIT = 63 };

/* Sign, exponent and fraction, with the bits that differ from `other` marked. */
static void write_bits(GString *out, double x, double other)
{
    const uint64_t bits = fs_bits_of(x);
    const uint64_t differing = bits ^ fs_bits_of(other);
    g_string_append(out, " <code class=\"bits\">");
    for (int bit = SIGN_BIT; bit >= 0; bit--) {
        const int digit = (int)(bits >> bit & 1);
        if ((differing >> bit & 1) != 0) {
            g_string_append_printf(out, "<mark>%d</mark>", digit);
        } else {
            g_string_append_printf(out, "%d", digit);
        }
        g_string_append(out, bit == SIGN_BIT || bit == FRACTION_BITS ? " " : "");
    }
    g_string_append(out, "</code>");
}

/* A long answer has its first difference marked, and a very long one is cut around that. */
static void write_answer(GString *out, const char *label, const char *answer, const char *other)
{
    enum { LONG = 24 };
    const char *at = answer;
    for (; *at != '\0' && g_utf8_get_char(at) == g_utf8_get_char(other);
         other = g_utf8_next_char(other)) {
        at = g_utf8_next_char(at);
    }
    const glong shared = g_utf8_pointer_to_offset(answer, at);
    const glong skipped = g_utf8_strlen(answer, -1) > SHOWN_LIMIT ? shared - SHOWN_LIMIT / 2 : 0;
    g_autofree char *before = g_utf8_substring(answer, MAX(skipped, 0), shared);
    fs_put_markup(out, "<dt>%s</dt> <dd><code>%s%s", label, skipped > 0 ? "..." : "", before);
    if (shared >= LONG && *at != '\0') {
        g_autofree char *first = g_utf8_substring(at, 0, 1);
        fs_put_markup(out, "<mark>%s</mark>", first);
        at = g_utf8_next_char(at);
    }
    g_autoptr(GString) after = g_string_new(NULL);
    fs_say_cut(after, at, SHOWN_LIMIT - strlen(before) % SHOWN_LIMIT);
    fs_put_markup(out, "%s</code>", after->str);
}

void fs_put_html_case(GString *out, const fs_report *report, const fs_example *example)
{
    g_autoptr(GString) text = fs_example_source(example);
    fs_put_markup(out, "<pre class=\"reproducer\">%s</pre>\n<dl>", text->str);
    double expected = 0;
    double actual = 0;
    const bool floats = fs_example_floats(example, &expected, &actual);
    const char *right = example->expected_python;
    const char *wrong = example->actual_python;
    write_answer(out, "expected", right, wrong);
    if (floats) {
        write_bits(out, expected, actual);
    }
    g_string_append(out, "</dd>\n");
    write_answer(out, "got", wrong, right);
    const uint64_t ulps = fs_example_ulps(example);
    if (ulps > 0) {
        g_string_append(out, " <small>");
        fs_say_count(out, ulps, "ulp");
        g_string_append(out, " off</small>");
    }
    if (floats) {
        write_bits(out, actual, expected);
    }
    g_string_append(out, "</dd></dl>\n");
    fs_say_tolerance(g_string_truncate(text, 0), report, example);
    if (text->len > 0) {
        fs_put_markup(out, "<p>%s</p>\n", text->str);
    }
}
