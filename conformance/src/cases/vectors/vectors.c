#include "cases/vectors/vectors.h"

#include "base/files.h"

/* For whom an answer holds. */
typedef struct scope {
    int first; /* minor versions */
    int last;
    int hash_bits; /* 0 for any */
} scope;

typedef struct vector {
    const char *request;
    const char *expected;
    const fs_group *group;
    scope holds;
    guint earlier; /* one more than the index of the last vector with this request, or 0 */
    bool repeats;
} vector;

struct fs_vectors {
    GArray *all;
    GHashTable *latest; /* from a request to one more than the index of its last vector */
    GPtrArray *groups;
    GHashTable *sources; /* from each group to the path that gave it */
    GStringChunk *texts;
};

typedef struct loader {
    fs_vectors *vectors;
    const char *path;
    const char *source; /* NULL for the shipped vectors */
    int edition;
    fs_group *group; /* NULL before the first of a file */
    fs_arena *arena;
    GString *spelling;
} loader;

static const char *keep(loader *load, const char *text)
{
    return g_string_chunk_insert(load->vectors->texts, text);
}

static void enter_group(loader *load, const char *name)
{
    GPtrArray *groups = load->vectors->groups;
    for (guint i = 0; i < groups->len; i++) {
        load->group = groups->pdata[i];
        if (strcmp(load->group->name, name) == 0) {
            return;
        }
    }
    load->group = g_new(fs_group, 1);
    *load->group = (fs_group){keep(load, name), "", "", load->edition};
    g_ptr_array_add(groups, load->group);
    g_hash_table_insert(load->vectors->sources, load->group, (char *)load->source);
}

static bool is_vector_file(const char *name)
{
    const char *ending = strrchr(name, '.');
    return ending != NULL && g_ascii_strcasecmp(ending, ".vec") == 0;
}

/* Lines before any @group are in one named after the file. */
static fs_group *current_group(loader *load)
{
    if (load->group == NULL) {
        g_autofree char *name = g_filename_display_basename(load->path);
        if (is_vector_file(name)) {
            name[strlen(name) - 4] = '\0';
        }
        enter_group(load, g_strdelimit(name, "\t\n\r\033", '?'));
    }
    return load->group;
}

static bool read_directive(loader *load, char *line, GError **error)
{
    const char *text = fs_directive(g_strdelimit(line, "\t", ' '), "why");
    if (text == NULL) {
        fs_tidy_tokens(line);
    }
    if (!fs_check_directive(line, error)) {
        return false;
    }
    if (text != NULL) {
        fs_group *group = current_group(load);
        g_autofree char *why = g_strjoin(" ", group->why, text, NULL);
        group->why = keep(load, g_strstrip(why));
    } else if ((text = fs_directive(line, "format")) != NULL) {
        return fs_read_format(text, 1, NULL, error);
    } else if ((text = fs_directive(line, "edition")) != NULL) {
        load->group = NULL;
        return fs_read_edition(text, &load->edition, error);
    } else if ((text = fs_directive(line, "rule")) != NULL) {
        current_group(load)->rule = keep(load, text);
    } else if ((text = fs_directive(line, "group")) != NULL && *text != '\0') {
        enter_group(load, text);
        return load->group->edition == load->edition ||
               fs_fail(error,
                       "this group belongs to edition %d, so put cases of a newer edition in a new "
                       "group",
                       load->group->edition);
    } else {
        return fs_fail(
            error, "a directive is @format N, @edition N, @group NAME, @why TEXT or @rule RULE");
    }
    return true;
}

bool fs_read_edition(const char *text, int *edition, GError **error)
{
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(text, 10, 1, G_MAXINT, &number, NULL)) {
        return fs_fail(error, "an edition is a whole number, such as %d", FS_NEWEST_EDITION);
    }
    *edition = (int)number;
    return true;
}

static const char *read_version(const char *text, int *minor)
{
    if (strncmp(text, "3.", 2) != 0 || !g_ascii_isdigit(text[2])) {
        return NULL;
    }
    char *end = NULL;
    const guint64 number = g_ascii_strtoull(text + 2, &end, 10);
    *minor = (int)MIN(number, G_MAXINT);
    return end;
}

static bool read_qualifier(const char *text, scope *holds)
{
    if (strcmp(text, "hash61") == 0 || strcmp(text, "hash31") == 0) {
        holds->hash_bits = text[4] == '6' ? 61 : 31;
        return true;
    }
    text = read_version(text, &holds->first);
    holds->last = holds->first;
    if (text != NULL && *text == '+') {
        holds->last = G_MAXINT;
        text++;
    } else if (text != NULL && *text == '-') {
        text = read_version(text + 1, &holds->last);
    }
    return text != NULL && *text == '\0' && holds->first <= holds->last;
}

