/* The sign, separators and padding of a formatted number. */
#include "diagnose/pitfalls/text/printer.h"

/* Settles what the spec leaves to defaults, and the mistakes that amount to misreading it. */
static void interpret(fs_field *field, double x)
{
    const bool special = !isfinite(x);
    if (field->zero && fs_makes(field, FS_PRINT_ZERO_OVERRIDES_ALIGN) && !field->is_template) {
        field->align = '=';
    }
    if ((field->is_template && field->align == '<' &&
         !fs_makes(field, FS_PRINT_ZEROS_ON_THE_RIGHT)) ||
        (special && fs_makes(field, FS_PRINT_SPECIALS_WITH_SPACES))) {
        field->zero = false;
    }
    if (field->fill.length == 0) {
        field->fill = (fs_text){field->zero ? "0" : " ", 1};
    }
    if (field->align == 0 && field->zero) {
        field->align = fs_makes(field, FS_PRINT_ZEROS_BEFORE_SIGN) ? '>' : '=';
    } else if (field->align == 0) {
        field->align = fs_makes(field, FS_PRINT_ALIGNS_LEFT) && !field->is_template ? '<' : '>';
    }
    if (field->sign == '-' || (field->sign == ' ' && fs_makes(field, FS_PRINT_NO_SPACE_SIGN)) ||
        (special && fs_makes(field, FS_PRINT_UNSIGNED_SPECIALS))) {
        field->sign = 0;
    }
    if (special && field->separator != 0 && fs_makes(field, FS_PRINT_SPECIALS_UNPADDED)) {
        field->width = 0;
    }
    if (field->type == 0 && fs_makes(field, FS_PRINT_NO_TYPE_IS_G)) {
        field->type = 'g';
    }
    if (fs_makes(field, FS_PRINT_NO_GROUPS)) {
        field->separator = 0;
    }
    field->alternate &= !fs_makes(field, FS_PRINT_NO_ALTERNATE);
}

static char sign_of(const fs_field *field, double x, const char *number)
{
    const bool shows_zero = isfinite(x) && strcspn(number, "123456789") >= strcspn(number, "eE");
    const bool z = field->z || fs_makes(field, FS_PRINT_ALWAYS_Z);
    const bool hidden =
        (z && (fs_makes(field, FS_PRINT_Z_BEFORE_ROUNDING) ? x == 0 : shows_zero)) ||
        (x == 0 && fs_makes(field, FS_PRINT_UNSIGNED_ZERO)) ||
        (isnan(x) && !fs_makes(field, FS_PRINT_SIGNED_NAN));
    return (char)(signbit(x) && !hidden ? '-' : field->sign);
}

static void group_digits(GString *number, const fs_field *field, int group)
{
    const int whole = (int)strspn(number->str, G_CSET_DIGITS);
    if (field->fraction_separator != 0 && number->str[whole] == '.' &&
        !fs_makes(field, FS_PRINT_NO_FRACTION_GROUPS)) {
        const int places = (int)strspn(number->str + whole + 1, G_CSET_DIGITS);
        for (int place = (places - 1) / 3 * 3; place > 0; place -= 3) {
            g_string_insert_c(number, whole + 1 + place, field->fraction_separator);
        }
    }
    for (int place = whole - group;
         field->separator != 0 && place > 0 && !fs_makes(field, FS_PRINT_GROUPS_ONLY_PADDING);
         place -= group) {
        g_string_insert_c(number, place, field->separator);
    }
}

/* Zeros after the sign continue the groups of the last `counted` characters. */
static void pad_with_groups(GString *number, const fs_field *field, int width, int counted,
                            int group)
{
    while ((int)number->len < width ||
           (*number->str == field->separator && !fs_makes(field, FS_PRINT_LEADING_SEPARATOR))) {
        g_string_prepend_c(number, (char)(++counted % (group + 1) == 0 ? field->separator : '0'));
    }
}

static void put_fill(GString *text, const fs_field *field, int count)
{
    for (int i = 0; i < count; i++) {
        g_string_append_len(text, field->fill.bytes, (gssize)field->fill.length);
    }
}

static void put_padded(GString *text, const fs_field *field, char sign, GString *number)
{
    const int width = field->width - (sign != 0 && !fs_makes(field, FS_PRINT_WIDTH_OMITS_SIGN));
    const bool as_int = fs_makes(field, FS_PRINT_GROUPS_ONLY_PADDING);
    const int group =
        field->separator == '_' && (as_int || fs_makes(field, FS_PRINT_UNDERSCORE_BY_FOUR)) ? 4 : 3;
    group_digits(number, field, group);
    const size_t counted = as_int ? number->len : strspn(number->str, G_CSET_DIGITS ",_");
    if (field->separator != 0 && field->align == '=' && *field->fill.bytes == '0' && counted > 0 &&
        !fs_makes(field, FS_PRINT_UNGROUPED_ZEROS)) {
        pad_with_groups(number, field, width, (int)counted, group);
    }
    const int padding = MAX(width - (int)number->len, 0);
    const int half = (padding + fs_makes(field, FS_PRINT_CENTRES_RIGHT)) / 2;
    const int before = field->align == '>' ? padding : field->align == '^' ? half : 0;
    const int inside = field->align == '=' ? padding : 0;
    put_fill(text, field, before);
    g_string_append_len(text, &sign, sign != 0);
    put_fill(text, field, inside);
    g_string_append(text, number->str);
    put_fill(text, field, padding - before - inside);
}

bool fs_print(const fs_attempt *t)
{
    fs_field field;
    if (!fs_field_read(t, &field)) {
        return false;
    }
    const bool scaled = field.type == '%' && !fs_makes(&field, FS_PRINT_PERCENT_MOVES_POINT);
    const double x = (field.is_template ? t->y : t->x) * (scaled ? 100 : 1);
    interpret(&field, x);
    g_autoptr(GString) number = g_string_sized_new(64);
    if (isfinite(x)) {
        fs_print_number(number, &field, x);
    } else if (g_ascii_isupper(field.type) && !fs_makes(&field, FS_PRINT_SPECIALS_IN_LOWER_CASE)) {
        g_string_append(number, isnan(x) ? "NAN" : "INF");
    } else {
        g_string_append(number, isnan(x) ? "nan" : "inf");
    }
    const char sign = sign_of(&field, x, number->str);
    if (field.type == '%' &&
        !(fs_makes(&field, FS_PRINT_32_BYTES) && number->len + (sign != 0) >= 31)) {
        g_string_append_c(number, '%');
    }
    g_autoptr(GString) text = g_string_new_len(field.before.bytes, (gssize)field.before.length);
    put_padded(text, &field, sign, number);
    g_string_append_len(text, field.after.bytes, (gssize)field.after.length);
    return fs_give_text(t, FS_STR, text->str, text->len);
}
