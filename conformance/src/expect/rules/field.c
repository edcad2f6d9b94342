#include "expect/rules/field.h"

#define SPEC                                                                                       \
    "^(?:(.[\\x80-\\xbf]*+)?([<>=^]))?+([-+ ])?+(z)?+(#)?+(0)?+([0-9]*+)([,_])?+(\\.)?+([0-9]*+)"  \
    "([,_])?+([a-zA-Z%])?+$"
#define LITERAL "((?:[^%]++|%%)*+)"
#define TEMPLATE "^" LITERAL "%([-+ #0]*+)([0-9]*+)(\\.)?+([0-9]*+)[hlL]?+([a-zA-Z])" LITERAL "$"

fs_text fs_field_text(const fs_view *v)
{
    return v->a->kind == FS_STR ? v->a->text : v->b->kind == FS_STR ? v->b->text : (fs_text){"", 0};
}

double fs_field_number(const fs_view *v)
{
    return v->a->kind == FS_STR ? v->y : v->x;
}

static fs_text group(const GMatchInfo *match, int number)
{
    int start = -1;
    int end = -1;
    g_match_info_fetch_pos(match, number, &start, &end);
    return start < 0 ? (fs_text){"", 0}
                     : (fs_text){g_match_info_get_string(match) + start, (size_t)(end - start)};
}

static char character(const GMatchInfo *match, int number)
{
    return group(match, number).bytes[0];
}

static long number_in(fs_text digits)
{
    const guint64 number = g_ascii_strtoull(digits.bytes, NULL, 10);
    return digits.length > 0 ? (long)MIN(number, PF_MAX_FIELD) : -1;
}

static bool has_flag(fs_text flags, char flag)
{
    return memchr(flags.bytes, flag, flags.length) != NULL;
}

static fs_field field_of_template(const fs_view *v, const GMatchInfo *match)
{
    const fs_text flags = group(match, 2);
    const char type = character(match, 6);
    const bool is_text = strchr("rsa", type) != NULL;
    return (fs_field){.is_template = true,
                      .before = fs_replaced(v, group(match, 1), "%%", "%"),
                      .after = fs_replaced(v, group(match, 7), "%%", "%"),
                      .align = has_flag(flags, '-') ? '<' : '\0',
                      .sign = (char)(is_text                ? 0
                                     : has_flag(flags, '+') ? '+'
                                     : has_flag(flags, ' ') ? ' '
                                                            : 0),
                      .is_alternate = has_flag(flags, '#') && !is_text,
                      .has_zero = has_flag(flags, '0') && !has_flag(flags, '-') && !is_text,
                      .width = (size_t)MAX(0, number_in(group(match, 3))),
                      .has_point = character(match, 4) != 0,
                      .precision = number_in(group(match, 5)),
                      .type = (char)(is_text ? 'r' : type)};
}

static fs_field field_of_spec(const GMatchInfo *match)
{
    return (fs_field){.fill = group(match, 1),
                      .align = character(match, 2),
                      .sign = character(match, 3),
                      .has_z = character(match, 4) != 0,
                      .is_alternate = character(match, 5) != 0,
                      .has_zero = character(match, 6) != 0 && group(match, 1).length == 0,
                      .width = (size_t)MAX(0, number_in(group(match, 7))),
                      .separator = character(match, 8),
                      .has_point = character(match, 9) != 0,
                      .precision = number_in(group(match, 10)),
                      .fraction_separator = character(match, 11),
                      .type = character(match, 12)};
}

bool fs_field_of(const fs_view *v, fs_field *field)
{
    const bool is_template = v->a->kind == FS_STR;
    const fs_text text = fs_field_text(v);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match_full(fs_regex(is_template ? TEMPLATE : SPEC), text.bytes,
                            (gssize)text.length, 0, 0, &match, NULL)) {
        return false;
    }
    *field = is_template ? field_of_template(v, match) : field_of_spec(match);
    if (v->request->count == 1) {
        field->type = 'r';
    }
    return true;
}

bool fs_field_is_repr(const fs_field *field)
{
    return field->type == 'r' || (field->type == 0 && field->precision < 0);
}

