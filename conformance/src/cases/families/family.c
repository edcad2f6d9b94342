#include "cases/families/draw.h"

enum { MAX_AREAS = 32, MAX_OPERATIONS = 8 };

typedef struct catalogue {
    const fs_family *by_id[MAX_AREAS][FS_FAMILY_IDS];
    const fs_family *in_order[MAX_AREAS * FS_FAMILY_IDS];
    size_t count;
} catalogue;

/* Of an area's name, or of a family's. */
static size_t area_index(const char *name)
{
    const size_t length = strcspn(name, "/");
    size_t area = 0;
    while (strncmp(fs_areas[area], name, length) != 0 || fs_areas[area][length] != '\0') {
        area++;
        g_assert(fs_areas[area] != NULL);
    }
    return area;
}

static gpointer fill_catalogue(gpointer empty)
{
    static const fs_family *const tables[] = {
        fs_decimal_families,    fs_grammar_families,     fs_unicode_families,
        fs_int_families,        fs_order_families,       fs_hash_families,
        fs_operator_families,   fs_division_families,    fs_power_families,
        fs_rounding_families,   fs_shortest_families,    fs_precision_families,
        fs_layout_families,     fs_template_families,    fs_hex_families,
        fs_pack_families,       fs_object_families,      fs_special_value_families,
        fs_math_families,       fs_libm_families,        fs_sums_families,
        fs_containers_families, fs_numbers_families,     fs_json_families,
        fs_boundary_families,   fs_position_families,    fs_threshold_families,
        fs_expression_families, fs_coincidence_families, fs_c_api_families,
        fs_interface_families};
    catalogue *all = empty;
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        for (const fs_family *family = tables[i]; family->draw != NULL; family++) {
            const fs_family **slot = &all->by_id[area_index(family->group.name)][family->id];
            g_assert(*slot == NULL);
            *slot = family;
        }
    }
    for (size_t area = 0; area < MAX_AREAS; area++) {
        for (size_t id = 0; id < FS_FAMILY_IDS; id++) {
            if (all->by_id[area][id] != NULL) {
                all->in_order[all->count++] = all->by_id[area][id];
            }
        }
    }
    return all;
}

static const catalogue *the_catalogue(void)
{
    static GOnce once = G_ONCE_INIT;
    static catalogue all;
    return g_once(&once, fill_catalogue, &all);
}

size_t fs_family_count(void)
{
    return the_catalogue()->count;
}

const fs_family *fs_family_at(size_t index)
{
    return the_catalogue()->in_order[index];
}

const fs_family *fs_family_find(const char *name)
{
    for (size_t i = 0; i < fs_family_count(); i++) {
        if (strcmp(fs_family_at(i)->group.name, name) == 0) {
            return fs_family_at(i);
        }
    }
    return NULL;
}

const fs_group *fs_family_group(const fs_family *family)
{
    return &family->group;
}

unsigned fs_family_id(const fs_family *family)
{
    return family->id;
}

unsigned fs_family_weight(const fs_family *family)
{
    return family->weight;
}

fs_generator *fs_generator_new(void)
{
    fs_generator *g = g_new0(fs_generator, 1);
    g->operands = g_string_new(NULL);
    g->text = g_string_new(NULL);
    g->digits = g_string_new(NULL);
    g->request = g_string_new(NULL);
    mpz_inits(g->n, g->m, g->scratch, NULL);
    return g;
}

void fs_generator_free(fs_generator *generator)
{
    g_string_free(generator->operands, TRUE);
    g_string_free(generator->text, TRUE);
    g_string_free(generator->digits, TRUE);
    g_string_free(generator->request, TRUE);
    mpz_clears(generator->n, generator->m, generator->scratch, NULL);
    g_free(generator);
}

/* Fills `names` with where each suitable operation's name starts, and returns how many. */
static int draw_operands(fs_generator *g, const fs_family *family,
                         const char *names[MAX_OPERATIONS])
{
    g_string_truncate(g->operands, 0);
    g_string_truncate(g->text, 0);
    names[0] = family->draw(g);
    int count = 1;
    for (const char *at = names[0]; *at != '\0'; at++) {
        if (*at == ' ') {
            g_assert(count < MAX_OPERATIONS);
            names[count++] = at + 1;
        }
    }
    return count;
}

static const char *request_for(fs_generator *g, const char *name)
{
    g_string_truncate(g->request, 0);
    g_string_append_len(g->request, name, (gssize)strcspn(name, " "));
    if (g->operands->len > 0) {
        fs_put_word(g->request, g->operands->str);
    }
    return g->request->str;
}

