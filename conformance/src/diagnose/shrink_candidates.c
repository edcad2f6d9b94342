#include "diagnose/shrink_candidates.h"

#include <float.h>
#include <gmp.h>
#include <math.h>

#include "diagnose/shrink_candidates_program.h"
#include "protocol/route.h"

/* No text or int is cut into more pieces than this, which bounds the number of candidates. */
enum { MAX_PIECES = 64 };

/* Each candidate is a whole copy, so a text of this length only loses an eighth or more. */
enum { LONG_TEXT = 32 << 10 };

/* Each function changes a part of `request`, proposes it, and changes it back. */
typedef struct editor {
    fs_request request;
    GPtrArray *lines;
} editor;

static void propose(editor *e)
{
    GString *line = g_string_new(NULL);
    fs_request request = e->request;
    if (fs_route_repeats_operand(request.route)) {
        request.operands[1] = request.operands[0];
    }
    fs_put_request(line, &request);
    g_ptr_array_add(e->lines, g_string_free(line, FALSE));
}

static void propose_value(editor *e, fs_value *slot, fs_value value)
{
    const fs_value before = *slot;
    *slot = value;
    propose(e);
    *slot = before;
}

static void propose_float(editor *e, fs_value *slot, double x)
{
    propose_value(e, slot, (fs_value){.kind = FS_FLOAT, .real = x});
}

static void propose_int(editor *e, fs_value *slot, const mpz_t n)
{
    g_autofree uint64_t *limbs = g_new(uint64_t, mpz_sizeinbase(n, 2) / 64 + 1);
    size_t count = 0;
    mpz_export(limbs, &count, -1, sizeof *limbs, 0, 0, n);
    const pf_int integer = {.limbs = limbs, .count = count, .negative = mpz_sgn(n) < 0};
    propose_value(e, slot, (fs_value){.kind = FS_INT, .integer = integer});
}

static void init_number(mpz_t n, const fs_value *value)
{
    mpz_init(n);
    mpz_import(n, value->integer.count, -1, sizeof(uint64_t), 0, 0, value->integer.limbs);
    if (value->integer.negative) {
        mpz_neg(n, n);
    }
}

/* x to `places` + 1 significant digits, with its decimal exponent divided by `divisor`. */
static double in_decimal(double x, int places, int divisor)
{
    char format[8];
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_snprintf(format, sizeof format, "%%.%de", places);
    char *exponent = strchr(g_ascii_formatd(text, sizeof text, format, x), 'e') + 1;
    g_snprintf(exponent, sizeof "-324", "%d", (int)g_ascii_strtoll(exponent, NULL, 10) / divisor);
    return g_ascii_strtod(text, NULL);
}

static void simplify_float(editor *e, fs_value *slot)
{
    static const double plain[] = {0.0, 1.0, -1.0, 2.0, 3.0, 0.5, 1.5, 2.5, 0.1, 10.0, 1e16, 1e22};
    const double x = slot->real;
    for (size_t i = 0; i < G_N_ELEMENTS(plain); i++) {
        propose_float(e, slot, plain[i]);
    }
    propose_float(e, slot, isnan(x) ? fs_double_of(UINT64_C(0x7ff8) << 48) : fabs(x));
    if (!isfinite(x) || x == 0.0) {
        return;
    }
    for (int places = 0; places < DBL_DECIMAL_DIG; places++) {
        propose_float(e, slot, in_decimal(x, places, 1));
        propose_float(e, slot, in_decimal(x, places, 2));
    }
    for (int cleared = 52; cleared > 0; cleared -= 4) {
        propose_float(e, slot, fs_double_of(fs_bits_of(x) >> cleared << cleared));
    }
    /* A tie stays one when leading digits go. */
    double power = 1.0;
    for (int digits = 0; digits < DBL_DIG; digits++) {
        propose_float(e, slot, fmod(x, power));
        power *= 10.0;
    }
    propose_float(e, slot, trunc(x));
    propose_float(e, slot, in_decimal(fabs(x) > 1.0 ? x / 10.0 : x * 10.0, DBL_DIG - 1, 1));
    for (int shift = ilogb(x); shift != 0; shift /= 2) {
        propose_float(e, slot, ldexp(x, -shift));
    }
}

