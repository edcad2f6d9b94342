#include "expect/numerals.h"

#include <pyfloat/text.h>

#include "expect/rules/view.h"

char *fs_significant_digits(const char *numeral)
{
    GString *digits = g_string_new(NULL);
    size_t kept = 0;
    for (const char *c = numeral; *c != '\0' && g_ascii_tolower(*c) != 'e'; c++) {
        if (g_ascii_isdigit(*c) && (*c != '0' || digits->len > 0)) {
            g_string_append_c(digits, *c);
            kept = *c != '0' ? digits->len : kept;
        }
    }
    return g_string_free(g_string_truncate(digits, kept), FALSE);
}

static bool read_numeral(const char *numeral, fs_likeness likeness, double *x)
{
    static const char *const grammars[] = {
        [FS_SAME_DIGITS] = "[.eE]",
        [FS_AS_SHORT] = "[.eE]",
        [FS_ANY_JSON] = "^(0|[1-9][0-9]*+)(\\.[0-9]++)?+([eE][-+]?+[0-9]++)?+$",
        [FS_ANY_HEX] = "^0x[0-9a-fA-F.]++p[-+]?+[0-9]++$"};
    const size_t length = strlen(numeral);
    return fs_matches((fs_text){numeral, length}, grammars[likeness]) &&
           (likeness == FS_ANY_HEX ? pf_from_hex : pf_parse_bytes)(numeral, length, x) == PF_OK;
}

/* An int of the expected text must stay as it is. */
static bool are_alike(const char *expected, const char *actual, fs_likeness likeness)
{
    double x = 0;
    double y = 0;
    if (strcmp(expected, actual) == 0) {
        return true;
    }
    if (strpbrk(expected, ".e") == NULL || !read_numeral(expected, likeness, &x) ||
        !read_numeral(actual, likeness, &y) || x != y) {
        return false;
    }
    g_autofree char *wanted = fs_significant_digits(expected);
    g_autofree char *given = fs_significant_digits(actual);
    return likeness == FS_SAME_DIGITS ? strcmp(wanted, given) == 0
                                      : likeness != FS_AS_SHORT || strlen(given) <= strlen(wanted);
}

/* The pieces at odd places are the numerals, without their signs. */
static char **split(const char *text, fs_likeness likeness)
{
    return g_regex_split(
        fs_regex(likeness == FS_ANY_HEX ? "(0x[-+.0-9a-fA-Fp]*+)" : "([.0-9][-+.0-9eE]*+)"), text,
        0);
}

bool fs_numerals_alike(const char *expected, fs_text actual, fs_likeness likeness)
{
    g_auto(GStrv) wanted = split(expected, likeness);
    g_auto(GStrv) given = split(actual.bytes, likeness);
    bool alike = strlen(actual.bytes) == actual.length && wanted != NULL && given != NULL &&
                 g_strv_length(wanted) == g_strv_length(given);
    for (size_t i = 0; alike && wanted[i] != NULL; i++) {
        alike = i % 2 == 0 ? strcmp(wanted[i], given[i]) == 0
                           : are_alike(wanted[i], given[i], likeness);
    }
    return alike;
}
