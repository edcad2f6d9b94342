#include "cases/families/fuzz_input.h"

#include "base/text_hash.h"
#include "cases/families/draw.h"

enum { HEADER = 3, FROM_A_FAMILY = 24, MOST_ITEMS = 16 };

/* A raw source asks every operation of its area that takes operands of its shape. In a shape, f is
 * a float, i an int of 64 bits, n an int of any size, s a str, y bytes, 0 None and l a list of
 * floats. */
typedef struct source {
    uint16_t key;
    const char *area;
    const char *shape; /* NULL for the area's families */
    GPtrArray *operations;
    fs_group group;
} source;

static fs_kind kind_of(char letter)
{
    static const fs_kind kinds[] = {FS_FLOAT, FS_INT, FS_INT, FS_STR, FS_BYTES, FS_LIST, FS_NONE};
    static const char letters[] = "finsyl0";
    return kinds[strchr(letters, letter) - letters];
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
    source added = {(uint16_t)(fs_hash_text(FS_TEXT_HASH_START, name) >> 24), area, shape,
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
    static const char *const shapes[] = {NULL, "f",  "i",  "n",  "s",   "y",   "l",   "ff",  "fi",
                                         "if", "fn", "nf", "ii", "nn",  "fs",  "sf",  "is",  "si",
                                         "sy", "fl", "lf", "ll", "fff", "ffi", "fii", "ff0", ""};
    GArray *sources = g_array_new(FALSE, FALSE, sizeof(source));
    for (const char *const *area = fs_areas; *area != NULL; area++) {
        for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
            add_source(sources, *area, shapes[i]);
        }
    }
    g_array_sort(sources, by_key);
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
    for (size_t left = is_word ? 8 : size - (size > 0); left > 0; left -= MIN(left, 8)) {
        limbs[n.count++] = fs_draw_bits(g, 8 * (int)MIN(left, 8));
    }
    if (is_word && (int64_t)limbs[0] < 0) {
        limbs[0] = 0 - limbs[0];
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
    } else if (value.kind == FS_INT) {
        value.integer = read_int(reader, letter == 'i', letter == 'i' ? 8 : size);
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
        if (strchr("fi", shape[i]) != NULL) {
            request->operands[i] = read_operand(reader, shape[i], 8);
        } else {
            others++;
        }
    }
    for (size_t i = 0; i < request->count; i++) {
        const size_t left = reader->generator->left;
        if (strchr("fi", shape[i]) == NULL) {
            request->operands[i] =
                read_operand(reader, shape[i], shape[i + 1] == 'y' ? MIN(left, 2) : left / others);
            others--;
        }
    }
}

static void read_raw(fs_input_reader *reader, const source *from, unsigned choice)
{
    fs_request request = {.count = strlen(from->shape)};
    read_operands(reader, from->shape, &request);
    const fs_route *routes[] = {
        NULL, choice > 0 && choice <= fs_route_count ? &fs_routes[choice - 1] : NULL};
    for (guint i = 0; i < from->operations->len; i++) {
        request.operation = from->operations->pdata[i];
        request.route = routes[1];
        request.route = fs_check_operands(&request) == NULL ? routes[1] : routes[0];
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
        const uint64_t bits = GUINT64_TO_LE(*at == 'f' ? fs_bits_of(floats[at - from->shape])
                                                       : 3 + (uint64_t)(at - from->shape));
        g_string_append_len(seed, (const char *)&bits, strchr("fi", *at) != NULL ? 8 : 0);
    }
    for (const char *at = from->shape; *at != '\0'; at++) {
        for (size_t i = 0; *at == 'l' && i < G_N_ELEMENTS(floats); i++) {
            const uint64_t bits = GUINT64_TO_LE(fs_bits_of(floats[i]));
            g_string_append_len(seed, (const char *)&bits, sizeof bits);
        }
        g_string_append(seed, *at == 'n'                       ? "0123456789ab"
                              : *at == 'y' && at > from->shape ? "ABCDEFGH"
                              : strchr("sy", *at)              ? text
                                                               : "");
    }
}

GPtrArray *fs_fuzz_seeds(void)
{
    static const char *const texts[][3] = {[FS_NUMERAL] = {"-1234.5678e-9", " infinity"},
                                           [FS_HEX_NUMERAL] = {"-0x1.23abcp+45"},
                                           [FS_JSON_TEXT] = {"[-12.345e+6]"},
                                           [FS_FORMAT_SPEC] = {"*>+012,.3f", ".17g"},
                                           [FS_TEMPLATE] = {"%+012.3e"},
                                           [FS_OPAQUE_TEXT] = {"<d", ">f"}};
    const GArray *sources = the_sources();
    GPtrArray *seeds = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (guint i = 0; i < sources->len; i++) {
        const source *from = &g_array_index(sources, source, i);
        const bool has_text = from->shape != NULL && strpbrk(from->shape, "sy") != NULL;
        const fs_text_role role =
            has_text ? ((const fs_operation *)from->operations->pdata[0])->text : FS_TEMPLATE;
        for (const char *const *text = texts[role]; *text != NULL; text++) {
            const char header[HEADER] = {(char)(from->key >> 8), (char)from->key,
                                         (char)!from->shape};
            GString *seed = g_string_new_len(header, HEADER);
            if (from->shape != NULL) {
                put_seed_operands(seed, from, *text);
            } else {
                g_string_append(seed, "the choices of a family");
            }
            g_ptr_array_add(seeds, g_string_free_to_bytes(seed));
        }
    }
    return seeds;
}
