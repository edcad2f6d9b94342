#include "export/corpus.h"

#include <errno.h>

#include "base/files.h"
#include "base/shipped.h"
#include "os/file.h"

/* An engine runs every seed before it starts, and does best with short ones. */
enum { FROM_A_GROUP = 64, LONGEST = 1024 };

static const struct {
    const char *directory;
    const char *dictionary;
} harnesses[] = {[FS_NUMERAL] = {"float", "construct"},
                 [FS_HEX_NUMERAL] = {"fromhex", "hex"},
                 [FS_FORMAT_SPEC] = {"format", "text"}};

static bool prepare(const char *output, size_t role, GError **error)
{
    g_autofree char *directory = g_build_filename(output, harnesses[role].directory, NULL);
    g_autofree char *path = g_strconcat(directory, ".dict", NULL);
    g_autofree char *name =
        g_strdup_printf("corpus/dictionaries/%s.dict", harnesses[role].dictionary);
    g_autofree char *words = fs_shipped_read(name, NULL, error);
    /* Its boundary doubles are of no use to a harness that takes text. */
    const char *end = words != NULL ? strstr(words, "# Doubles") : NULL;
    return end != NULL &&
           (fs_make_directories(directory) ||
            fs_fail(error, "cannot make %s: %s", directory, g_strerror(errno))) &&
           fs_write_file(path, words, (size_t)(end - words), error);
}

/* NULL if the case has no text for a harness. */
static const fs_text *text_of(const fs_case *one)
{
    const size_t role = one->operation->text;
    if (one->route != NULL || role >= G_N_ELEMENTS(harnesses) ||
        harnesses[role].directory == NULL ||
        (role == FS_NUMERAL && !(one->operation->kinds[0] & FS_STR))) {
        return NULL;
    }
    const fs_request *request = fs_case_request(one);
    const fs_value *last = &request->operands[MAX(request->count, 1) - 1];
    return request->count == 1U + (role == FS_FORMAT_SPEC) && last->kind == FS_STR &&
                   last->text.length <= LONGEST
               ? &last->text
               : NULL;
}

/* There are thousands, and each can be made again, so none waits for the disk. */
static bool write_seed(const char *path, const fs_text *text, GError **error)
{
    g_autoptr(FILE) file = fs_open_file(path, "wb");
    return (file != NULL && fwrite(text->bytes, 1, text->length, file) == text->length &&
            fflush(file) == 0) ||
           fs_fail(error, "cannot write %s: %s", path, g_strerror(errno));
}

static bool write_texts(const char *output, const GPtrArray *cases, GHashTable *written,
                        GError **error)
{
    const guint step = (cases->len + FROM_A_GROUP - 1) / FROM_A_GROUP;
    for (guint i = 0; i < cases->len; i += step) {
        const fs_case *one = fs_case_at(cases, i);
        const fs_text *text = text_of(one);
        g_autofree char *name =
            g_compute_checksum_for_data(G_CHECKSUM_SHA1, (const guchar *)text->bytes, text->length);
        char *path =
            g_build_filename(output, harnesses[one->operation->text].directory, name, NULL);
        if (g_hash_table_add(written, path) && !write_seed(path, text, error)) {
            return false;
        }
    }
    return true;
}

bool fs_export_corpus(fs_export_options options, const fs_vectors *vectors, GError **error)
{
    if (options.output == NULL || strcmp(options.output, "-") == 0) {
        return fs_fail(error, "--format corpus needs --output DIRECTORY");
    }
    g_autoptr(fs_judge) judge = fs_judge_new(fs_full_standard(options.profile, options.level));
    g_autoptr(GPtrArray) cases = fs_select_cases(options.selection, vectors, judge, error);
    g_autoptr(GPtrArray) group = g_ptr_array_new();
    g_autoptr(GHashTable) written = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool going = cases != NULL;
    for (size_t role = 0; going && role < G_N_ELEMENTS(harnesses); role++) {
        going = harnesses[role].directory == NULL || prepare(options.output, role, error);
    }
    for (guint i = 0; going && i < cases->len; i++) {
        const fs_case *one = fs_case_at(cases, i);
        if (text_of(one) != NULL) {
            g_ptr_array_add(group, (void *)one);
        }
        if (i + 1 == cases->len || fs_case_at(cases, i + 1)->group != one->group) {
            going = write_texts(options.output, group, written, error);
            g_ptr_array_set_size(group, 0);
        }
    }
    if (going && g_hash_table_size(written) > 0) {
        g_printerr("floatspec: wrote %u texts under %s\n", g_hash_table_size(written),
                   options.output);
    }
    return going && (g_hash_table_size(written) > 0 ||
                     fs_fail(error, "nothing to write: no selected case has a text"));
}