static bool overlap(scope a, scope b)
{
    return a.first <= b.last && b.first <= a.last &&
           (a.hash_bits == 0 || b.hash_bits == 0 || a.hash_bits == b.hash_bits);
}

static bool add_vector(fs_vectors *vectors, vector *added, GError **error)
{
    added->earlier = GPOINTER_TO_UINT(g_hash_table_lookup(vectors->latest, added->request));
    for (guint at = added->earlier; at != 0;) {
        const vector *other = &g_array_index(vectors->all, vector, at - 1);
        if (overlap(other->holds, added->holds)) {
            if (strcmp(other->expected, added->expected) != 0) {
                return fs_fail(error, "this request already has another answer, in the group %s",
                               other->group->name);
            }
            if (memcmp(&other->holds, &added->holds, sizeof(scope)) == 0) {
                return true;
            }
            added->repeats = true;
        }
        at = other->earlier;
    }
    g_array_append_vals(vectors->all, added, 1);
    g_hash_table_insert(vectors->latest, (char *)added->request,
                        GUINT_TO_POINTER(vectors->all->len));
    return true;
}

/* Points `line` at the request and then the reply, each in its one spelling and ended by a NUL. */
static const char *respell(loader *load, char **line, const char *answer)
{
    fs_request request;
    fs_reply reply;
    fs_arena_reset(load->arena);
    const char *problem = fs_request_parse(*line, load->arena, &request);
    if (problem == NULL && (problem = fs_reply_parse(answer, load->arena, &reply)) == NULL) {
        fs_put_request(g_string_truncate(load->spelling, 0), &request);
        const size_t end = load->spelling->len;
        fs_put_reply(load->spelling, &reply);
        *line = load->spelling->str;
        (*line)[end] = '\0';
    }
    return problem;
}

static bool read_line(char *line, size_t number, void *context, GError **error)
{
    (void)number;
    loader *load = context;
    if (line[0] == '@') {
        return read_directive(load, line, error);
    }
    fs_tidy_tokens(line);
    char *arrow = strstr(line, " => ");
    if (arrow == NULL) {
        return fs_fail(error, "a vector is written REQUEST => REPLY");
    }
    *arrow = '\0';
    vector added = {.holds = {0, G_MAXINT, 0}};
    for (char *last; (last = strrchr(arrow + 4, ' ')) != NULL && last[1] == '@'; *last = '\0') {
        if (!read_qualifier(last + 2, &added.holds)) {
            return fs_fail(error,
                           "a qualifier is like @3.11, @3.6-3.9, @3.14+, @hash61 or @hash31");
        }
    }
    /* A test holds the shipped vectors to their one spelling, so a run need not parse them. */
    const char *problem = load->source != NULL ? respell(load, &line, arrow + 4) : NULL;
    if (problem != NULL) {
        return fs_fail(error, "%s", problem);
    }
    added.request = keep(load, line);
    added.expected = keep(load, load->source != NULL ? strchr(line, '\0') + 1 : arrow + 4);
    added.group = current_group(load);
    return add_vector(load->vectors, &added, error);
}

static bool load_file(loader *load, const char *path, GError **error)
{
    load->path = path;
    load->group = NULL;
    load->edition = 1;
    return (load->source != NULL ? fs_read_lines : fs_read_shipped_lines)(path, read_line, load,
                                                                          error);
}

/* Files named after an area come in the order of the areas, before any others. */
static int compare_names(const char *a, const char *b)
{
    for (const char *const *area = fs_areas; *area != NULL; area++) {
        const int order = g_str_has_prefix(b, *area) - g_str_has_prefix(a, *area);
        if (order != 0) {
            return order;
        }
    }
    return strcmp(a, b);
}

/* A directory's own files come before those of its directories, where later editions are. */
static int compare_paths(gconstpointer a, gconstpointer b)
{
    g_auto(GStrv) left = g_strsplit_set(*(char *const *)a, "/" G_DIR_SEPARATOR_S, -1);
    g_auto(GStrv) right = g_strsplit_set(*(char *const *)b, "/" G_DIR_SEPARATOR_S, -1);
    size_t i = 0;
    while (left[i + 1] != NULL && right[i + 1] != NULL && strcmp(left[i], right[i]) == 0) {
        i++;
    }
    const int order = (left[i + 1] != NULL) - (right[i + 1] != NULL);
    return order != 0 ? order : compare_names(left[i], right[i]);
}

static bool load_directory(loader *load, const char *path, GError **error)
{
    g_autoptr(GPtrArray) files =
        (load->source != NULL ? fs_list_files : fs_shipped_list)(path, error);
    if (files == NULL) {
        return false;
    }
    g_ptr_array_sort(files, compare_paths);
    bool has_any = false;
    for (guint i = 0; i < files->len; i++) {
        if (is_vector_file(files->pdata[i])) {
            has_any = true;
            if (!load_file(load, files->pdata[i], error)) {
                return false;
            }
        }
    }
    return has_any || fs_fail(error, "%s: the directory has no *.vec file", path);
}

