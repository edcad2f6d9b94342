#include "protocol/python_value.h"

#include <inttypes.h>
#include <math.h>
#include <pyfloat/text.h>

enum {
    SMALL_BITS = 28,    /* an int of this size is a machine word in every Python */
    DECIMAL_LIMBS = 33, /* under 640 digits, the lowest limit that a Python may put on decimal */
    MIN_NORMAL_EXPONENT = -1022,
    MAX_TERMS = 3,
    LONG_RUN = 32,
    MAX_JOINED_BY_PLUS = 5
};

static fs_binding put_value(GString *source, const fs_value *value, fs_spelling spelling);

/* Ints */

static size_t bit_length(pf_int n)
{
    return n.count == 0 ? 0 : 64 * n.count - (size_t)__builtin_clzll(n.limbs[n.count - 1]);
}

static unsigned bit_at(pf_int n, size_t position)
{
    return position / 64 < n.count ? (n.limbs[position / 64] >> position % 64) & 1 : 0;
}

static unsigned bits_at(pf_int n, size_t position, unsigned count)
{
    unsigned bits = 0;
    for (unsigned i = 0; i < count; i++) {
        bits |= bit_at(n, position + i) << i;
    }
    return bits;
}

static void put_hex_digits(GString *source, pf_int n)
{
    g_string_append_printf(source, "%" PRIx64, n.count > 0 ? n.limbs[n.count - 1] : 0);
    for (size_t i = n.count; i > 1; i--) {
        g_string_append_printf(source, "%016" PRIx64, n.limbs[i - 2]);
    }
}

void fs_python_int(GString *source, pf_int n)
{
    g_string_append(source, n.negative ? "-" : "");
    if (n.count > DECIMAL_LIMBS) {
        put_hex_digits(g_string_append(source, "0x"), n);
        return;
    }
    /* Base 10**9, least significant first, fed half a limb at a time. */
    uint32_t groups[3 * DECIMAL_LIMBS] = {0};
    size_t count = 1;
    for (size_t half = 2 * n.count; half > 0; half--) {
        uint64_t carry = bits_at(n, 32 * (half - 1), 32);
        for (size_t i = 0; i < count || carry != 0; i++) {
            carry += (uint64_t)groups[i] << 32;
            groups[i] = (uint32_t)(carry % 1000000000);
            carry /= 1000000000;
            count = MAX(count, i + 1);
        }
    }
    for (size_t i = count; i > 0; i--) {
        g_string_append_printf(source, "%0*" PRIu32, i == count ? 1 : 9, groups[i - 1]);
    }
}

/* Writes n as a few signed powers of two and a small rest, if it is one: 2**1024 - 2**970 - 1. */
static bool put_sparse_int(GString *source, pf_int n, fs_binding *binding)
{
    enum { REST_BITS = 10 };
    size_t powers[MAX_TERMS];
    bool subtracted[MAX_TERMS];
    size_t count = 0;
    /* The non-adjacent form, which turns a run of ones into one difference. */
    unsigned carry = bit_at(n, REST_BITS - 1);
    const int rest = (int)bits_at(n, 0, REST_BITS) - (int)(carry << REST_BITS);
    for (size_t i = REST_BITS; i <= bit_length(n); i++) {
        const unsigned digit = bit_at(n, i) + carry;
        carry = digit == 1 ? bit_at(n, i + 1) : digit / 2;
        if (digit == 1) {
            if (count == MAX_TERMS) {
                return false;
            }
            powers[count] = i;
            subtracted[count++] = (carry == 1) != n.negative;
        }
    }
    for (size_t i = count; i > 0; i--) {
        const char *plus = i == count ? "" : " + ";
        const char *minus = i == count ? "-" : " - ";
        g_string_append_printf(source, "%s2**%zu", subtracted[i - 1] ? minus : plus, powers[i - 1]);
    }
    if (rest != 0) {
        g_string_append_printf(source, " %c %d", (rest < 0) != n.negative ? '-' : '+', abs(rest));
    }
    *binding = count == 1 && rest == 0 ? FS_BINDS_AS_SIGN : FS_BINDS_LOOSELY;
    return true;
}

