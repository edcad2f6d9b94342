#include "cases/record/case_file.h"

#include "base/files.h"

enum { MAX_DRAWS = 1000000 };

/* Not a seed that a sweep is likely to be given, so that sweeps find new cases. */
static const uint64_t family_seed = 0x766563746f7273;

static void free_section(void *pointer)
{
    fs_section *section = pointer;
    g_string_free(section->heading, true);
    g_array_unref(section->cases);
    g_free(section);
}

static fs_section *open_section(fs_case_file *file, size_t line)
{
    fs_section *section = g_new(fs_section, 1);
    *section = (fs_section){.line = line,
                            .heading = g_string_new(""),
                            .cases = g_array_new(false, false, sizeof(fs_written))};
    g_ptr_array_add(file->sections, section);
    return section;
}

static bool open_group(fs_case_file *file, size_t line, const char *name, GError **error)
{
    if (*name == '\0' || strchr(name, ' ') != NULL) {
        return fs_fail(error, "@group takes one name, such as round/ties");
    }
    g_autofree char *directive = g_strdup_printf("@group %s\n", name);
    for (unsigned i = 0; i < file->sections->len; i++) {
        const fs_section *earlier = file->sections->pdata[i];
        if (g_str_has_prefix(earlier->heading->str, directive)) {
            return fs_fail(error, "line %zu has opened this group already", earlier->line);
        }
    }
    g_string_append(open_section(file, line)->heading, directive);
    return true;
}

static fs_section *last_section(const fs_case_file *file)
{
    return file->sections->pdata[file->sections->len - 1];
}

/* Without a heading of their own, the draws join the group before them. */
static bool open_family(fs_case_file *file, size_t line, const char *text, bool has_heading,
                        GError **error)
{
    g_autofree char *name = g_strdup(text);
    char *count = strchr(name, ' ');
    guint64 draws = 0;
    if (count == NULL || !g_ascii_string_to_unsigned(count + 1, 10, 1, MAX_DRAWS, &draws, NULL)) {
        return fs_fail(error, "@%s takes a name and a count from 1 to %d",
                       has_heading ? "family" : "draws", MAX_DRAWS);
    }
    *count = '\0';
    const fs_family *family = fs_family_find(name);
    if (family == NULL) {
        return fs_fail(error, "there is no such family; `floatspec list families` lists them");
    }
    const fs_group *group = fs_family_group(family);
    if (has_heading && !open_group(file, line, group->name, error)) {
        return false;
    }
    fs_section *section = has_heading ? last_section(file) : open_section(file, line);
    section->family = family;
    section->draws = draws;
    section->is_routed = !has_heading && file->has_route;
    if (has_heading) {
        g_string_append_printf(section->heading, "@why %s\n@rule %s\n", group->why, group->rule);
    }
    return true;
}

static bool read_heading(fs_case_file *file, size_t number, char *line, GError **error)
{
    const bool is_why = fs_directive(g_strdelimit(line, "\t", ' '), "why") != NULL;
    if (!is_why) {
        fs_tidy_tokens(line);
    }
    if (!fs_check_directive(line, error)) {
        return false;
    }
    const char *text = fs_directive(line, "group");
    if (text != NULL) {
        file->has_route = false;
        return fs_expressions_route(file->expressions, number, "", error) &&
               open_group(file, number, text, error);
    }
    text = fs_directive(line, "family");
    if (text != NULL) {
        return open_family(file, number, text, true, error);
    }
    text = fs_directive(line, "draws");
    if (text != NULL) {
        return open_family(file, number, text, false, error);
    }
    text = fs_directive(line, "route");
    if (text != NULL) {
        file->has_route = true;
        return fs_expressions_route(file->expressions, number, text, error);
    }
    text = fs_directive(line, "edition");
    if (text != NULL) {
        return file->sections->len == 1 ? fs_read_edition(text, &file->edition, error)
                                        : fs_fail(error, "@edition comes before the first group");
    }
    if (!is_why && fs_directive(line, "rule") == NULL) {
        return fs_fail(
            error,
            "the directives are @edition, @group, @why, @rule, @route, @let, @family and @draws");
    }
    fs_section *section = last_section(file);
    if (section->line == 0 || section->family != NULL) {
        return fs_fail(error, "@why and @rule need a @group before them");
    }
    g_string_append_printf(section->heading, "%s\n", line);
    return true;
}

