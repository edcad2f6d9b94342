#include "diagnose/nearest_pass.h"

#include <math.h>

#include "diagnose/operand_features.h"
#include "diagnose/shrink_candidates.h"
#include "protocol/python.h"
#include "protocol/relatives.h"

enum { MAX_TRIED = 48, MAX_EDIT = 3, MAX_GROWTH = 20, LAST_DIGITS = 4 };

typedef struct neighbour {
    const fs_case *one;
    size_t edit; /* of its source from the failure's */
    size_t complexity;
} neighbour;

/* Moves both texts to where they differ, and gives the lengths of the parts that do. */
static void cut_shared_ends(fs_text *a, fs_text *b)
{
    while (a->length > 0 && b->length > 0 && *a->bytes == *b->bytes) {
        *a = (fs_text){a->bytes + 1, a->length - 1};
        *b = (fs_text){b->bytes + 1, b->length - 1};
    }
    while (a->length > 0 && b->length > 0 && a->bytes[a->length - 1] == b->bytes[b->length - 1]) {
        a->length--;
        b->length--;
    }
}

/* A spec may lose an option or change a digit. Any other change gives it another meaning. */
static bool is_near(const fs_operation *operation, const fs_value *from, const fs_value *to)
{
    fs_text old = from->text;
    fs_text new = to->text;
    cut_shared_ends(&old, &new);
    if (from->kind == FS_STR && fs_takes_a_spec(operation)) {
        return old.length <= MAX_EDIT &&
               (new.length == 0 || (old.length == 1 && new.length == 1 &&
                                    g_ascii_isdigit(*old.bytes) && g_ascii_isdigit(*new.bytes)));
    }
    const double a = fs_operand_magnitude(operation, from);
    const double b = fs_operand_magnitude(operation, to);
    const bool are_counts = from->kind == FS_INT && a < 4 && b < 4;
    return isfinite(a) ? are_counts || fabs(a - b) <= 4
                       : from->kind != FS_STR || MAX(old.length, new.length) <= MAX_EDIT;
}

/* Ten times larger and smaller, or in a numeral one of the last digits up or down. */
static void add_nearby(const fs_request *request, GPtrArray *lines)
{
    for (size_t i = 0; i < request->count; i++) {
        const fs_value *operand = &request->operands[i];
        fs_request moved = *request;
        for (int k = 0; operand->kind == FS_FLOAT && isfinite(operand->real) && k < 4; k++) {
            char digits[G_ASCII_DTOSTR_BUF_SIZE];
            const double factors[] = {10, 0.1, 2, 0.5};
            g_ascii_formatd(digits, sizeof digits, "%.15g", operand->real * factors[k]);
            moved.operands[i].real = g_ascii_strtod(digits, NULL);
            fs_add_request(lines, &moved);
        }
        const size_t length = operand->kind == FS_STR ? operand->text.length : 0;
        for (size_t k = 0; k < 2 * MIN(length, LAST_DIGITS); k++) {
            g_autofree char *text = g_memdup2(operand->text.bytes, length + 1);
            char *digit = &text[length - 1 - k / 2];
            if (g_ascii_isdigit(*digit) && *digit != (k % 2 ? '9' : '0')) {
                *digit = (char)(*digit + (k % 2 ? 1 : -1));
                moved.operands[i].text.bytes = text;
                fs_add_request(lines, &moved);
            }
        }
    }
}

/* Where a value is expected, that another request is rightly refused says little. */
static bool is_comparable(const fs_case *failed, const fs_case *other)
{
    const fs_request *from = fs_case_request(failed);
    const fs_request *to = fs_case_request(other);
    bool is = *other->expected == 'o' || *failed->expected != 'o';
    for (size_t i = 0; is && i < MIN(from->count, to->count); i++) {
        is = is_near(from->operation, &from->operands[i], &to->operands[i]);
    }
    return is;
}

static int compare_neighbours(const void *left, const void *right)
{
    const neighbour *a = left;
    const neighbour *b = right;
    return a->edit != b->edit               ? (a->edit < b->edit ? -1 : 1)
           : a->complexity != b->complexity ? (a->complexity < b->complexity ? -1 : 1)
                                            : strcmp(a->one->request, b->one->request);
}

const fs_result *fs_nearest_pass(fs_follow_up *follow_up, const fs_result *failure)
{
    const fs_request *request = fs_case_request(failure->asked);
    g_autoptr(GPtrArray) lines = fs_shrink_candidates(request);
    fs_add_neighbours(request, lines);
    add_nearby(request, lines);

    g_autoptr(GString) source = g_string_new(NULL);
    g_autoptr(GString) other = g_string_new(NULL);
    g_autoptr(fs_arena) arena = fs_arena_new();
    g_autoptr(GArray) near = g_array_new(false, false, sizeof(neighbour));
    fs_python_request(source, request, FS_AS_LITERALS, false);
    for (guint i = 0; i < lines->len; i++) {
        fs_request parsed;
        fs_arena_reset(arena);
        const fs_case *one =
            fs_request_parse(lines->pdata[i], arena, &parsed) == NULL && !fs_is_costly(&parsed)
                ? fs_follow_up_case(follow_up, lines->pdata[i])
                : NULL;
        if (one != NULL && is_comparable(failure->asked, one)) {
            fs_python_request(g_string_truncate(other, 0), &parsed, FS_AS_LITERALS, false);
            fs_text a = {source->str, source->len};
            fs_text b = {other->str, other->len};
            cut_shared_ends(&a, &b);
            const neighbour next = {one, MAX(a.length, b.length), fs_source_complexity(other->str)};
            g_array_append_vals(near, &next,
                                next.edit > 0 && other->len <= source->len + MAX_GROWTH);
        }
    }
    g_array_sort(near, compare_neighbours);
    for (guint i = 0; i < MIN(near->len, MAX_TRIED); i++) {
        const fs_result *result =
            fs_follow_up_ask(follow_up, g_array_index(near, neighbour, i).one->request);
        if (result != NULL && result->verdict == FS_PASS) {
            return result;
        }
    }
    return NULL;
}
