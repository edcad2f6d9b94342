#include "cases/families/fuzz_input.h"

#include "base/text_hash.h"
#include "cases/families/draw.h"

enum { HEADER = 3, FROM_A_FAMILY = 24, MOST_ITEMS = 60 };

/* A raw source asks every operation of its area that takes operands of its shape. In a shape, f is
 * a float, i an int of 64 bits, j one of 32, n an int of any size, s a str, y bytes, 0 None, b a
 * bool and l a list of floats. */
typedef struct source {
    uint16_t key;
    const char *area;
    const char *shape; /* NULL for the area's families */
    GPtrArray *operations;
    fs_group group;
} source;

static fs_kind kind_of(char letter)
{
    static const fs_kind kinds[] = {FS_FLOAT, FS_INT,  FS_INT,  FS_INT, FS_STR,
                                    FS_BYTES, FS_LIST, FS_NONE, FS_BOOL};
    static const char letters[] = "fijnsyl0b";
    return kinds[strchr(letters, letter) - letters];
}

/* 0 for an operand that takes what is left. */
static size_t size_of(char letter)
{
    return letter == 'b' ? 1 : letter == 'j' ? 4 : letter == 'f' || letter == 'i' ? 8 : 0;
}

static bool takes(const fs_operation *operation, const char *shape)
{
    fs_request request = {operation, .count = strlen(shape)};
    for (size_t i = 0; i < request.count; i++) {
        request.operands[i].kind = kind_of(shape[i]);
    }
    /* A text where a number belongs is only a TypeError, which the vectors and families have. */
    for (size_t i = 0; request.count > 1 && i < request.count; i++) {
        if (strchr("sy", shape[i]) != NULL && (operation->kinds[i] & FS_FLOAT)) {
            return false;
        }
    }
    return fs_check_operands(&request) == NULL;
}

static void add_source(GArray *sources, const char *area, const char *shape)
{
    char *name = g_strconcat(area, shape != NULL ? "/raw-" : "", shape, NULL);
    source added = {(uint16_t)fs_mix(fs_hash_text(FS_TEXT_HASH_START, name)), area, shape,
                    g_ptr_array_new(),
                    (fs_group){name, "Operands that a fuzzing engine chose.", "", 1}};
    bool has_family = false;
    for (size_t i = 0; shape == NULL && i < fs_family_count(); i++) {
        const fs_family *family = fs_family_at(i);
        has_family |= family->id == 0 && g_str_has_prefix(family->group.name, area) &&
                      family->group.name[strlen(area)] == '/';
    }
    for (size_t i = 0; shape != NULL && i < fs_operation_count; i++) {
        if (strcmp(fs_operations[i].area, area) == 0 && takes(&fs_operations[i], shape)) {
            g_ptr_array_add(added.operations, (void *)&fs_operations[i]);
        }
    }
    if (has_family || added.operations->len > 0) {
        g_array_append_val(sources, added);
    } else {
        g_ptr_array_unref(added.operations);
        g_free(name);
    }
}

static int by_key(const void *left, const void *right)
{
    return ((const source *)left)->key - ((const source *)right)->key;
}

static void *list_sources(G_GNUC_UNUSED void *unused)
{
    static const char *const shapes[] = {NULL,  "f",   "i",   "n",  "s",  "y",  "l",  "ff",
                                         "fi",  "fj",  "if",  "fn", "nf", "ii", "nn", "fs",
                                         "sf",  "is",  "si",  "sy", "fl", "lf", "ll", "fff",
                                         "ffj", "fjj", "ff0", "yb", ""};
    GArray *sources = g_array_new(FALSE, FALSE, sizeof(source));
    for (const char *const *area = fs_areas; *area != NULL; area++) {
        for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
            add_source(sources, *area, shapes[i]);
        }
    }
    g_array_sort(sources, by_key);
    for (source *next = &g_array_index(sources, source, 1);
         next < &g_array_index(sources, source, sources->len); next++) {
        next->key = (uint16_t)MAX(next->key, next[-1].key + 1); /* Two names may have one hash. */
    }
    return sources;
}

static const GArray *the_sources(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, list_sources, NULL);
}

/* The first whose key is not below the input's. */
static const source *source_of(const uint8_t *bytes, size_t size)
{
    const GArray *sources = the_sources();
    const unsigned key = size >= 2 ? bytes[0] * 256U + bytes[1] : 0;
    guint index = 0;
    while (index < sources->len && g_array_index(sources, source, index).key < key) {
        index++;
    }
    return &g_array_index(sources, source, index % sources->len);
}

bool fs_fuzz_input_is_raw(const uint8_t *bytes, size_t size)
{
    return source_of(bytes, size)->shape != NULL;
}

static bool has_text(const source *from)
{
    return from->shape != NULL && strpbrk(from->shape, "sy") != NULL;
}