static void simplify_int(editor *e, fs_value *slot)
{
    mpz_t n, changed, low;
    init_number(n, slot);
    mpz_inits(changed, low, NULL);
    for (int small = -1; small <= 3; small++) {
        mpz_set_si(changed, small);
        propose_int(e, slot, changed);
    }
    mpz_abs(changed, n);
    propose_int(e, slot, changed);
    (mpz_sgn(n) < 0 ? mpz_add_ui : mpz_sub_ui)(changed, n, 1);
    propose_int(e, slot, changed);

    const mp_bitcnt_t bits = (mp_bitcnt_t)mpz_sizeinbase(n, 2);
    for (mp_bitcnt_t width = bits - 1; width > 0; width /= 2) {
        for (mp_bitcnt_t start = 0; start + width <= bits && start < width * MAX_PIECES;
             start += width) {
            /* The bits from `start` on are first cleared, then cut out. */
            mpz_tdiv_r_2exp(low, n, start);
            for (int cut = 0; cut < 2; cut++) {
                mpz_tdiv_q_2exp(changed, n, start + width);
                mpz_mul_2exp(changed, changed, cut ? start : start + width);
                mpz_add(changed, changed, low);
                propose_int(e, slot, changed);
            }
        }
    }
    mpz_clears(n, changed, low, NULL);
}

/* The start of the character that holds this byte, or the end of the text. */
static size_t character_start(const fs_value *value, size_t at)
{
    at = MIN(at, value->text.length);
    while (value->kind == FS_STR && (value->text.bytes[at] & 0xc0) == 0x80) {
        at--;
    }
    return at;
}

static void propose_splice(editor *e, fs_value *slot, size_t start, size_t end, const char *middle)
{
    g_autoptr(GString) text = g_string_new_len(slot->text.bytes, (gssize)slot->text.length);
    g_string_insert(g_string_erase(text, (gssize)start, (gssize)(end - start)), (gssize)start,
                    middle);
    propose_value(e, slot, (fs_value){.kind = slot->kind, .text = {text->str, text->len}});
}

static void simplify_text(editor *e, fs_value *slot)
{
    const size_t length = slot->text.length;
    if (slot->kind != FS_STR) {
        propose_value(e, slot, (fs_value){.kind = FS_BYTES, .text = slot->text});
        if (g_utf8_validate_len(slot->text.bytes, length, NULL)) {
            propose_value(e, slot, (fs_value){.kind = FS_STR, .text = slot->text});
        }
    }
    const size_t least = length < LONG_TEXT ? 1 : length / 8;
    for (size_t width = length; width >= least; width = width > 8 ? width / 2 : width - 1) {
        const size_t stride = length <= MAX_PIECES ? 1 : MAX(width, length / MAX_PIECES);
        for (size_t at = 0; at < length; at += stride) {
            propose_splice(e, slot, character_start(slot, at), character_start(slot, at + width),
                           "");
        }
    }
    for (size_t at = 0; length < LONG_TEXT && at < MIN(length, MAX_PIECES);) {
        const char *character = slot->text.bytes + at;
        const size_t end =
            at + (size_t)(slot->kind == FS_STR ? g_utf8_next_char(character) - character : 1);
        propose_splice(e, slot, at, end, "");
        propose_splice(e, slot, at, end, "0");
        propose_splice(e, slot, at, end, "1");
        if (*character > '2' && *character <= '9') {
            propose_splice(e, slot, at, end, (char[]){(char)(*character - 1), '\0'});
        }
        if (g_ascii_isdigit(character[0]) && g_ascii_isdigit(character[1])) {
            propose_splice(e, slot, at, at + 2, "9");
        }
        at = end;
    }
}

static void simplify(editor *e, fs_value *slot);

static void simplify_object(editor *e, fs_value *slot)
{
    const fs_object *original = slot->object;
    propose_value(e, slot, original->base);
    fs_object object = *original;
    slot->object = &object;
    propose_value(e, &object.base, (fs_value){.kind = FS_NONE});
    simplify(e, &object.base);
    for (size_t i = 0; i < original->method_count; i++) {
        if (object.methods[i].action == FS_RETURN ||
            object.methods[i].action == FS_RETURN_SUBCLASS) {
            simplify(e, &object.methods[i].result);
        }
        object.methods[i] = object.methods[--object.method_count];
        propose(e);
        object = *original;
    }
    slot->object = original;
}

/* Cuts the same run of items from each of `count` lists, which are equally long. */
static void shorten_lists(editor *e, fs_value *slots, size_t count)
{
    const size_t length = slots[0].list.count;
    const fs_list originals[] = {slots[0].list, slots[count - 1].list};
    g_autofree fs_value *items = g_new(fs_value, count * length);
    for (size_t width = length; width > 0; width /= 2) {
        for (size_t at = 0; at + width <= length && at < width * MAX_PIECES; at += width) {
            for (size_t k = 0; k < count; k++) {
                fs_value *kept = items + k * length;
                for (size_t i = 0; i < length - width; i++) {
                    kept[i] = originals[k].items[i < at ? i : i + width];
                }
                slots[k].list = (fs_list){kept, length - width};
            }
            propose(e);
        }
    }
    slots[0].list = originals[0];
    slots[count - 1].list = originals[1];
}

