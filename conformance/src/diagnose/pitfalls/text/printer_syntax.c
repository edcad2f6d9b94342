/* Reading the spec or template of a request that the library has found well-formed. */
#include "diagnose/pitfalls/text/printer.h"

enum { WIDEST = 5000 };

static char take(const char **at, const char *choices)
{
    return (char)(**at != '\0' && strchr(choices, **at) != NULL ? *(*at)++ : 0);
}

static int take_number(const char **at, int absent)
{
    int number = g_ascii_isdigit(**at) ? 0 : absent;
    for (; g_ascii_isdigit(**at); ++*at) {
        number = MIN(number * 10 + (**at - '0'), WIDEST);
    }
    return number;
}

static bool read_spec(fs_text spec, fs_field *field)
{
    const char *at = spec.bytes;
    const char *second = g_utf8_next_char(at);
    if (spec.length > 1 && *second != '\0' && strchr("<>^=", *second) != NULL) {
        field->fill = (fs_text){at, (size_t)(second - at)};
        at = second;
    }
    field->align = take(&at, "<>^=");
    field->sign = take(&at, "+ -");
    field->z = take(&at, "z");
    field->alternate = take(&at, "#");
    field->zero = field->fill.length == 0 && take(&at, "0");
    field->width = take_number(&at, 0);
    field->separator = take(&at, ",_");
    if (take(&at, ".")) {
        field->precision = take_number(&at, -1);
        field->fraction_separator = take(&at, ",_");
    }
    field->type = take(&at, "eEfFgGn%");
    return spec.length > 0 && at == spec.bytes + spec.length;
}

static bool read_template(fs_text template, fs_field *field)
{
    const char *at = strchr(template.bytes, '%');
    if (at == NULL || strchr(at + 1, '%') != NULL) {
        return false;
    }
    field->before = (fs_text){template.bytes, (size_t)(at++ - template.bytes)};
    for (char flag; (flag = take(&at, "-+ #0")) != 0;) {
        field->align = (char)(flag == '-' ? '<' : field->align);
        field->sign = (char)(flag == '+' || (flag == ' ' && field->sign == 0) ? flag : field->sign);
        field->alternate |= flag == '#';
        field->zero |= flag == '0';
    }
    field->width = take_number(&at, 0);
    field->precision = take(&at, ".") ? take_number(&at, 0) : -1;
    field->type = take(&at, "eEfFgG");
    field->after = (fs_text){at, template.length - (size_t)(at - template.bytes)};
    return field->type != 0;
}

bool fs_field_read(const fs_attempt *t, fs_field *field)
{
    *field =
        (fs_field){.mistakes = t->variant, .is_template = t->a->kind == FS_STR, .precision = -1};
    const fs_text text = (field->is_template ? t->a : t->b)->text;
    pf_output nowhere = {.capacity = 0};
    return (field->is_template ? read_template : read_spec)(text, field) && field->width < WIDEST &&
           field->precision < WIDEST &&
           (field->is_template ? pf_percent : pf_format)(fs_reference_profile(t->reference), 0,
                                                         text.bytes, text.length,
                                                         &nowhere) == PF_BUFFER_TOO_SMALL;
}
