#include "cases/families/draw.h"
#include "cases/families/fuzz_source.h"

enum { FROM_A_FAMILY = 24 };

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
    fs_value value = {.kind = fs_kind_of_letter(letter)};
    if (letter == 'f') {
        value.real = fs_double_of(fs_draw_bits(g, 64));
    } else if (letter == 'b') {
        static const uint64_t one = 1;
        value.integer = (pf_int){&one, fs_draw_bits(g, 8) & 1, false};
    } else if (value.kind == FS_INT) {
        value.integer = read_int(reader, letter != 'n', size);
    } else if (letter == 'l') {
        fs_value *items = fs_arena_take(reader->arena, FS_MOST_FUZZ_ITEMS * sizeof *items);
        for (value.list.items = items; value.list.count < MIN(size / 8, FS_MOST_FUZZ_ITEMS);) {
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
        if (fs_size_of_letter(shape[i]) > 0) {
            request->operands[i] = read_operand(reader, shape[i], fs_size_of_letter(shape[i]));
        } else {
            others++;
        }
    }
    for (size_t i = 0; i < request->count; i++) {
        const size_t left = reader->generator->left;
        if (fs_size_of_letter(shape[i]) == 0) {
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

static void read_raw(fs_input_reader *reader, const fs_fuzz_source *from, unsigned choice)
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
    const fs_fuzz_source *from = fs_source_of(bytes, size);
    reader->take = take;
    reader->context = context;
    fs_arena_reset(reader->arena);
    if (size < FS_FUZZ_HEADER) {
        return;
    }
    if (from->shape == NULL) {
        fs_decode_some(reader->generator, from->area, bytes + 2, size - 2, FROM_A_FAMILY,
                       take_drawn, reader);
        return;
    }
    reader->generator->seeded = false;
    reader->generator->bytes = bytes + FS_FUZZ_HEADER;
    reader->generator->left = size - FS_FUZZ_HEADER;
    read_raw(reader, from, bytes[2]);
}