/* NULL stands for the shipped vectors. */
static bool load_path(loader *load, const char *path, GError **error)
{
    if (path == NULL || fs_is_shipped(path, "vectors")) {
        load->source = NULL;
        return load_directory(load, "vectors", error);
    }
    load->source = keep(load, path);
    return (g_file_test(path, G_FILE_TEST_IS_DIR) ? load_directory : load_file)(load, path, error);
}

fs_vectors *fs_vectors_load(const char *const *paths, GError **error)
{
    g_autoptr(fs_vectors) vectors = g_new(fs_vectors, 1);
    *vectors = (fs_vectors){g_array_new(FALSE, FALSE, sizeof(vector)),
                            g_hash_table_new(g_str_hash, g_str_equal),
                            g_ptr_array_new_with_free_func(g_free), g_hash_table_new(NULL, NULL),
                            g_string_chunk_new(1 << 16)};
    g_autoptr(fs_arena) arena = fs_arena_new();
    g_autoptr(GString) spelling = g_string_new(NULL);
    loader load = {.vectors = vectors, .arena = arena, .spelling = spelling};
    bool loaded = paths != NULL || load_path(&load, NULL, error);
    for (; loaded && paths != NULL && *paths != NULL; paths++) {
        loaded = load_path(&load, *paths, error);
    }
    return loaded ? g_steal_pointer(&vectors) : NULL;
}

void fs_vectors_free(fs_vectors *vectors)
{
    g_array_unref(vectors->all);
    g_hash_table_unref(vectors->latest);
    g_ptr_array_unref(vectors->groups);
    g_hash_table_unref(vectors->sources);
    g_string_chunk_free(vectors->texts);
    g_free(vectors);
}

const GPtrArray *fs_vectors_groups(const fs_vectors *vectors)
{
    return vectors->groups;
}

const char *fs_vectors_source(const fs_vectors *vectors, const fs_group *group)
{
    return g_hash_table_lookup(vectors->sources, group);
}

/* Whether the vector at one less than `at`, or an earlier one of its request, holds for the scope.
 */
static bool any_holds(const fs_vectors *vectors, guint at, scope wanted)
{
    while (at != 0 && !overlap(g_array_index(vectors->all, vector, at - 1).holds, wanted)) {
        at = g_array_index(vectors->all, vector, at - 1).earlier;
    }
    return at != 0;
}

/* NULL if another vector speaks for its request, or none does. A request that was recorded only at
 * the other hash width is still a case, so that the selection is the same for every subject. */
static const char *answer_for(const fs_vectors *vectors, const vector *one, scope wanted)
{
    if (overlap(one->holds, wanted)) {
        return one->repeats && any_holds(vectors, one->earlier, wanted) ? NULL : one->expected;
    }
    const scope any_width = {wanted.first, wanted.last, 0};
    const bool is_alone =
        overlap(one->holds, any_width) && !any_holds(vectors, one->earlier, any_width) &&
        !any_holds(vectors, GPOINTER_TO_UINT(g_hash_table_lookup(vectors->latest, one->request)),
                   wanted);
    return is_alone ? "unsupported" : NULL;
}

/* The shipped cases are two suites. A user's own are never left out. */
static bool is_in_suite(const fs_vectors *vectors, const fs_case *one)
{
    return fs_is_in_suite(fs_judge_standard(one->judge), one->operation, one->route) ||
           fs_vectors_source(vectors, one->group) != NULL;
}

GPtrArray *fs_vectors_cases(const fs_vectors *vectors, fs_judge *judge)
{
    const int minor = pf_profile_minor(fs_judge_standard(judge)->profile);
    const scope wanted = {minor, minor, fs_reference_hash_bits(fs_judge_reference(judge))};
    GPtrArray *cases = g_ptr_array_sized_new(vectors->all->len);
    for (guint i = 0; i < vectors->all->len; i++) {
        const vector *one = &g_array_index(vectors->all, vector, i);
        const char *answer = answer_for(vectors, one, wanted);
        fs_case *made =
            answer != NULL ? fs_case_from_recording(judge, one->request, answer, one->group) : NULL;
        if (made != NULL && fs_since(made->operation, made->route) <= minor &&
            is_in_suite(vectors, made)) {
            g_ptr_array_add(cases, made);
        }
    }
    return cases;
}

GPtrArray *fs_vectors_requests(const fs_vectors *vectors)
{
    GPtrArray *requests = g_ptr_array_sized_new(vectors->all->len);
    for (guint i = 0; i < vectors->all->len; i++) {
        g_ptr_array_add(requests, (char *)g_array_index(vectors->all, vector, i).request);
    }
    return requests;
}