/* A list keeps the expression flat, so that no compiler runs out of stack on it. */
static fs_binding put_summed_int(GString *source, pf_int n)
{
    g_string_append(source, n.negative ? "-sum([" : "sum([");
    for (size_t i = 0; i < bit_length(n); i += SMALL_BITS) {
        if (bits_at(n, i, SMALL_BITS) != 0) {
            g_string_append_printf(source, "%u * 2**%zu, ", bits_at(n, i, SMALL_BITS), i);
        }
    }
    g_string_append(g_string_truncate(source, source->len - 2), "])");
    return n.negative ? FS_BINDS_AS_SIGN : FS_BINDS_AS_CALL;
}

static fs_binding put_int(GString *source, pf_int n, fs_spelling spelling)
{
    if (bit_length(n) > SMALL_BITS && spelling == FS_AS_PARSED) {
        put_hex_digits(g_string_append(source, n.negative ? "-int('" : "int('"), n);
        g_string_append(source, "', 16)");
        return n.negative ? FS_BINDS_AS_SIGN : FS_BINDS_AS_CALL;
    }
    if (bit_length(n) > SMALL_BITS && spelling != FS_AS_TOKENS) {
        fs_binding binding = FS_BINDS_LOOSELY;
        if (put_sparse_int(source, n, &binding)) {
            return binding;
        }
        if (spelling == FS_AS_COMPUTED) {
            return put_summed_int(source, n);
        }
    }
    const size_t first_digit = source->len + n.negative;
    fs_python_int(source, n);
    const size_t zeros = source->len - first_digit - 1;
    if (zeros >= 9 && spelling != FS_AS_TOKENS && source->str[first_digit] == '1' &&
        strspn(source->str + first_digit + 1, "0") == zeros) {
        g_string_append_printf(g_string_truncate(source, first_digit), "10**%zu", zeros);
        return FS_BINDS_AS_SIGN;
    }
    return n.negative ? FS_BINDS_AS_SIGN : FS_BINDS_AS_NUMBER;
}

/* Floats */

static fs_binding put_unpacked_float(GString *source, double x)
{
    g_string_append(source, "struct.unpack('>d', b'");
    for (int shift = 56; shift >= 0; shift -= 8) {
        g_string_append_printf(source, "\\x%02x", (unsigned)(fs_bits_of(x) >> shift) & 0xff);
    }
    g_string_append(source, "')[0]");
    return FS_BINDS_AS_CALL;
}

/* The odd int, or 0, whose product with 2**exponent is the size of a finite x. */
static uint64_t odd_part(double x, int *exponent)
{
    const uint64_t significand = (uint64_t)ldexp(frexp(fabs(x), exponent), 53);
    const int zeros = significand == 0 ? 53 : __builtin_ctzll(significand);
    *exponent += zeros - 53;
    return significand >> zeros;
}

/* Every step is exact, and the call keeps a compiler from folding them. */
static fs_binding put_computed_float(GString *source, double x)
{
    int exponent = 0;
    uint64_t odd = odd_part(x, &exponent);
    if (fabs(x) < 1 << SMALL_BITS && exponent > 0) {
        odd <<= exponent;
        exponent = 0;
    }
    g_string_append(source, signbit(x) ? "-" : "");
    if (odd >> SMALL_BITS == 0) {
        g_string_append_printf(source, "float(%" PRIu64 ")", odd);
    } else {
        g_string_append_printf(source, "(float(%" PRIu64 ") * 2**%d + %" PRIu64 ")",
                               odd >> SMALL_BITS, SMALL_BITS, odd % (1 << SMALL_BITS));
    }
    /* A pow that divides 1 by 2.0**1074 gets zero, so every factor is kept normal. */
    if (exponent < MIN_NORMAL_EXPONENT) {
        g_string_append_printf(source, " * 2.0**%d", exponent - MIN_NORMAL_EXPONENT);
        exponent = MIN_NORMAL_EXPONENT;
    }
    /* Always a product, as in the adapter: a Python may treat a product unlike other floats. */
    if (exponent == 0) {
        g_string_append(source, " * 1.0");
    } else {
        g_string_append_printf(source, " * 2.0**%d", exponent);
    }
    return FS_BINDS_LOOSELY;
}