static void append_option(GString *spec, int option)
{
    g_string_append_len(spec, &(char){(char)option}, option != 0);
}

fs_text fs_bare_text(const fs_view *v, const fs_field *field)
{
    const bool is_template = field->is_template && field->type != 'r';
    g_autoptr(GString) spec = g_string_new(is_template ? "%" : "");
    append_option(spec, field->sign);
    append_option(spec, field->has_z ? 'z' : '\0');
    append_option(spec, field->is_alternate ? '#' : '\0');
    if (field->type != 'r') {
        if (field->precision >= 0 || (is_template && field->has_point)) {
            g_string_append_printf(spec, ".%ld", MAX(0, field->precision));
        }
        append_option(spec, field->type);
    }
    fs_request request = {fs_operation_of(is_template ? "percent" : "format"), .count = 2};
    request.operands[is_template] = fs_as_value(fs_field_number(v));
    request.operands[!is_template] = (fs_value){.kind = FS_STR, .text = {spec->str, spec->len}};
    const fs_reply reply = fs_ask(v, request);
    return fs_result_of(&reply, FS_STR) != NULL ? reply.values[0].text : (fs_text){"", 0};
}

static void append_times(GString *text, fs_text piece, size_t times)
{
    for (size_t i = 0; i < times; i++) {
        g_string_append_len(text, piece.bytes, (gssize)piece.length);
    }
}

/* What follows the digits before the point, with the fraction grouped. */
static GString *tail_of(const fs_field *field, const char *rest)
{
    GString *tail = g_string_new(NULL);
    const size_t digits = *rest == '.' ? strspn(rest + 1, "0123456789") : 0;
    for (size_t i = 0; rest[i] != '\0'; i++) {
        append_option(tail, i > 1 && i <= digits && i % 3 == 1 ? field->fraction_separator : '\0');
        g_string_append_c(tail, rest[i]);
    }
    return tail;
}

/* The number without its sign, and with zeros before it until it has `least` characters. */
static GString *grouped(const fs_field *field, const char *number, size_t least)
{
    const size_t digits = strspn(number, "0123456789");
    g_autoptr(GString) tail = tail_of(field, number + digits);
    size_t count = digits;
    while (digits > 0 && count + (field->separator ? (count - 1) / 3 : 0) + tail->len < least) {
        count++;
    }
    GString *text = g_string_new(NULL);
    for (size_t left = count; left > 0; left--) {
        g_string_append_c(text, left > digits ? '0' : number[digits - left]);
        append_option(text, left > 1 && left % 3 == 1 ? field->separator : '\0');
    }
    return g_string_append(text, tail->str);
}

fs_text fs_lay_out(const fs_view *v, const fs_field *field, const char *bare, unsigned padding)
{
    const bool has_zeros = field->has_zero && !(padding & FS_SPACES_FOR_ZEROS);
    const fs_text fill = field->fill.length > 0 ? field->fill : (fs_text){has_zeros ? "0" : " ", 1};
    const int align = field->align != 0 ? field->align : has_zeros ? '=' : '>';
    const size_t signs = field->type != 'r' && strchr("+- ", *bare) != NULL;
    const bool groups_zeros = align == '=' && *fill.bytes == '0' && !(padding & FS_ZEROS_UNGROUPED);
    g_autoptr(GString) number =
        grouped(field, bare + signs, groups_zeros ? field->width - MIN(signs, field->width) : 0);
    if (field->type == 'r' && field->has_point) {
        g_string_truncate(number, (size_t)MAX(0, field->precision));
    }
    const size_t room = field->width - MIN(field->width, signs + number->len);
    const size_t left = align == '>'   ? room
                        : align == '^' ? (room + (padding & FS_ODD_FILL_LEFT)) / 2
                                       : 0;
    g_autoptr(GString) text = g_string_new_len(field->before.bytes, (gssize)field->before.length);
    append_times(text, fill, left);
    g_string_append_len(text, bare, (gssize)signs);
    append_times(text, fill, align == '=' ? room : 0);
    g_string_append(text, number->str);
    append_times(text, fill, align == '=' ? 0 : room - left);
    append_times(text, field->after, field->after.length > 0);
    return fs_kept_text(v, text);
}
