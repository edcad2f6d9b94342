/* The format mini-language:
 * [[fill]align][sign][z][#][0][width][grouping][.precision[grouping]][type] The order of the checks
 * decides which error a spec with several faults gets. */
#include <math.h>

#include "value/behaviour.h"
#include "value/block.h"
#include "value/field.h"
#include "value/scaled.h"
#include "value/unicode.h"
#include "value/word.h"

typedef struct spec_reader {
    const pf_profile *profile;
    const char *at;
    const char *end;
    pf_output *output;
} spec_reader;

PF_INLINE bool sees(const spec_reader *spec, char wanted)
{
    return spec->at != spec->end && *spec->at == wanted;
}

PF_INLINE bool accept(spec_reader *spec, char wanted)
{
    const bool found = sees(spec, wanted);
    spec->at += found;
    return found;
}

PF_INLINE uint32_t peek(const spec_reader *spec, const char **next)
{
    *next = spec->at;
    return (unsigned char)*spec->at < 0x80 ? (uint32_t) * (*next)++
                                           : pf_next_code_point(next, spec->end);
}

PF_INLINE bool is_align(const char *at, const char *end)
{
    return at != end && (*at == '<' || *at == '>' || *at == '^' || *at == '=');
}

/* Leaves `number` alone if there are no digits. */
PF_INLINE pf_status read_number(spec_reader *spec, int64_t *number)
{
    int64_t sum = 0;
    for (const char *next; spec->at != spec->end; spec->at = next) {
        const uint32_t code = peek(spec, &next);
        const int digit = code < 0x80 ? (int)code - '0' : pf_digit_value(spec->profile, code);
        if (digit < 0 || digit > 9) {
            break;
        }
        if (sum > INT64_MAX / 10 || sum * 10 > INT64_MAX - digit) {
            return pf_output_problem(spec->output, PF_FORMAT_TOO_MANY_DIGITS);
        }
        *number = sum = sum * 10 + digit;
    }
    return PF_OK;
}

PF_INLINE pf_status read_separator(spec_reader *spec, char *separator)
{
    const bool comma = accept(spec, ',');
    const bool underscore = accept(spec, '_');
    *separator = (char)(comma ? ',' : underscore ? '_' : 0);
    const bool both =
        (comma && underscore) ||
        (sees(spec, ',') && (underscore || spec->profile->double_comma_is_both_separators));
    return both ? pf_output_problem(spec->output, PF_FORMAT_BOTH_SEPARATORS) : PF_OK;
}

PF_INLINE void read_flags(spec_reader *spec, pf_field *field)
{
    const char *second = spec->at;
    if (spec->at != spec->end) {
        peek(spec, &second);
    }
    const bool filled = is_align(second, spec->end);
    if (filled) {
        field->fill = spec->at;
        field->fill_length = (size_t)(second - spec->at);
        spec->at = second;
    }
    const bool aligned = is_align(spec->at, spec->end);
    field->align = (char)(aligned ? *spec->at++ : '>');
    if (sees(spec, '+') || sees(spec, ' ')) {
        field->sign = *spec->at++;
    } else {
        accept(spec, '-');
    }
    field->drops_negative_zero = spec->profile->has_z_option && accept(spec, 'z');
    field->alternate = accept(spec, '#');
    if (!filled && accept(spec, '0')) {
        field->fill = "0";
        field->align = (char)(aligned ? field->align : '=');
    }
}

PF_INLINE pf_status read_precision(spec_reader *spec, pf_field *field)
{
    if (!accept(spec, '.')) {
        return PF_OK;
    }
    const char *start = spec->at;
    if (read_number(spec, &field->precision) != PF_OK ||
        (spec->profile->groups_fractions &&
         read_separator(spec, &field->fraction_separator) != PF_OK)) {
        return PF_INVALID;
    }
    return spec->at == start ? pf_output_problem(spec->output, PF_FORMAT_MISSING_PRECISION) : PF_OK;
}

PF_INLINE bool is_float_type(uint32_t type)
{
    return type == 0 || type == '%' || (type >= 'e' && type <= 'g') || (type >= 'E' && type <= 'G');
}

/* The spec is shared with int, so its types pass this check and fail the next. */
PF_INLINE bool takes_separator(uint32_t type, char separator)
{
    return separator == 0 || is_float_type(type) || type == 'd' ||
           (separator == '_' && (type == 'b' || type == 'o' || type == 'x' || type == 'X'));
}

PF_INLINE pf_status read_type(spec_reader *spec, pf_field *field)
{
    pf_output *output = spec->output;
    const char *next = spec->at;
    const uint32_t type = spec->at == spec->end ? 0 : peek(spec, &next);
    if (next != spec->end) {
        return pf_output_problem(output, PF_FORMAT_MALFORMED);
    }
    output->type = type;
    output->separator =
        (char)(field->separator != 0 ? field->separator : field->fraction_separator);
    if (!takes_separator(type, field->separator) || (type == 'n' && output->separator != 0)) {
        return pf_output_problem(output, PF_FORMAT_SEPARATOR_WITH_TYPE);
    }
    if (!is_float_type(type) && type != 'n') {
        return pf_output_problem(output, PF_FORMAT_UNKNOWN_TYPE);
    }
    field->type = (char)(type == 'n' ? 'g' : type);
    return PF_OK;
}

PF_NOINLINE pf_status format_any(const pf_profile *profile, double x, const char *spec,
                                 size_t length, pf_output *output)
{
    spec_reader text = {profile, spec, spec + length, output};
    pf_field field = pf_plain_field();
    read_flags(&text, &field);
    if (read_number(&text, &field.width) != PF_OK ||
        read_separator(&text, &field.separator) != PF_OK ||
        read_precision(&text, &field) != PF_OK || read_type(&text, &field) != PF_OK) {
        return PF_INVALID;
    }
    if (field.precision > INT32_MAX) {
        return pf_output_problem(output, PF_FORMAT_PRECISION_TOO_BIG);
    }
    if (field.width > PF_MAX_FIELD || field.precision > PF_MAX_FIELD) {
        return PF_PAST_LIMIT;
    }
    output->length = 0;
    pf_put_field(output, &field, x);
    return pf_output_status(output);
}

/* The commonest spec, .1f to .9f, on a number of up to 16 digits, without the general layout. */
PF_INLINE bool format_plain_fixed(double x, const char *spec, size_t length, pf_output *output)
{
    uint64_t word = 0;
    if (length != 3 || spec[0] != '.' || spec[1] < '1' || spec[1] > '9' || spec[2] != 'f' ||
        output->capacity < 18 || !isnormal(x) || !pf_quick_scaled(x, spec[1] - '0', &word) ||
        word >= pf_word_powers[16]) {
        return false;
    }
    const int places = spec[1] - '0';
    const int digits = pf_word_digits(word | 1);
    const int count = digits > places ? digits : places + 1;
    const size_t negative = (size_t)(pf_bits_of(x) >> 63);
    char *at = output->text;
    *at = '-';
    pf_block_store_apart(at + negative, pf_block_of(word * pf_word_powers[16 - count]),
                         (size_t)(count - places));
    (at + negative)[count - places] = '.';
    output->length = negative + (size_t)count + 1;
    return true;
}

pf_status pf_format(const pf_profile *profile, double x, const char *spec, size_t length,
                    pf_output *output)
{
    return format_plain_fixed(x, spec, length, output)
               ? PF_OK
               : format_any(profile, x, spec, length, output);
}
