#include "check/fuzz/edges.h"

typedef enum standing { UNSEEN, NOISE, SEEN, ACCUSED } standing;

/* An accused edge is a suspect while it has this many wrong answers for each right one. */
enum { RARE_INPUTS = 16, WRONG_FOR_A_RIGHT = 3 };

typedef struct edge {
    uint8_t standing;
    bool is_acquitted;
    bool is_easy;
    uint16_t operation; /* of an accused edge */
    uint64_t inputs;    /* that reached it */
    uint64_t wrong;     /* these two count since it was accused */
    uint64_t right;
} edge;

struct fs_edges {
    edge *all;
    guint reached;
};

fs_edges *fs_edges_new(size_t map_size)
{
    fs_edges *edges = g_new0(fs_edges, 1);
    edges->all = g_new0(edge, map_size);
    return edges;
}

void fs_edges_free(fs_edges *edges)
{
    g_free(edges->all);
    g_free(edges);
}

static uint32_t number_at(const GArray *trace, guint index)
{
    return g_array_index(trace, uint32_t, index);
}

static edge *edge_at(const fs_edges *edges, const GArray *trace, guint index)
{
    return &edges->all[number_at(trace, index)];
}

static void set_standing(fs_edges *edges, edge *one, standing now)
{
    edges->reached += (guint)(now >= SEEN) - (one->standing >= SEEN);
    one->standing = (uint8_t)now;
}

void fs_take_trace(uint8_t *map, size_t map_size, GArray *trace)
{
    guint count = 0;
    g_array_set_size(trace, (guint)map_size);
    uint32_t *numbers = &g_array_index(trace, uint32_t, 0);
    for (uint32_t start = 0; start < map_size; start += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, map + start, sizeof word);
        for (uint32_t at = start; word != 0 && at < start + sizeof word; at++) {
            numbers[count] = at;
            count += map[at] != 0 && at != 0;
            map[at] = 0;
        }
    }
    g_array_set_size(trace, count);
}

void fs_show_trace(const fs_edges *edges, const GArray *trace, bool hides_easy, uint8_t *map)
{
    for (guint i = 0; i < trace->len; i++) {
        const edge *one = edge_at(edges, trace, i);
        map[number_at(trace, i)] = one->standing != NOISE && !(hides_easy && one->is_easy);
    }
}

void fs_mark_edges_easy(fs_edges *edges, const GArray *trace)
{
    for (guint i = 0; i < trace->len; i++) {
        edge_at(edges, trace, i)->is_easy = true;
    }
}

uint32_t fs_new_edge_in(const fs_edges *edges, const GArray *trace)
{
    for (guint i = 0; i < trace->len; i++) {
        if (edge_at(edges, trace, i)->standing == UNSEEN) {
            return number_at(trace, i);
        }
    }
    return 0;
}

bool fs_trace_reaches(const GArray *trace, uint32_t number)
{
    bool reaches = false;
    for (guint i = 0; i < trace->len; i++) {
        reaches |= number_at(trace, i) == number;
    }
    return reaches;
}

void fs_learn_noise(fs_edges *edges, const GArray *trace, const GArray *again)
{
    for (guint i = 0, k = 0; i < trace->len || k < again->len;) {
        const uint32_t one = i < trace->len ? number_at(trace, i) : UINT32_MAX;
        const uint32_t other = k < again->len ? number_at(again, k) : UINT32_MAX;
        if (one != other) {
            set_standing(edges, &edges->all[MIN(one, other)], NOISE);
        }
        i += one <= other;
        k += other <= one;
    }
}

static bool stands_accused(const edge *one)
{
    return one->standing == ACCUSED && one->wrong >= WRONG_FOR_A_RIGHT * one->right;
}

static bool may_be_accused(const edge *one)
{
    return (one->standing == UNSEEN || one->standing == SEEN) && one->inputs < RARE_INPUTS &&
           !one->is_acquitted;
}

bool fs_trace_is_rare(const fs_edges *edges, const GArray *trace)
{
    bool is_rare = false;
    for (guint i = 0; i < trace->len; i++) {
        is_rare |= may_be_accused(edge_at(edges, trace, i));
    }
    return is_rare;
}

void fs_suspect_edges(fs_edges *edges, const GArray *trace, const GArray *whole,
                      const fs_operation *operation)
{
    for (guint i = 0, k = 0; i < trace->len; i++) {
        edge *one = edge_at(edges, trace, i);
        while (k < whole->len && number_at(whole, k) < number_at(trace, i)) {
            k++;
        }
        if (may_be_accused(one) && k < whole->len && number_at(whole, k) == number_at(trace, i)) {
            one->operation = (uint16_t)(operation - fs_operations);
            set_standing(edges, one, ACCUSED);
        }
    }
}

/* An input in which an operation is both right and wrong does not tell which reached an edge. */
bool fs_weigh_trace(fs_edges *edges, const GArray *trace, const GArray *results)
{
    enum { RIGHT = 1, WRONG = 2 };
    unsigned outcomes[FS_MAX_OPERATIONS] = {0};
    for (guint i = 0; i < results->len; i++) {
        const fs_result *result = fs_result_at(results, i);
        outcomes[result->asked->operation - fs_operations] |=
            result->fault != FS_NO_FAULT ? WRONG : RIGHT;
    }
    bool wants_cases = false;
    for (guint i = 0; i < trace->len; i++) {
        edge *one = edge_at(edges, trace, i);
        one->inputs++;
        if (one->standing == UNSEEN) {
            set_standing(edges, one, SEEN);
        } else if (one->standing == ACCUSED) {
            one->right += outcomes[one->operation] == RIGHT;
            one->wrong += outcomes[one->operation] == WRONG;
            wants_cases |= outcomes[one->operation] == WRONG && stands_accused(one) &&
                           (one->wrong < RARE_INPUTS || (one->wrong & (one->wrong - 1)) == 0);
        }
    }
    return wants_cases;
}

void fs_acquit_edges(fs_edges *edges, const GArray *trace)
{
    for (guint i = 0; i < trace->len; i++) {
        edge_at(edges, trace, i)->is_acquitted = true;
    }
}

bool fs_is_suspect(const fs_edges *edges, uint32_t number)
{
    return stands_accused(&edges->all[number]);
}

uint32_t fs_suspect_in(const fs_edges *edges, const GArray *trace)
{
    uint32_t found = 0;
    for (guint i = 0; i < trace->len; i++) {
        const edge *one = edge_at(edges, trace, i);
        if (stands_accused(one) && (found == 0 || one->wrong > edges->all[found].wrong)) {
            found = number_at(trace, i);
        }
    }
    return found;
}

guint fs_edge_count(const fs_edges *edges)
{
    return edges->reached;
}