unsigned fs_fuzz_input_source(const uint8_t *bytes, size_t size)
{
    const source *from = source_of(bytes, size);
    const bool is_plain = size >= HEADER && (bytes[2] == 0 || bytes[2] > fs_route_count);
    return from->shape != NULL && is_plain
               ? 1 + (unsigned)(from - &g_array_index(the_sources(), source, 0)) %
                         (FS_MAX_SOURCES - 1)
               : 0;
}

/* Where its text starts, or its other operands of no fixed size. */
static size_t end_of_fixed(const source *from)
{
    size_t fixed = HEADER;
    for (const char *at = from->shape; *at != '\0'; at++) {
        fixed += size_of(*at);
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
    const source *from = source_of((const uint8_t *)input->str, input->len);
    const size_t start = end_of_fixed(from);
    if (strchr(from->shape, 'l') != NULL) {
        for (size_t size = start + (size_t)8 * step; step <= MOST_ITEMS && input->len < size;) {
            g_string_append_c(input, input->str[input->len - 24]);
        }
        return step <= MOST_ITEMS && g_string_truncate(input, start + (size_t)8 * step);
    }
    if (!has_text(from) || from->shape[1] == 'y') {
        return false;
    }
    return step % 3 == 0 ? set_length(input, start, step / 3)
                         : set_number(input, start, step % 3 == 2, step / 3);
}

bool fs_set_fuzz_exponents(GString *input, unsigned step)
{
    const source *from = source_of((const uint8_t *)input->str, input->len);
    char *next = input->str + HEADER;
    if (strchr(from->shape, 'f') == NULL || strpbrk(from->shape, "inl0") != NULL ||
        strlen(from->shape) > 2) {
        return false;
    }
    for (const char *at = from->shape; *at != '\0'; next += size_of(*at++)) {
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
    const source *from = source_of((const uint8_t *)input->str, input->len);
    for (size_t i = HEADER; i < input->len; i++) {
        if (i < end_of_fixed(from) || !has_text(from)) {
            input->str[i] = (char)g_rand_int(random);
        } else if (g_ascii_isdigit(input->str[i])) {
            input->str[i] = (char)g_rand_int_range(random, '0', '9' + 1);
        }
    }
}

struct fs_input_reader {
    fs_generator *generator;
    fs_arena *arena;
    GString *line;
    fs_line_taker *take;
    void *context;
};

fs_input_reader *fs_input_reader_new(void)
{
    fs_input_reader *reader = g_new(fs_input_reader, 1);
    *reader = (fs_input_reader){fs_generator_new(), fs_arena_new(), .line = g_string_new(NULL)};
    return reader;
}

void fs_input_reader_free(fs_input_reader *reader)
{
    fs_generator_free(reader->generator);
    fs_arena_free(reader->arena);
    g_string_free(reader->line, TRUE);
    g_free(reader);
}

/* A byte that is no part of UTF-8 stands for the character with its number. */
static fs_text read_str(fs_arena *arena, const char *bytes, size_t size)
{
    char *text = fs_arena_take(arena, 2 * size + 1);
    size_t length = 0;
    for (size_t at = 0; at < size;) {
        const gunichar code = g_utf8_get_char_validated(bytes + at, (gssize)(size - at));
        const bool is_valid = code > 0 && g_unichar_validate(code);
        const int written = g_unichar_to_utf8(is_valid ? code : (guchar)bytes[at], text + length);
        length += (size_t)written;
        at += is_valid ? (size_t)written : 1;
    }
    text[length] = '\0';
    return (fs_text){text, length};
}

static pf_int read_int(fs_input_reader *reader, bool is_word, size_t size)
{
    fs_generator *g = reader->generator;
    uint64_t *limbs = fs_arena_take(reader->arena, size + sizeof *limbs);
    pf_int n = {.limbs = limbs, .negative = !is_word && size > 0 && (fs_draw_bits(g, 8) & 1)};
    for (size_t left = is_word ? size : size - (size > 0); left > 0; left -= MIN(left, 8)) {
        limbs[n.count++] = fs_draw_bits(g, 8 * (int)MIN(left, 8));
    }
    if (is_word && limbs[0] >> (8 * size - 1) != 0) {
        limbs[0] = (0 - limbs[0]) & (UINT64_MAX >> (64 - 8 * size));
        n.negative = true;
    }
    while (n.count > 0 && limbs[n.count - 1] == 0) {
        n.count--;
    }
    n.negative &= n.count > 0;
    return n;
}

/* One of no fixed size takes `size` bytes. */
static fs_value read_operand(fs_input_reader *reader, char letter, size_t size)
{
    fs_generator *g = reader->generator;
    fs_value value = {.kind = kind_of(letter)};
    if (letter == 'f') {
        value.real = fs_double_of(fs_draw_bits(g, 64));
    } else if (letter == 'b') {
        static const uint64_t one = 1;
        value.integer = (pf_int){&one, fs_draw_bits(g, 8) & 1, false};
    } else if (value.kind == FS_INT) {
        value.integer = read_int(reader, letter != 'n', size);
    } else if (letter == 'l') {
        fs_value *items = fs_arena_take(reader->arena, MOST_ITEMS * sizeof *items);
        for (value.list.items = items; value.list.count < MIN(size / 8, MOST_ITEMS);) {
            items[value.list.count++] = read_operand(reader, 'f', 8);
        }
    } else if (letter != '0') {
        const char *bytes = (const char *)g->bytes;
        value.text = letter == 's' ? read_str(reader->arena, bytes, size) : (fs_text){bytes, size};
        g->bytes += size;
        g->left -= size;
    }
    return value;
}

/* Operands of a fixed size come first. Two others share what is left, except that the struct code
 * before bytes takes two. */
static void read_operands(fs_input_reader *reader, const char *shape, fs_request *request)
{
    size_t others = 0;
    for (size_t i = 0; i < request->count; i++) {
        if (size_of(shape[i]) > 0) {
            request->operands[i] = read_operand(reader, shape[i], size_of(shape[i]));
        } else {
            others++;
        }
    }
    for (size_t i = 0; i < request->count; i++) {
        const size_t left = reader->generator->left;
        if (size_of(shape[i]) == 0) {
            request->operands[i] =
                read_operand(reader, shape[i], shape[i + 1] == 'y' ? MIN(left, 2) : left / others);
            others--;
        }
    }
}

/* A route's source has no module but math, and warms up on operands that some of math's functions
 * refuse. */
static bool suits_route(const fs_request *request)
{
    const char *expression = request->operation->expressions[request->count];
    const bool is_core =
        !(request->operation->flags & FS_ANNOUNCED) && strstr(expression, "struct.") == NULL;
    return request->route != NULL && (is_core || request->route->is_c_api) &&
           fs_check_operands(request) == NULL;
}

static void read_raw(fs_input_reader *reader, const source *from, unsigned choice)
{
    fs_request request = {.count = strlen(from->shape)};
    const fs_route *route = choice > 0 && choice <= fs_route_count ? &fs_routes[choice - 1] : NULL;
    read_operands(reader, from->shape, &request);
    if (route != NULL && fs_route_repeats_operand(route) && strcmp(from->shape, "ff") == 0) {
        request.operands[1] = request.operands[0];
    }
    for (guint i = 0; i < from->operations->len; i++) {
        request.operation = from->operations->pdata[i];
        request.route = route;
        request.route = suits_route(&request) ? request.route : NULL;
        fs_put_request(g_string_truncate(reader->line, 0), &request);
        reader->take(reader->line->str, &from->group, reader->context);
    }
}

static void take_drawn(const char *request, const fs_family *family, void *context)
{
    fs_input_reader *reader = context;
    reader->take(request, &family->group, reader->context);
}

void fs_read_fuzz_input(fs_input_reader *reader, const uint8_t *bytes, size_t size,
                        fs_line_taker *take, void *context)
{
    const source *from = source_of(bytes, size);
    reader->take = take;
    reader->context = context;
    fs_arena_reset(reader->arena);
    if (size < HEADER) {
        return;
    }
    if (from->shape == NULL) {
        fs_decode_some(reader->generator, from->area, bytes + 2, size - 2, FROM_A_FAMILY,
                       take_drawn, reader);
        return;
    }
    reader->generator->seeded = false;
    reader->generator->bytes = bytes + HEADER;
    reader->generator->left = size - HEADER;
    read_raw(reader, from, bytes[2]);
}

/* Ordinary operands, whose bytes are all different, so that an engine can tell where each went. */
static void put_seed_operands(GString *seed, const source *from, const char *text)
{
    static const double floats[] = {1234.5678901234567, 2.718281828459045, -0.3183098861837907};
    for (const char *at = from->shape; *at != '\0'; at++) {
        const uint64_t bits =
            GUINT64_TO_LE(*at == 'f'   ? fs_bits_of(floats[at - from->shape])
                          : *at == 'i' ? UINT64_C(0x23456789abcdef) << (at - from->shape)
                                       : 3 + (uint64_t)(at - from->shape));
        g_string_append_len(seed, (const char *)&bits, (gssize)size_of(*at));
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
    const GArray *sources = the_sources();
    GPtrArray *seeds = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (guint i = 0; i < sources->len; i++) {
        const source *from = &g_array_index(sources, source, i);
        const fs_text_role role =
            has_text(from) ? ((const fs_operation *)from->operations->pdata[0])->text : FS_TEMPLATE;
        for (int k = 0; texts[role][k] != NULL; k++) {
            const char header[HEADER] = {(char)(from->key >> 8), (char)from->key,
                                         (char)!from->shape};
            GString *seed = g_string_new_len(header, HEADER);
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