static fs_binding put_float(GString *source, double x, fs_spelling spelling)
{
    const char *sign = signbit(x) ? "-" : "";
    const bool has_payload = isnan(x) && fs_bits_of(fabs(x)) != UINT64_C(0x7ff8) << 48;
    if (spelling == FS_AS_UNPACKED || has_payload) {
        return put_unpacked_float(source, x);
    }
    if (isinf(x) && spelling == FS_AS_TOKENS) {
        g_string_append_printf(source, "%s1e999", sign);
        return signbit(x) ? FS_BINDS_AS_SIGN : FS_BINDS_AS_NUMBER;
    }
    if (!isfinite(x)) {
        g_string_append_printf(source, "float('%s%s')", sign, isnan(x) ? "nan" : "inf");
        return FS_BINDS_AS_CALL;
    }
    if (spelling == FS_AS_COMPUTED) {
        return put_computed_float(source, x);
    }
    char text[PF_REPR_SIZE];
    int exponent = 0;
    if (pf_repr(x, text) > 11 && spelling != FS_AS_TOKENS && odd_part(x, &exponent) == 1) {
        g_string_append_printf(source, "%s2.0**%d", sign, exponent);
        return FS_BINDS_AS_SIGN;
    }
    g_string_append(source, text);
    return signbit(x) ? FS_BINDS_AS_SIGN : FS_BINDS_AS_NUMBER;
}

/* Text */

static size_t character_size(fs_kind kind, const char *at)
{
    return kind == FS_STR ? (size_t)(g_utf8_next_char(at) - at) : 1;
}

void fs_python_character(GString *source, gunichar code)
{
    if (code >= ' ' && code <= '~') {
        g_string_append_c(source, (char)code);
    } else if (code <= 0xff) {
        g_string_append_printf(source, "\\x%02x", code);
    } else {
        g_string_append_printf(source, code <= 0xffff ? "\\u%04x" : "\\U%08x", code);
    }
}

void fs_python_text(GString *source, fs_kind kind, const char *bytes, size_t length)
{
    static const char named[] = "\t\n\r\\";
    const bool is_double = length > 0 && memchr(bytes, '\'', length) && !memchr(bytes, '"', length);
    const char quote = is_double ? '"' : '\'';
    g_string_append(source, kind == FS_STR ? "" : "b");
    g_string_append_c(source, quote);
    for (size_t i = 0; i < length; i += character_size(kind, bytes + i)) {
        const gunichar code = kind == FS_STR ? g_utf8_get_char(bytes + i) : (guchar)bytes[i];
        const char *name = code > 0 && code < 0x80 ? strchr(named, (int)code) : NULL;
        if (name != NULL || code == (gunichar)quote) {
            g_string_append_printf(source, "\\%c", name != NULL ? "tnr\\"[name - named] : quote);
        } else {
            fs_python_character(source, code);
        }
    }
    g_string_append_c(source, quote);
}

static void add_literal(GPtrArray *pieces, fs_kind kind, const char *start, const char *end)
{
    if (start < end) {
        GString *piece = g_string_new(NULL);
        fs_python_text(piece, kind, start, (size_t)(end - start));
        g_ptr_array_add(pieces, g_string_free(piece, false));
    }
}

/* Cuts text into literals, long runs of one character and, when computed, calls of chr. */
static GPtrArray *text_pieces(fs_kind kind, fs_text text, fs_spelling spelling)
{
    GPtrArray *pieces = g_ptr_array_new_with_free_func(g_free);
    const char *end = text.bytes + text.length;
    const char *pending = text.bytes;
    for (const char *at = text.bytes; at < end;) {
        const size_t size = character_size(kind, at);
        const char *next = at + size;
        while (next + size <= end && memcmp(next, at, size) == 0) {
            next += size;
        }
        const size_t repeats = (size_t)(next - at) / size;
        const bool is_call = size > 1 && spelling == FS_AS_COMPUTED;
        if (is_call || repeats >= LONG_RUN) {
            add_literal(pieces, kind, pending, at);
            GString *piece = g_string_new(NULL);
            if (is_call) {
                g_string_printf(piece, "chr(0x%x)", g_utf8_get_char(at));
            } else {
                fs_python_text(piece, kind, at, size);
            }
            if (repeats > 1) {
                g_string_append_printf(piece, " * %zu", repeats);
            }
            g_ptr_array_add(pieces, g_string_free(piece, false));
            pending = next;
        }
        at = next;
    }
    add_literal(pieces, kind, pending, end);
    return pieces;
}

