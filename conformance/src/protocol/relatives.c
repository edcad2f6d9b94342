#include "protocol/relatives.h"

#include <math.h>
#include <pyfloat/pyfloat.h>

/* An operation need be in neither table. It then shrinks without moving to another. */
static const char *const siblings[] = {
    "lt le eq ne gt ge",
    "add sub mul truediv floordiv mod divmod pow",
    "pow math_pow",
    "log log2 log10",
    "sin cos tan",
    "int trunc floor ceil round",
    "pos real conjugate getnewargs",
    "isclose_rel isclose_abs",
    "sorted sorted_reverse sorted_by_tuple",
    "min max",
    "min_of_two max_of_two",
    "in_dict set_of_two dict_keys",
    "set_size set_members",
    "same_in_list same_in_dict same_in_tuple",
    "fraction_lt fraction_le fraction_eq fraction_ne fraction_gt fraction_ge",
    "decimal_lt decimal_le decimal_eq decimal_ne decimal_gt decimal_ge",
    "dumps dumps_finite dumps_key"};

typedef enum operands { SAME, INTS_AS_FLOATS, EACH_NUMBER, EACH_INT, EACH_PAIR } operands;

static const struct {
    const char *wholes; /* operations or areas */
    const char *parts;
    operands take;
    const char *spec; /* a regular expression that the text must match; or NULL */
} steps[] = {
    {"divmod", "floordiv mod", SAME, NULL},
    {"float_subclass as_double from_number loads from_decimal", "float", SAME, NULL},
    {"from_fraction", "truediv", SAME, NULL},
    {"int_format", "format", INTS_AS_FLOATS, NULL},
    {"int_percent", "percent", INTS_AS_FLOATS, NULL},
    {"int_pow", "pow", INTS_AS_FLOATS, NULL},
    {"arithmetic math libm sums pack int_format int_percent int_pow", "float", EACH_INT, NULL},
    {"str dumps dumps_finite dumps_key", "repr", EACH_NUMBER, NULL},
    {"format", "repr", EACH_NUMBER, "^[^.]*(?<![a-zA-Z%])$"},
    {"percent", "repr", EACH_NUMBER, "[rsa]"},
    {"percent", "int", EACH_NUMBER, "[diu]"},
    {"to_fraction fraction_lt", "as_integer_ratio", EACH_NUMBER, NULL},
    {"hash_equal fraction_hash decimal_hash", "hash", EACH_NUMBER, NULL},
    {"in_dict in_set set_of_two set_size dict_keys set_members", "hash_equal", EACH_PAIR, NULL},
    {"containers", "eq lt gt", EACH_PAIR, NULL},
    {"in_dict in_set set_of_two set_size dict_keys set_members in_list count tuple_lt", "tuple_eq",
     EACH_PAIR, NULL},
    {"sum", "add", EACH_PAIR, NULL},
    {"prod", "mul", EACH_PAIR, NULL}};

void fs_add_request(GPtrArray *lines, const fs_request *request)
{
    GString *line = g_string_new(NULL);
    fs_put_request(line, request);
    g_ptr_array_add(lines, g_string_free(line, false));
}

