#include "cases/families/fuzz_seeds.h"

#include <math.h>

#include "cases/families/draw.h"
#include "cases/families/fuzz_source.h"

/* Ordinary operands, whose bytes are all different, so that an engine can tell where each went. */
static void put_seed_operands(GString *seed, const fs_fuzz_source *from, const char *text)
{
    static const double floats[] = {1234.5678901234567, 2.718281828459045, -0.3183098861837907};
    for (const char *at = from->shape; *at != '\0'; at++) {
        const uint64_t bits =
            GUINT64_TO_LE(*at == 'f'   ? fs_bits_of(floats[at - from->shape])
                          : *at == 'i' ? UINT64_C(0x23456789abcdef) << (at - from->shape)
                                       : 3 + (uint64_t)(at - from->shape));
        g_string_append_len(seed, (const char *)&bits, (gssize)fs_size_of_letter(*at));
    }
    for (const char *at = from->shape; *at != '\0'; at++) {
        for (size_t i = 0; *at == 'l' && i < G_N_ELEMENTS(floats); i++) {
            const uint64_t bits = GUINT64_TO_LE(fs_bits_of(floats[i]));
            g_string_append_len(seed, (const char *)&bits, sizeof bits);
        }
        g_string_append(seed, *at == 'n'                       ? "0123456789ab"
                              : *at == 'y' && at > from->shape ? &"ABCDEFGH"[text[1] == 'd'   ? 0
                                                                             : text[1] == 'f' ? 4
                                                                                              : 6]
                              : strchr("sy", *at)              ? text
                                                               : "");
    }
}

GPtrArray *fs_fuzz_seeds(void)
{
    static const char *const texts[][4] = {[FS_NUMERAL] = {"-1234.5678e-9", " infinity"},
                                           [FS_HEX_NUMERAL] = {"-0x1.23abcp+45"},
                                           [FS_JSON_TEXT] = {"[-12.345e+6]"},
                                           [FS_FORMAT_SPEC] = {"*>+012,.3f", ".17g"},
                                           [FS_TEMPLATE] = {"%+012.3e"},
                                           [FS_OPAQUE_TEXT] = {"<d", ">f", "<e"}};
    const GArray *sources = fs_fuzz_sources();
    GPtrArray *seeds = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (guint i = 0; i < sources->len; i++) {
        const fs_fuzz_source *from = &g_array_index(sources, fs_fuzz_source, i);
        const fs_text_role role = fs_source_has_text(from)
                                      ? ((const fs_operation *)from->operations->pdata[0])->text
                                      : FS_TEMPLATE;
        for (int k = 0; texts[role][k] != NULL; k++) {
            const char header[FS_FUZZ_HEADER] = {(char)(from->key >> 8), (char)from->key,
                                                 (char)!from->shape};
            GString *seed = g_string_new_len(header, FS_FUZZ_HEADER);
            if (from->shape != NULL) {
                put_seed_operands(seed, from, texts[role][k]);
            } else {
                g_string_append(seed, "the choices of a family");
            }
            g_ptr_array_add(seeds, g_string_free_to_bytes(seed));
        }
    }
    return seeds;
}

/* Where its text starts, or its other operands of no fixed size. */
static size_t end_of_fixed(const fs_fuzz_source *from)
{
    size_t fixed = FS_FUZZ_HEADER;
    for (const char *at = from->shape; *at != '\0'; at++) {
        fixed += fs_size_of_letter(*at);
    }
    return fixed;
}

/* The text is cut short, or gets zeros after its point. */
static bool set_length(GString *input, size_t start, size_t length)
{
    const char *point = memchr(input->str + start, '.', input->len - start);
    const size_t place = point != NULL ? (size_t)(point + 1 - input->str) : 0;
    while (point != NULL && input->len < start + length) {
        g_string_insert_c(input, (gssize)place, '0');
    }
    return g_string_truncate(input, start + length)->len == start + length;
}

/* The text's first run of digits that is not 0, or its last, becomes the number. */
static bool set_number(GString *input, size_t start, bool is_last, unsigned number)
{
    size_t from = start + strcspn(input->str + start, "123456789");
    for (size_t at = from + 1; is_last && at < input->len; at++) {
        from = g_ascii_isdigit(input->str[at]) && !g_ascii_isdigit(input->str[at - 1]) ? at : from;
    }
    g_autofree char *digits = g_strdup_printf("%u", number);
    const size_t length = strspn(input->str + from, "0123456789");
    g_string_insert(g_string_erase(input, (gssize)from, (gssize)length), (gssize)from, digits);
    return length > 0;
}

bool fs_resize_fuzz_text(GString *input, unsigned step)
{
    const fs_fuzz_source *from = fs_source_of((const uint8_t *)input->str, input->len);
    const size_t start = end_of_fixed(from);
    if (strchr(from->shape, 'l') != NULL) {
        for (size_t size = start + (size_t)8 * step;
             step <= FS_MOST_FUZZ_ITEMS && input->len < size;) {
            g_string_append_c(input, input->str[input->len - 24]);
        }
        return step <= FS_MOST_FUZZ_ITEMS && g_string_truncate(input, start + (size_t)8 * step);
    }
    if (!fs_source_has_text(from) || from->shape[1] == 'y') {
        return false;
    }
    return step % 3 == 0 ? set_length(input, start, step / 3)
                         : set_number(input, start, step % 3 == 2, step / 3);
}

