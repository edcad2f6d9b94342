#include "cases/families/fuzz_source.h"

#include "base/text_hash.h"
#include "cases/families/draw.h"

fs_kind fs_kind_of_letter(char letter)
{
    static const fs_kind kinds[] = {FS_FLOAT, FS_INT,  FS_INT,  FS_INT, FS_STR,
                                    FS_BYTES, FS_LIST, FS_NONE, FS_BOOL};
    static const char letters[] = "fijnsyl0b";
    return kinds[strchr(letters, letter) - letters];
}

size_t fs_size_of_letter(char letter)
{
    return letter == 'b' ? 1 : letter == 'j' ? 4 : letter == 'f' || letter == 'i' ? 8 : 0;
}

static bool takes(const fs_operation *operation, const char *shape)
{
    fs_request request = {operation, .count = strlen(shape)};
    for (size_t i = 0; i < request.count; i++) {
        request.operands[i].kind = fs_kind_of_letter(shape[i]);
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
    fs_fuzz_source added = {(uint16_t)fs_mix(fs_hash_text(FS_TEXT_HASH_START, name)), area, shape,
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
    return ((const fs_fuzz_source *)left)->key - ((const fs_fuzz_source *)right)->key;
}

static void *list_sources(G_GNUC_UNUSED void *unused)
{
    static const char *const shapes[] = {NULL,  "f",   "i",   "n",  "s",  "y",  "l",  "ff",
                                         "fi",  "fj",  "if",  "fn", "nf", "ii", "nn", "fs",
                                         "sf",  "is",  "si",  "sy", "fl", "lf", "ll", "fff",
                                         "ffj", "fjj", "ff0", "yb", ""};
    GArray *sources = g_array_new(FALSE, FALSE, sizeof(fs_fuzz_source));
    for (const char *const *area = fs_areas; *area != NULL; area++) {
        for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
            add_source(sources, *area, shapes[i]);
        }
    }
    g_array_sort(sources, by_key);
    for (fs_fuzz_source *next = &g_array_index(sources, fs_fuzz_source, 1);
         next < &g_array_index(sources, fs_fuzz_source, sources->len); next++) {
        next->key = (uint16_t)MAX(next->key, next[-1].key + 1); /* Two names may have one hash. */
    }
    return sources;
}

const GArray *fs_fuzz_sources(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, list_sources, NULL);
}

const fs_fuzz_source *fs_source_of(const uint8_t *bytes, size_t size)
{
    const GArray *sources = fs_fuzz_sources();
    const unsigned key = size >= 2 ? bytes[0] * 256U + bytes[1] : 0;
    guint index = 0;
    while (index < sources->len && g_array_index(sources, fs_fuzz_source, index).key < key) {
        index++;
    }
    return &g_array_index(sources, fs_fuzz_source, index < sources->len ? index : 0);
}

bool fs_fuzz_input_is_raw(const uint8_t *bytes, size_t size)
{
    return fs_source_of(bytes, size)->shape != NULL;
}

bool fs_source_has_text(const fs_fuzz_source *from)
{
    return from->shape != NULL && strpbrk(from->shape, "sy") != NULL;
}

unsigned fs_fuzz_input_source(const uint8_t *bytes, size_t size)
{
    const fs_fuzz_source *from = fs_source_of(bytes, size);
    const bool is_plain = size >= FS_FUZZ_HEADER && (bytes[2] == 0 || bytes[2] > fs_route_count);
    return from->shape != NULL && is_plain
               ? 1 + (unsigned)(from - &g_array_index(fs_fuzz_sources(), fs_fuzz_source, 0)) %
                         (FS_MAX_SOURCES - 1)
               : 0;
}