/* Its items have their turn once it is short. */
static void simplify_list(editor *e, fs_value *slot)
{
    enum { SHORT = 8 };
    shorten_lists(e, slot, 1);
    const fs_list original = slot->list;
    g_autofree fs_value *items = g_memdup2(original.items, original.count * sizeof *items);
    slot->list.items = items;
    for (size_t i = 0; i < original.count && original.count <= SHORT; i++) {
        simplify(e, &items[i]);
    }
    slot->list = original;
}

static void simplify(editor *e, fs_value *slot)
{
    if (slot->kind == FS_FLOAT) {
        simplify_float(e, slot);
    } else if (slot->kind & (FS_INT | FS_BOOL)) {
        simplify_int(e, slot);
    } else if (slot->kind & (FS_STR | FS_BYTES | FS_BYTEARRAY | FS_MEMORYVIEW)) {
        simplify_text(e, slot);
    } else if (slot->kind == FS_OBJECT) {
        simplify_object(e, slot);
    } else if (slot->kind == FS_LIST) {
        simplify_list(e, slot);
    }
}

/* The rest change two operands at once, since a failure often needs them to stay related. */

static void simplify_floats(editor *e, fs_value *left, fs_value *right)
{
    const double x = left->real;
    const double y = right->real;
    left->real = -x;
    propose_float(e, right, -y);
    if (isfinite(x) && isfinite(y) && y != 0.0) {
        for (int shift = ilogb(y); shift != 0; shift /= 2) {
            left->real = ldexp(x, -shift);
            propose_float(e, right, ldexp(y, -shift));
        }
        for (int places = 0; places < DBL_DECIMAL_DIG; places++) {
            left->real = in_decimal(x, places, 1);
            propose_float(e, right, in_decimal(y, places, 1));
        }
    }
    left->real = x;
}

/* The float moves to a power of two, and the int stays on the same side of it. */
static void simplify_float_and_int(editor *e, fs_value *real, fs_value *whole)
{
    const double x = real->real;
    mpz_t n, moved;
    init_number(n, whole);
    mpz_init(moved);
    real->real = -x;
    mpz_neg(moved, n);
    propose_int(e, whole, moved);
    const int top = isfinite(x) && x != 0.0 ? ilogb(x) : -1;
    for (int exponent = 0; exponent <= top; exponent += exponent < 128 ? 1 : MAX(top - 128, 1)) {
        const int side = mpz_cmp_d(n, x);
        real->real = copysign(ldexp(1.0, exponent), x);
        mpz_set_d(moved, real->real);
        (side < 0 ? mpz_sub_ui : mpz_add_ui)(moved, moved, side != 0);
        propose_int(e, whole, moved);
    }
    real->real = x;
    mpz_clears(n, moved, NULL);
}

/* Both lose their low limbs, which keeps their quotient nearly the same. */
static void simplify_ints(editor *e, fs_value *left, fs_value *right)
{
    const fs_value before[] = {*left, *right};
    while (left->integer.count > 1 && right->integer.count > 1) {
        left->integer.limbs++;
        left->integer.count--;
        right->integer.limbs++;
        right->integer.count--;
        propose(e);
    }
    *left = before[0];
    *right = before[1];
}

GPtrArray *fs_shrink_candidates(const fs_request *request)
{
    editor e = {*request, g_ptr_array_new_with_free_func(g_free)};
    fs_value *operands = e.request.operands;
    const bool is_program = (request->operation->flags & FS_PROGRAM) != 0;
    if (is_program) {
        fs_simpler_programs(request, e.lines);
    }
    for (size_t i = is_program; i < request->count; i++) {
        simplify(&e, &operands[i]);
    }
    const unsigned kinds = request->count >= 2 ? operands[0].kind | operands[1].kind : 0;
    if (kinds == FS_FLOAT) {
        simplify_floats(&e, &operands[0], &operands[1]);
    } else if (kinds == FS_INT) {
        simplify_ints(&e, &operands[0], &operands[1]);
    } else if (kinds == FS_LIST && operands[0].list.count == operands[1].list.count) {
        shorten_lists(&e, operands, 2);
    } else if (kinds == (FS_FLOAT | FS_INT)) {
        const bool int_first = operands[0].kind == FS_INT;
        simplify_float_and_int(&e, &operands[int_first], &operands[!int_first]);
    }
    return e.lines;
}