static fs_binding put_text(GString *source, fs_kind kind, fs_text text, fs_spelling spelling)
{
    if (text.length == 0 || spelling == FS_AS_TOKENS) {
        fs_python_text(source, kind, text.bytes, text.length);
        return FS_BINDS_AS_CALL;
    }
    g_autoptr(GPtrArray) pieces = text_pieces(kind, text, spelling);
    const size_t count = pieces->len;
    g_ptr_array_add(pieces, NULL);
    const bool is_list = count > MAX_JOINED_BY_PLUS;
    g_autofree char *joined = g_strjoinv(is_list ? ", " : " + ", (char **)pieces->pdata);
    if (is_list) {
        g_string_append_printf(source, "%s''.join([%s])", kind == FS_STR ? "" : "b", joined);
        return FS_BINDS_AS_CALL;
    }
    g_string_append(source, joined);
    const bool ends_in_count = g_ascii_isdigit(source->str[source->len - 1]);
    return count > 1 || ends_in_count ? FS_BINDS_LOOSELY : FS_BINDS_AS_CALL;
}

/* Objects */

static void put_instance(GString *source, const char *name, const fs_object *object,
                         fs_spelling spelling)
{
    static const char *const bases[] = {"float", "int", "bool", "object", "str", "bytes"};
    g_string_append_printf(source, "type('%s', (%s,), {", name,
                           bases[__builtin_ctz(object->base.kind)]);
    for (size_t i = 0; i < object->method_count; i++) {
        const fs_method *method = &object->methods[i];
        g_string_append_printf(source, "%s'__%s__': lambda *_: ", i > 0 ? ", " : "", method->name);
        switch (method->action) {
        case FS_RETURN:
            put_value(source, &method->result, spelling);
            break;
        case FS_RETURN_SUBCLASS:
            put_instance(source, "Sub", &(fs_object){.base = method->result}, spelling);
            break;
        case FS_RAISE:
            g_string_append(source, "(x for x in ()).throw(RuntimeError('on purpose'))");
            break;
        case FS_NOT_IMPLEMENTED:
            g_string_append(source, "NotImplemented");
            break;
        }
    }
    g_string_append(source, "})(");
    if (object->base.kind != FS_NONE) {
        put_value(source, &object->base, spelling);
    }
    g_string_append_c(source, ')');
}

static fs_binding put_value(GString *source, const fs_value *value, fs_spelling spelling)
{
    switch (value->kind) {
    case FS_FLOAT:
        return put_float(source, value->real, spelling);
    case FS_INT:
        return put_int(source, value->integer, spelling);
    case FS_STR:
    case FS_BYTES:
        return put_text(source, value->kind, value->text, spelling);
    case FS_BOOL:
        g_string_append(source, value->integer.count > 0 ? "True" : "False");
        break;
    case FS_NONE:
        g_string_append(source, "None");
        break;
    case FS_BYTEARRAY:
    case FS_MEMORYVIEW:
        g_string_append(source, value->kind == FS_BYTEARRAY ? "bytearray(" : "memoryview(");
        put_text(source, FS_BYTES, value->text, spelling);
        g_string_append_c(source, ')');
        break;
    case FS_COMPLEX:
        put_float(g_string_append(source, "complex("), value->real, spelling);
        put_float(g_string_append(source, ", "), value->imag, spelling);
        g_string_append_c(source, ')');
        break;
    case FS_OBJECT:
        put_instance(source, "C", value->object, spelling);
        break;
    case FS_LIST:
        g_string_append_c(source, '[');
        for (size_t i = 0; i < value->list.count; i++) {
            put_value(g_string_append(source, i > 0 ? ", " : ""), &value->list.items[i], spelling);
        }
        g_string_append_c(source, ']');
        break;
    }
    return FS_BINDS_AS_CALL;
}

void fs_python_operand(GString *source, const fs_value *value, fs_spelling spelling,
                       fs_binding needed)
{
    const size_t start = source->len;
    if (put_value(source, value, spelling) < needed) {
        g_string_insert_c(source, (gssize)start, '(');
        g_string_append_c(source, ')');
    }
}

void fs_python_value(GString *source, const fs_value *value, fs_spelling spelling)
{
    put_value(source, value, spelling);
}