bool fs_set_fuzz_exponents(GString *input, unsigned step)
{
    const fs_fuzz_source *from = fs_source_of((const uint8_t *)input->str, input->len);
    char *next = input->str + FS_FUZZ_HEADER;
    if (strchr(from->shape, 'f') == NULL || strpbrk(from->shape, "inl0") != NULL ||
        strlen(from->shape) > 2) {
        return false;
    }
    for (const char *at = from->shape; *at != '\0'; next += fs_size_of_letter(*at++)) {
        /* An odd factor visits every exponent, in another order for each operand. */
        const unsigned exponent = step * (at == from->shape ? 1237 : 715) % FS_EXPONENTS;
        if (*at == 'f') {
            next[6] = (char)((next[6] & 0xf) | (int)(exponent << 4));
            next[7] = (char)((next[7] & 0x80) | (int)(exponent >> 4));
        }
    }
    return true;
}

void fs_vary_fuzz_input(GString *input, GRand *random)
{
    const fs_fuzz_source *from = fs_source_of((const uint8_t *)input->str, input->len);
    for (size_t i = FS_FUZZ_HEADER; i < input->len; i++) {
        if (i < end_of_fixed(from) || !fs_source_has_text(from)) {
            input->str[i] = (char)g_rand_int(random);
        } else if (g_ascii_isdigit(input->str[i])) {
            input->str[i] = (char)g_rand_int_range(random, '0', '9' + 1);
        }
    }
}

bool fs_set_fuzz_text(GString *input, const char *prefix, const char *word)
{
    const fs_fuzz_source *from = fs_source_of((const uint8_t *)input->str, input->len);
    if (!fs_source_has_text(from) || strchr(from->shape, 'y') != NULL) {
        return false;
    }
    g_string_append(g_string_append(g_string_truncate(input, end_of_fixed(from)), prefix), word);
    return true;
}

/* The bytes of an operand of a fixed size, and its letter. NULL if there is no other operand. */
static char *find_number(const GString *input, unsigned operand, char *letter)
{
    const char *shape = fs_source_of((const uint8_t *)input->str, input->len)->shape;
    if (shape == NULL || strlen(shape) < MAX(2, operand + 1)) {
        return NULL;
    }
    size_t start = FS_FUZZ_HEADER;
    for (size_t i = 0; i < operand; i++) {
        start += fs_size_of_letter(shape[i]);
    }
    *letter = shape[operand];
    const size_t size = fs_size_of_letter(*letter);
    return size > 0 && start + size <= input->len ? input->str + start : NULL;
}

bool fs_vary_one_operand(GString *input, unsigned operand, GRand *random)
{
    char letter = 0;
    char *bytes = find_number(input, operand, &letter);
    /* The low bytes alone leave a float its sign and size, and a small int small. */
    const size_t size = fs_size_of_letter(letter);
    const size_t changed = g_rand_boolean(random) ? size : size * 3 / 4;
    for (size_t i = 0; bytes != NULL && i < changed; i++) {
        bytes[i] = (char)g_rand_int(random);
    }
    return bytes != NULL;
}

bool fs_nudge_operand(GString *input, unsigned operand, int by)
{
    char letter = 0;
    char *bytes = find_number(input, operand, &letter);
    if (bytes == NULL) {
        return false;
    }
    uint64_t bits = 0;
    memcpy(&bits, bytes, fs_size_of_letter(letter));
    bytes[0] = (char)(bytes[0] + by);
    return letter == 'f' ? isnormal(fs_double_of(GUINT64_FROM_LE(bits))) : bits != 0;
}

static const fs_family *draw_family(GRand *random)
{
    unsigned total = 0;
    for (size_t i = 0; i < fs_family_count(); i++) {
        total += fs_family_at(i)->weight;
    }
    size_t index = 0;
    unsigned left = (unsigned)g_rand_int_range(random, 0, (gint32)total);
    while (left >= fs_family_at(index)->weight) {
        left -= fs_family_at(index++)->weight;
    }
    return fs_family_at(index);
}

void fs_draw_fuzz_input(GString *input, GRand *random)
{
    enum { CHOICES = 96 };
    const fs_family *family = draw_family(random);
    const GArray *sources = fs_fuzz_sources();
    g_string_truncate(input, 0);
    for (guint i = 0; i < sources->len && input->len == 0; i++) {
        const fs_fuzz_source *from = &g_array_index(sources, fs_fuzz_source, i);
        if (from->shape == NULL && g_str_has_prefix(family->group.name, from->area)) {
            const char header[] = {(char)(from->key >> 8), (char)from->key, (char)family->id};
            g_string_append_len(input, header, FS_FUZZ_HEADER);
        }
    }
    for (int i = 0; i < CHOICES; i++) {
        g_string_append_c(input, (char)g_rand_int(random));
    }
}