/* Keeps the sequences of families apart. Those of edition 1 are fixed, and their nine areas differ
 * in two letters. Any later family has a tag from its whole name, above all of those. */
static uint64_t tag_of(const fs_family *family)
{
    const char *name = family->group.name;
    if (family->group.edition == 1) {
        return (uint64_t)name[0] << 24 | (uint64_t)name[2] << 16 | family->id;
    }
    uint64_t tag = 0;
    for (; *name != '\0'; name++) {
        tag = tag * 131 + (unsigned char)*name;
    }
    return tag | UINT64_C(1) << 63;
}

const char *fs_generate(fs_generator *generator, const fs_family *family, uint64_t seed,
                        uint64_t index)
{
    generator->seeded = true;
    generator->left = 0;
    generator->state = fs_mix(fs_mix(fs_mix(seed) + tag_of(family)) + index);

    const char *names[MAX_OPERATIONS];
    const int count = draw_operands(generator, family, names);
    return request_for(generator, names[fs_below(generator, count)]);
}

void fs_family_request(const fs_family *family, uint64_t seed, uint64_t index, GString *request)
{
    g_autoptr(fs_generator) generator = fs_generator_new();
    g_string_append(request, fs_generate(generator, family, seed, index));
}

/* The corpus depends on these limits, and on how variants are made. */
enum { VARIANTS_OF_A_BYTE = 64, DECODED_BYTES = 12 << 10, SEEN_SLOTS = 512 };

typedef struct decoding {
    const fs_family *family;
    fs_request_function *each;
    void *context;
    int limit;
    int requests;
    size_t request_bytes;
    guint seen[SEEN_SLOTS]; /* hashes of recent draws */
} decoding;

/* Passes on the requests of one draw, unless it repeats an earlier one. */
static void decode_draw(fs_generator *g, decoding *d, const uint8_t *choices, size_t size)
{
    g->bytes = choices;
    g->left = size;
    const char *names[MAX_OPERATIONS];
    const int count = draw_operands(g, d->family, names);
    const guint hash = g_str_hash(g->operands->str) ^ (g_str_hash(names[0]) >> 1);
    d->request_bytes += g->operands->len * (size_t)count;
    if (d->requests > 0 && d->seen[hash % SEEN_SLOTS] == hash) {
        return;
    }
    d->seen[hash % SEEN_SLOTS] = hash;
    for (int i = 0; i < count; i++, d->requests++) {
        d->each(request_for(g, names[i]), d->family, d->context);
    }
}

/* A round trip to an oracle costs as much as dozens of cases, so each input brings its variants:
 * the same choices with one byte changed. The change does not depend on the other choices, so a
 * fuzzer that keeps an input for what a variant reached can build on that variant. */
static void decode_variants(fs_generator *g, decoding *d, const uint8_t *choices, size_t size)
{
    const size_t used = size - g->left;
    uint64_t salt = 0;
    for (size_t i = used; i < size; i++) {
        salt = fs_mix(salt + choices[i] + 1);
    }
    g_autofree uint8_t *variant = g_memdup2(choices, size);
    for (size_t i = 0; i < used * VARIANTS_OF_A_BYTE && d->request_bytes < DECODED_BYTES &&
                       d->requests + MAX_OPERATIONS <= d->limit;
         i++) {
        const size_t at = (size_t)((i + (salt >> 32)) % used);
        variant[at] += (uint8_t)(1 + fs_mix(salt + ((uint64_t)(i / used) << 32) + at) % 255);
        decode_draw(g, d, variant, size);
        variant[at] = choices[at];
    }
}

bool fs_decode_some(fs_generator *generator, const char *area, const uint8_t *bytes, size_t size,
                    int limit, fs_request_function *each, void *context)
{
    generator->seeded = false;
    generator->bytes = bytes;
    generator->left = size;
    const fs_family *const *families = the_catalogue()->by_id[area_index(area)];
    const fs_family *named = families[fs_below(generator, FS_FAMILY_IDS)];
    decoding d = {.family = named != NULL ? named : families[0],
                  .each = each,
                  .context = context,
                  .limit = limit};
    g_assert(d.family != NULL);
    const uint8_t *choices = generator->bytes;
    const size_t count = generator->left;
    decode_draw(generator, &d, choices, count);
    decode_variants(generator, &d, choices, count);
    return named != NULL;
}
