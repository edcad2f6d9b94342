/* The other texts that the documentation allows for repr, format and %. */
#include "expect/rules/areas.h"
#include "expect/rules/field.h"

#define AFTER_FILL "^(?>.[\\x80-\\xbf]*[<>=^])?+"

/* The texts for one case, of which each is allowed once. */
typedef struct texts {
    const fs_view *v;
    fs_field field;
    GHashTable *seen;
} texts;

static void allow_text(const texts *t, const char *rule, const char *bare, unsigned padding)
{
    const fs_value text = {.kind = FS_STR, .text = fs_lay_out(t->v, &t->field, bare, padding)};
    if (g_hash_table_add(t->seen, g_bytes_new_static(text.text.bytes, text.text.length)) &&
        !fs_same_value(&text, t->v->expected->values)) {
        fs_allow_value(t->v, rule, text);
    }
}

/* Allows a bare text with each padding. `rule` is NULL if the bare text is CPython's. */
static void allow_paddings(const texts *t, const char *rule, const char *bare)
{
    const fs_field *field = &t->field;
    if (rule != NULL) {
        allow_text(t, rule, bare, 0);
    }
    if (field->align == '^') {
        allow_text(t, rule != NULL ? rule : "TEXT-21", bare, FS_ODD_FILL_LEFT);
    }
    if (field->has_zero && field->align != 0) {
        allow_text(t, rule != NULL ? rule : "TEXT-22", bare, FS_SPACES_FOR_ZEROS);
        allow_text(t, rule != NULL ? rule : "TEXT-22", bare,
                   FS_SPACES_FOR_ZEROS | FS_ODD_FILL_LEFT);
    }
    if (field->separator != 0) {
        allow_text(t, rule != NULL ? rule : "TEXT-23", bare, FS_ZEROS_UNGROUPED);
    }
}

/* Allows `head`, which ends with e or E, and then the exponent in each usual way. */
static void allow_exponents(const texts *t, const char *rule, const char *head, int exponent)
{
    for (int digits = 0; digits <= 3; digits++) {
        g_autofree char *bare = digits == 0 ? g_strdup_printf("%s%d", head, exponent)
                                            : g_strdup_printf("%s%+.*d", head, digits, exponent);
        allow_paddings(t, rule, bare);
    }
}

/* Allows the layouts of a number whose first digit stands for 10**exponent. */
static void allow_layouts(const texts *t, const char *rule, const char *sign, const char *digits,
                          int exponent)
{
    const int count = (int)strlen(digits);
    g_autoptr(GString) fixed = g_string_new(sign);
    for (int place = MAX(exponent, 0); place >= MIN(exponent - count + 1, -1); place--) {
        const int index = exponent - place;
        g_string_append_c(fixed, index >= 0 && index < count ? digits[index] : '0');
        g_string_append(fixed, place == 0 ? "." : "");
    }
    allow_paddings(t, rule, fixed->str);
    const char *const points[] = {count > 1 || t->field.is_alternate ? "." : "", ".0"};
    for (size_t i = 0; i < (count == 1 ? 2 : 1); i++) {
        g_autofree char *head = g_strdup_printf("%s%c%s%se", sign, *digits, points[i], digits + 1);
        allow_exponents(t, rule, head, exponent);
    }
}

static double read_digits(const char *digits, int exponent)
{
    g_autofree char *text = g_strdup_printf("0.%se%d", digits, exponent + 1);
    double x = 0;
    pf_parse_bytes(text, strlen(text), &x);
    return x;
}

/* The power of ten that the first digit other than 0 stands for. */
static int exponent_of(const char *number)
{
    const char *marker = strchr(number, 'e');
    const int point = (int)strcspn(number, ".e");
    const int first = (int)strcspn(number, "123456789");
    return (marker != NULL ? (int)g_ascii_strtoll(marker + 1, NULL, 10) : 0) + point - first -
           (first < point);
}

/* Other shortest digits are found by changing the last one, since a carry would shorten them. */
static void allow_other_reprs(const texts *t, const char *bare)
{
    g_autofree char *sign = g_strndup(bare, strspn(bare, "+- "));
    g_autofree char *digits = fs_significant_digits(bare);
    if (*digits == '\0') {
        return;
    }
    const int exponent = exponent_of(bare);
    const double x = read_digits(digits, exponent);
    allow_layouts(t, "TEXT-2", sign, digits, exponent);
    char *last = strchr(digits, '\0') - 1;
    for (*last = '1'; *last <= '9'; ++*last) {
        if (read_digits(digits, exponent) == x) {
            allow_layouts(t, "TEXT-18", sign, digits, exponent);
        }
    }
}

static void allow_other_texts(const texts *t, const char *rule)
{
    const char *bare = fs_bare_text(t->v, &t->field).bytes;
    if (*bare == '\0') {
        return;
    }
    allow_paddings(t, rule, bare);
    if (fs_field_is_repr(&t->field)) {
        allow_other_reprs(t, bare);
    }
}

static void add_exception_leeway(const fs_view *v, const fs_field *field)
{
    if (field != NULL && field->is_template && strchr("diu", field->type) != NULL) {
        fs_allow_exception(v, "ROUND-2");
    } else if (field != NULL && field->is_template && strchr("xXoc", field->type) != NULL) {
        fs_allow_anything(v, "TEXT-25");
    } else if (fs_matches(fs_field_text(v), "[1-9][0-9]{9}")) {
        fs_allow_anything(v, "TEXT-16");
    } else if (v->a->kind == FS_STR) {
        fs_allow_exception(v, "TEXT-15");
    }
}

static void add_field_leeway(const fs_view *v, fs_field field)
{
    g_autoptr(GHashTable) seen =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    texts t = {v, field, seen};
    allow_other_texts(&t, NULL);
    if (field.is_template && field.has_point && field.precision < 0) {
        t.field.has_point = false;
        allow_other_texts(&t, "TEXT-24");
        fs_allow_exception(v, "TEXT-24");
    }
    if (field.is_template && strchr("diu", field.type) != NULL && v->b->kind == FS_FLOAT) {
        fs_allow(v, "TEXT-25", "raise TypeError");
    }
}

void fs_add_text_leeway(const fs_view *v)
{
    fs_field field;
    const bool is_parsed = fs_field_of(v, &field);
    if (fs_raises(v->expected, NULL)) {
        add_exception_leeway(v, is_parsed ? &field : NULL);
    } else if (!is_parsed) {
        if (fs_matches(fs_field_text(v), AFTER_FILL ".*[\\x00\\x80-\\xff]")) {
            fs_allow_exception(v, "TEXT-16");
        }
    } else if (fs_field_is_repr(&field) && fs_matches(fs_field_text(v), "^(%[rsa])?$")) {
        fs_allow_numerals(v, "TEXT-2", FS_SAME_DIGITS);
        fs_allow_numerals(v, "TEXT-18", FS_AS_SHORT);
    } else {
        add_field_leeway(v, field);
    }
}