static bool lists(const char *names, const char *name)
{
    const size_t length = strlen(name);
    for (const char *at = strstr(names, name); at != NULL; at = strstr(at + 1, name)) {
        if ((at == names || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0')) {
            return true;
        }
    }
    return false;
}

static void add_for_each(GPtrArray *lines, const char *operations, fs_request request)
{
    g_auto(GStrv) names = g_strsplit(operations, " ", -1);
    for (char **name = names; *name != NULL; name++) {
        request.operation = fs_operation_of(*name);
        fs_add_request(lines, &request);
    }
}

static fs_value as_float(fs_value value)
{
    double x = 0;
    const bool converts =
        (value.kind & (FS_INT | FS_BOOL)) && pf_from_int(value.integer, &x) == PF_OK;
    return converts ? (fs_value){.kind = FS_FLOAT, .real = x} : value;
}

static fs_value as_finite(fs_value value)
{
    if (value.kind == FS_FLOAT && !isfinite(value.real)) {
        value.real = isnan(value.real) ? 1.0 : copysign(1e308, value.real);
    }
    return value;
}

/* Changes some operands, and the items of those that are lists. */
static void add_changed(GPtrArray *lines, fs_request request, size_t first, size_t end,
                        fs_value (*change)(fs_value))
{
    g_autoptr(GPtrArray) copies = g_ptr_array_new_with_free_func(g_free);
    for (fs_value *operand = request.operands + first; operand < request.operands + end;
         operand++) {
        const size_t count = operand->kind == FS_LIST ? operand->list.count : 0;
        fs_value *items = g_new(fs_value, count);
        for (size_t i = 0; i < count; i++) {
            items[i] = change(operand->list.items[i]);
        }
        g_ptr_array_add(copies, items);
        operand->list.items = items;
        *operand = change(*operand);
    }
    fs_add_request(lines, &request);
}

static void add_with_results(GPtrArray *lines, fs_request request, size_t index)
{
    const fs_value operand = request.operands[index];
    for (size_t i = 0; operand.kind == FS_OBJECT && i < operand.object->method_count; i++) {
        if (operand.object->methods[i].action == FS_RETURN) {
            request.operands[index] = operand.object->methods[i].result;
            fs_add_request(lines, &request);
        }
    }
}

static void add_with_spec(GPtrArray *lines, const fs_value *x, const char *spec, size_t length)
{
    const fs_value text = {.kind = FS_STR, .text = {spec, length}};
    fs_add_request(lines, &(fs_request){fs_operation_of("format"), 2, {*x, text}, NULL});
}

static void add_plain_specs(GPtrArray *lines, const fs_value *x, fs_text text)
{
    static const char *const plain[] = {"f", "e", ".0f", ".1f", ".2f", ".0e", ".1e", ".30f"};
    for (size_t i = 0; i < G_N_ELEMENTS(plain); i++) {
        add_with_spec(lines, x, plain[i], strlen(plain[i]));
    }
    const size_t start = text.length > 0 && text.bytes[0] == '%';
    g_autoptr(GString) spec = g_string_new_len(text.bytes + start, (gssize)(text.length - start));
    add_with_spec(lines, x, spec->str, spec->len);
    if (spec->len > 0 && g_ascii_isalpha(spec->str[spec->len - 1])) {
        char *type = &spec->str[spec->len - 1];
        for (const char *other = g_ascii_isupper(*type) ? "FE" : "fe"; *other != '\0'; other++) {
            *type = *other;
            add_with_spec(lines, x, spec->str, spec->len);
        }
    }
}

static void add_parts(GPtrArray *lines, const char *parts, operands take, fs_request request);

void fs_add_siblings(const fs_request *request, GPtrArray *lines)
{
    const char *name = request->operation->name;
    const fs_value *a = &request->operands[0];
    const fs_value *b = &request->operands[1];
    for (size_t i = 0; i < request->count; i++) {
        add_changed(lines, *request, i, i + 1, as_float);
        add_with_results(lines, *request, i);
    }
    add_changed(lines, *request, 0, request->count, as_float);
    add_changed(lines, *request, 0, request->count, as_finite);
    for (size_t i = 0; i < G_N_ELEMENTS(siblings); i++) {
        if (lists(siblings[i], name)) {
            add_for_each(lines, siblings[i], *request);
        }
    }
    if (request->count > 1) {
        fs_add_request(lines,
                       &(fs_request){request->operation, request->count - 1, {*a, *b}, NULL});
    }
    if (request->count == 1 && a->kind == FS_LIST && a->list.count == 1) {
        fs_add_request(lines, &(fs_request){request->operation, 1, {a->list.items[0]}, NULL});
    }
    if (lists("math libm", request->operation->area)) {
        add_parts(lines, "as_double fabs sqrt", EACH_INT, *request);
    }
    if (strcmp(request->operation->area, "compare") == 0) {
        add_for_each(lines, siblings[0], (fs_request){NULL, 2, {*b, *a}, NULL});
    } else if (strcmp(name, "sub") == 0 && b->kind == FS_FLOAT) {
        const fs_value negated = {.kind = FS_FLOAT, .real = -b->real};
        add_for_each(lines, "add", (fs_request){NULL, 2, {*a, negated}, NULL});
    } else if (strcmp(name, "format") == 0) {
        add_plain_specs(lines, a, b->text);
    } else if (strcmp(name, "percent") == 0) {
        add_plain_specs(lines, b, a->text);
    }
}

enum { MAX_NUMBERS = 4 };

/* The first few, from lists too. */
static size_t find_numbers(const fs_request *request, fs_value *numbers)
{
    size_t count = 0;
    for (size_t i = 0; i < request->count; i++) {
        const fs_value *operand = &request->operands[i];
        const fs_list items = operand->kind == FS_LIST ? operand->list : (fs_list){operand, 1};
        for (size_t k = 0; k < items.count && count < MAX_NUMBERS; k++) {
            if (items.items[k].kind & (FS_FLOAT | FS_INT | FS_BOOL)) {
                numbers[count++] = items.items[k];
            }
        }
    }
    return count;
}

static void add_parts(GPtrArray *lines, const char *parts, operands take, fs_request request)
{
    if (take == SAME || take == INTS_AS_FLOATS) {
        for (size_t i = 0; take == INTS_AS_FLOATS && i < request.count; i++) {
            request.operands[i] = as_float(request.operands[i]);
        }
        add_for_each(lines, parts, request);
        return;
    }
    fs_value numbers[MAX_NUMBERS];
    const size_t count = find_numbers(&request, numbers);
    for (size_t i = 0; i < count; i++) {
        if (take == EACH_NUMBER || (take == EACH_INT && numbers[i].kind == FS_INT)) {
            add_for_each(lines, parts, (fs_request){NULL, 1, {numbers[i]}, NULL});
        }
        for (size_t k = 0; take == EACH_PAIR && k < count; k++) {
            if (k != i) {
                add_for_each(lines, parts, (fs_request){NULL, 2, {numbers[i], numbers[k]}, NULL});
            }
        }
    }
}

static bool has_spec(const fs_request *request, const char *pattern)
{
    const fs_value *text = &request->operands[request->operands[0].kind != FS_STR];
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    return g_regex_match_full(regex, text->text.bytes, (gssize)text->text.length, 0, 0, NULL, NULL);
}

void fs_add_steps(const fs_request *request, GPtrArray *lines)
{
    const fs_operation *operation = request->operation;
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        if ((lists(steps[i].wholes, operation->name) || lists(steps[i].wholes, operation->area)) &&
            (steps[i].spec == NULL || has_spec(request, steps[i].spec))) {
            add_parts(lines, steps[i].parts, steps[i].take, *request);
        }
    }
}

bool fs_is_costly(const fs_request *request)
{
    enum { MAX_DIGITS = 4 };
    if (!fs_takes_a_spec(request->operation)) {
        return false;
    }
    const fs_text spec = request->operands[request->operands[0].kind != FS_STR].text;
    size_t run = 0;
    for (size_t i = 0; i < spec.length && run <= MAX_DIGITS; i++) {
        const unsigned char c = (unsigned char)spec.bytes[i];
        const bool may_be_digit = g_ascii_isdigit(c) || c >= 0x80;
        run = may_be_digit ? run + ((c & 0xc0) != 0x80 && (c != '0' || run > 0)) : 0;
    }
    return run > MAX_DIGITS;
}
