#include "diagnose/pitfalls/catalogue.h"

static const fs_pitfall *const files[] = {
    fs_grammar_pitfalls, fs_decimal_pitfalls,    fs_int_operand_pitfalls, fs_dispatch_pitfalls,
    fs_compare_pitfalls, fs_hash_pitfalls,       fs_arithmetic_pitfalls,  fs_power_pitfalls,
    fs_round_pitfalls,   fs_repr_pitfalls,       fs_format_pitfalls,      fs_spec_pitfalls,
    fs_hex_pitfalls,     fs_pack_pitfalls,       fs_math_pitfalls,        fs_libm_pitfalls,
    fs_sums_pitfalls,    fs_containers_pitfalls, fs_numbers_pitfalls,     fs_json_pitfalls,
    fs_route_pitfalls,   fs_program_pitfalls};

const fs_pitfall *fs_pitfall_at(size_t index)
{
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        for (const fs_pitfall *pitfall = files[i]; pitfall->run != NULL; pitfall++) {
            if (index-- == 0) {
                return pitfall;
            }
        }
    }
    return NULL;
}

size_t fs_pitfall_count(void)
{
    size_t count = 0;
    while (fs_pitfall_at(count) != NULL) {
        count++;
    }
    return count;
}

const fs_pitfall *fs_pitfall_find(const char *name)
{
    for (size_t i = 0;; i++) {
        const fs_pitfall *pitfall = fs_pitfall_at(i);
        if (pitfall == NULL || strcmp(pitfall->name, name) == 0) {
            return pitfall;
        }
    }
}

const fs_cause *fs_pitfall_cause(const fs_pitfall *pitfall)
{
    return fs_cause_find(pitfall->name);
}

static const char *next_word(const char *word)
{
    const char *end = word + strcspn(word, " ");
    return *end == ' ' ? end + 1 : end;
}

static bool has_word(const char *words, const char *name)
{
    const size_t length = strlen(name);
    for (const char *word = words; *word != '\0'; word = next_word(word)) {
        if (strncmp(word, name, length) == 0 && strcspn(word, " ") == length) {
            return true;
        }
    }
    return false;
}

bool fs_pitfall_concerns(const fs_pitfall *pitfall, const fs_operation *operation)
{
    return has_word(pitfall->operations, operation->name);
}

bool fs_pitfall_is_on(const fs_pitfall *pitfall, const fs_route *route)
{
    return pitfall->routes == NULL ? route == NULL || route->is_c_api
                                   : route != NULL && has_word(pitfall->routes, route->name);
}

static bool operand_fits(char letter, const fs_value *operand, double *number)
{
    const bool is_int = (operand->kind & (FS_INT | FS_BOOL)) != 0;
    if (operand->kind == FS_FLOAT) {
        *number = operand->real;
        return strchr("fn*", letter) != NULL;
    }
    switch (letter) {
    case 'n':
        return is_int && pf_from_int(operand->integer, number) == PF_OK;
    case 'i':
        *number = is_int ? fs_nearest_double(operand->integer) : 0;
        return is_int;
    case 's':
        return operand->kind == FS_STR;
    case 'y':
        return (operand->kind & (FS_BYTES | FS_BYTEARRAY | FS_MEMORYVIEW)) != 0;
    case 'o':
        return operand->kind == FS_OBJECT;
    case '0':
        return operand->kind == FS_NONE;
    default:
        return letter == '*';
    }
}

static bool shape_fits(const char *shape, const fs_request *request, double *numbers)
{
    bool fits = strcspn(shape, " ") == request->count;
    for (size_t i = 0; fits && i < request->count; i++) {
        fits = operand_fits(shape[i], &request->operands[i], &numbers[i]);
    }
    return fits;
}

bool fs_pitfall_try(const fs_pitfall *pitfall, fs_reference *reference, const fs_request *request,
                    GString *reply)
{
    for (const char *shape = pitfall->shapes; *shape != '\0'; shape = next_word(shape)) {
        double numbers[FS_MAX_OPERANDS] = {0};
        if (shape_fits(shape, request, numbers)) {
            const fs_attempt attempt = {pitfall,
                                        pitfall->variant,
                                        reference,
                                        request,
                                        &request->operands[0],
                                        &request->operands[1],
                                        numbers[0],
                                        numbers[1],
                                        g_string_truncate(reply, 0)};
            return pitfall->run(&attempt);
        }
    }
    return false;
}

void fs_pitfall_answer(const fs_pitfall *pitfall, fs_reference *reference,
                       const fs_request *request, GString *reply)
{
    if (fs_pitfall_concerns(pitfall, request->operation) &&
        (pitfall->routes == NULL || fs_pitfall_is_on(pitfall, request->route))) {
        g_autoptr(GString) wrong = g_string_new(NULL);
        if (fs_pitfall_try(pitfall, reference, request, wrong)) {
            fs_put_word(reply, wrong->str);
            return;
        }
    }
    fs_reference_answer(reference, request, reply);
}

bool fs_pitfall_explains(const fs_pitfall *pitfall, const fs_result *failure)
{
    const fs_case *one = failure->asked;
    if (failure->fault < FS_WRONG_VALUE || failure->fault >= FS_WORDING ||
        !fs_pitfall_concerns(pitfall, one->operation) ||
        (pitfall->routes != NULL && !fs_pitfall_is_on(pitfall, one->route))) {
        return false;
    }
    g_autoptr(GString) answer = g_string_new(NULL);
    return fs_pitfall_try(pitfall, fs_judge_reference(one->judge), fs_case_request(one), answer) &&
           fs_same_answer(one, answer->str, failure->actual);
}