static bool read_line(char *line, size_t number, void *context, GError **error)
{
    fs_case_file *file = context;
    g_checksum_update(file->digest, (const guchar *)line, (gssize)strlen(line) + 1);
    const char *definition = fs_directive(line, "let");
    if (definition != NULL) {
        return fs_expressions_let(file->expressions, number, definition, error);
    }
    if (line[0] == '@') {
        return read_heading(file, number, line, error);
    }
    if (last_section(file)->family != NULL) {
        return fs_fail(
            error,
            "@family and @draws must be the last line of a group; start another with @group");
    }
    return fs_expressions_add(file->expressions, number, line, error);
}

fs_case_file *fs_case_file_load(const char *path, GError **error)
{
    g_autoptr(fs_case_file) file = g_new(fs_case_file, 1);
    *file = (fs_case_file){.path = path,
                           .edition = 1,
                           .sections = g_ptr_array_new_with_free_func(free_section),
                           .expressions = fs_expressions_new(path),
                           .requests = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                           .digest = g_checksum_new(G_CHECKSUM_MD5)};
    open_section(file, 0);
    return fs_read_lines(path, read_line, file, error) ? g_steal_pointer(&file) : NULL;
}

void fs_case_file_free(fs_case_file *file)
{
    g_ptr_array_unref(file->sections);
    fs_expressions_free(file->expressions);
    g_hash_table_unref(file->requests);
    g_checksum_free(file->digest);
    g_free(file);
}

char *fs_case_file_stamp(const fs_case_file *file)
{
    g_autoptr(GChecksum) digest = g_checksum_copy(file->digest);
    g_autoptr(fs_generator) generator = fs_generator_new();
    for (unsigned i = 0; i < file->sections->len; i++) {
        const fs_section *section = file->sections->pdata[i];
        g_checksum_update(digest, (const guchar *)section->heading->str, -1);
        for (uint64_t index = 0; index < section->draws; index++) {
            const char *request = fs_generate(generator, section->family, family_seed, index);
            g_checksum_update(digest, (const guchar *)request, (gssize)strlen(request) + 1);
        }
    }
    return g_strdup_printf(
        "# Recorded from CPython by `floatspec record`. Digest of the cases: %s\n",
        g_checksum_get_string(digest));
}

static void add_if_new(fs_case_file *file, fs_section *section, size_t line, const char *request)
{
    if (!g_hash_table_contains(file->requests, request)) {
        const fs_written written = {line, g_strdup(request)};
        g_hash_table_add(file->requests, written.request);
        g_array_append_val(section->cases, written);
    }
}

/* A family may draw a case whose answer the rules leave open, in some version. */
static bool is_left_open(const char *line)
{
    g_autoptr(fs_arena) arena = fs_arena_new();
    g_autoptr(GString) reply = g_string_new("");
    fs_request request;
    bool is_open = fs_request_parse(line, arena, &request) != NULL;
    for (size_t i = 0; i < pf_profile_count() && !is_open; i++) {
        g_autoptr(fs_reference) reference = fs_reference_new(pf_profile_at(i), 61);
        fs_reference_answer(reference, &request, g_string_truncate(reply, 0));
        is_open =
            pf_profile_minor(pf_profile_at(i)) >= fs_since(request.operation, request.route) &&
            strcmp(reply->str, "unsupported") == 0;
    }
    return is_open;
}

bool fs_case_file_expand(fs_case_file *file, const char *python, GError **error)
{
    g_autoptr(GString) request = g_string_new("");
    for (unsigned i = 0; i < file->sections->len; i++) {
        const fs_section *section = file->sections->pdata[i];
        for (uint64_t index = 0; section->is_routed && index < section->draws; index++) {
            fs_family_request(section->family, family_seed, index, g_string_truncate(request, 0));
            if (!is_left_open(request->str) &&
                !fs_expressions_add(file->expressions, section->line, request->str, error)) {
                return false;
            }
        }
    }
    const GArray *all = fs_expressions_read(file->expressions, python, error);
    if (all == NULL) {
        return false;
    }
    fs_section **sections = (fs_section **)file->sections->pdata;
    unsigned current = 0;
    for (unsigned i = 0; i < all->len; i++) {
        const fs_written *written = &g_array_index(all, fs_written, i);
        while (current + 1 < file->sections->len && sections[current + 1]->line <= written->line) {
            current++;
        }
        add_if_new(file, sections[current], written->line, written->request);
    }
    for (unsigned i = 0; i < file->sections->len; i++) {
        for (uint64_t index = 0; !sections[i]->is_routed && index < sections[i]->draws; index++) {
            fs_family_request(sections[i]->family, family_seed, index,
                              g_string_truncate(request, 0));
            if (!is_left_open(request->str)) {
                add_if_new(file, sections[i], sections[i]->line, request->str);
            }
        }
    }
    return true;
}
