#include "check/sample.h"

#include "base/error.h"

/* A subject chooses the length of its replies, so what is far longer than expected is cut. */
enum { REPLY_MARGIN = 4096 };

typedef struct entry {
    uint32_t rank; /* a hash of the request: the lowest are kept */
    fs_case asked; /* only its texts and its group are still valid */
    fs_result result;
    char texts[];
} entry;

typedef struct kind {
    const fs_group *group;
    const fs_operation *operation;
    fs_verdict verdict;
    fs_fault fault;
    const char *waiver;
    uint32_t place;
    uint64_t total;
    uint32_t highest_rank; /* that can still be kept */
    GPtrArray *entries;    /* by rank, then by request */
} kind;

struct fs_sample {
    GHashTable *kinds;
};

static guint hash_kind(const void *data)
{
    const kind *hashed = data;
    return g_direct_hash(hashed->group) * 31 + g_direct_hash(hashed->operation) + hashed->fault;
}

static gboolean is_same_kind(const void *left, const void *right)
{
    const kind *a = left;
    const kind *b = right;
    return a->group == b->group && a->operation == b->operation && a->verdict == b->verdict &&
           a->fault == b->fault && a->waiver == b->waiver && a->place == b->place;
}

static int compare_kinds(const void *left, const void *right)
{
    const kind *a = left;
    const kind *b = right;
    const int differences[] = {strcmp(a->group->name, b->group->name),
                               (int)(a->operation - b->operation),
                               (int)a->verdict - (int)b->verdict, g_strcmp0(a->waiver, b->waiver),
                               (a->place > b->place) - (a->place < b->place)};
    for (size_t i = 0; i < G_N_ELEMENTS(differences); i++) {
        if (differences[i] != 0) {
            return differences[i];
        }
    }
    return (int)a->fault - (int)b->fault;
}

static void free_kind(void *data)
{
    g_ptr_array_unref(((kind *)data)->entries);
    g_free(data);
}

fs_sample *fs_sample_new(void)
{
    fs_sample *sample = g_new(fs_sample, 1);
    sample->kinds = g_hash_table_new_full(hash_kind, is_same_kind, free_kind, NULL);
    return sample;
}

void fs_sample_free(fs_sample *sample)
{
    g_hash_table_unref(sample->kinds);
    g_free(sample);
}

static kind *kind_of(fs_sample *sample, const fs_result *result)
{
    kind wanted = {.group = result->asked->group,
                   .operation = result->asked->operation,
                   .verdict = result->verdict,
                   .fault = result->fault,
                   .waiver = result->waiver,
                   .place = result->place,
                   .highest_rank = UINT32_MAX};
    kind *found = g_hash_table_lookup(sample->kinds, &wanted);
    if (found == NULL) {
        wanted.entries = g_ptr_array_new_with_free_func(g_free);
        found = g_memdup2(&wanted, sizeof wanted);
        g_hash_table_add(sample->kinds, found);
    }
    return found;
}

static entry *new_entry(uint32_t rank, const fs_result *result)
{
    const fs_case *asked = result->asked;
    const size_t limit = strlen(asked->expected) + REPLY_MARGIN;
    g_autofree char *cut = strlen(result->actual) > limit
                               ? fs_printable(result->actual, strlen(result->actual), limit)
                               : NULL;
    const char *texts[] = {asked->request, asked->expected, cut != NULL ? cut : result->actual,
                           result->detail};
    size_t size = sizeof(entry);
    for (size_t i = 0; i < G_N_ELEMENTS(texts) && texts[i] != NULL; i++) {
        size += strlen(texts[i]) + 1;
    }
    entry *copy = g_malloc(size);
    copy->rank = rank;
    copy->asked = *asked;
    copy->result = *result;
    copy->result.asked = &copy->asked;
    const char **copies[] = {&copy->asked.request, &copy->asked.expected, &copy->result.actual,
                             &copy->result.detail};
    char *next = copy->texts;
    for (size_t i = 0; i < G_N_ELEMENTS(texts) && texts[i] != NULL; i++) {
        *copies[i] = next;
        next = g_stpcpy(next, texts[i]) + 1;
    }
    return copy;
}

static entry *entry_at(const kind *of, guint index)
{
    return of->entries->pdata[index];
}

void fs_sample_add(fs_sample *sample, const fs_result *result)
{
    const char *request = result->asked->request;
    const uint32_t rank = g_str_hash(request) * 0x9e3779b1U;
    kind *like = kind_of(sample, result);
    like->total += result->weight;
    if (rank > like->highest_rank) {
        return;
    }
    guint low = 0;
    for (guint high = like->entries->len; low < high;) {
        const guint middle = (low + high) / 2;
        entry *kept = entry_at(like, middle);
        const int order = rank != kept->rank ? (rank < kept->rank ? -1 : 1)
                                             : strcmp(request, kept->result.asked->request);
        if (order == 0) {
            kept->result.weight += result->weight;
            return;
        }
        low = order > 0 ? middle + 1 : low;
        high = order > 0 ? high : middle;
    }
    g_ptr_array_insert(like->entries, (gint)low, new_entry(rank, result));
    if (like->entries->len > FS_SAMPLE_SIZE) {
        g_ptr_array_set_size(like->entries, FS_SAMPLE_SIZE);
        like->highest_rank = entry_at(like, FS_SAMPLE_SIZE - 1)->rank;
    }
}

/* Those that were dropped are shared evenly among those that were kept. */
static void deliver_kind(const kind *like, fs_judge *judge, fs_results *results)
{
    const guint count = like->entries->len;
    uint64_t dropped = like->total;
    for (guint i = 0; i < count; i++) {
        dropped -= entry_at(like, i)->result.weight;
    }
    for (guint i = 0; i < count; i++) {
        fs_result result = entry_at(like, i)->result;
        result.weight += (dropped + i) / count;
        result.asked = fs_case_copy(judge, result.asked);
        result.actual = g_string_chunk_insert(results->texts, result.actual);
        result.detail = result.detail ? g_string_chunk_insert(results->texts, result.detail) : NULL;
        g_array_append_val(results->kept, result);
    }
}

void fs_sample_deliver(const fs_sample *sample, fs_judge *judge, fs_results *results)
{
    g_autoptr(GList) kinds = g_list_sort(g_hash_table_get_keys(sample->kinds), compare_kinds);
    for (const GList *link = kinds; link != NULL; link = link->next) {
        deliver_kind(link->data, judge, results);
    }
}
