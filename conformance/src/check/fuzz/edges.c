#include "check/fuzz/edges.h"

typedef enum standing { UNSEEN, NOISE, CLEARED, SUSPECT } standing;

typedef struct edge {
    uint8_t standing;
    bool is_acquitted;
    uint16_t operation; /* of a suspect */
    uint32_t inputs;    /* that reached a suspect */
} edge;

struct fs_edges {
    edge *all;
    guint reached;
    guint suspects[FS_MAX_OPERATIONS];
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
    edges->reached += (guint)(now >= CLEARED) - (one->standing >= CLEARED);
    edges->suspects[one->operation] += (guint)(now == SUSPECT) - (one->standing == SUSPECT);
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

void fs_show_trace(const fs_edges *edges, const GArray *trace, uint8_t *map)
{
    for (guint i = 0; i < trace->len; i++) {
        map[number_at(trace, i)] = edge_at(edges, trace, i)->standing != NOISE;
    }
    map[0] = 1; /* An engine takes an empty map for a target without instrumentation. */
}

bool fs_trace_has_news(const fs_edges *edges, const GArray *trace)
{
    bool has_news = false;
    for (guint i = 0; i < trace->len; i++) {
        has_news |= edge_at(edges, trace, i)->standing == UNSEEN;
    }
    return has_news;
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

static bool is_suspect(const edge *one, const fs_operation *operation)
{
    return one->standing == SUSPECT && one->operation == operation - fs_operations;
}

void fs_suspect_edges(fs_edges *edges, const GArray *trace, const GArray *whole,
                      const fs_operation *operation)
{
    for (guint i = 0, k = 0; i < trace->len; i++) {
        edge *one = edge_at(edges, trace, i);
        while (k < whole->len && number_at(whole, k) < number_at(trace, i)) {
            k++;
        }
        if (one->standing == UNSEEN && !one->is_acquitted && k < whole->len &&
            number_at(whole, k) == number_at(trace, i)) {
            one->operation = (uint16_t)(operation - fs_operations);
            set_standing(edges, one, SUSPECT);
        }
    }
}

bool fs_weigh_trace(fs_edges *edges, const GArray *trace, const GArray *results)
{
    enum { NOT_ASKED, RIGHT, WRONG };
    uint8_t outcomes[FS_MAX_OPERATIONS] = {NOT_ASKED};
    for (guint i = 0; i < results->len; i++) {
        const fs_result *result = fs_result_at(results, i);
        uint8_t *outcome = &outcomes[result->asked->operation - fs_operations];
        *outcome = (uint8_t)MAX(*outcome, result->fault != FS_NO_FAULT ? WRONG : RIGHT);
    }
    bool wants_cases = false;
    for (guint i = 0; i < trace->len; i++) {
        edge *one = edge_at(edges, trace, i);
        if (one->standing == UNSEEN ||
            (one->standing == SUSPECT && outcomes[one->operation] == RIGHT)) {
            set_standing(edges, one, CLEARED);
        } else if (one->standing == SUSPECT && outcomes[one->operation] == WRONG) {
            one->inputs += one->inputs < UINT32_MAX;
            wants_cases |= one->inputs >= 8 && (one->inputs & (one->inputs - 1)) == 0;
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
    return edges->all[number].standing == SUSPECT;
}

void fs_clear_suspects(fs_edges *edges, const GArray *trace, const fs_operation *operation)
{
    for (guint i = 0; i < trace->len; i++) {
        edge *one = edge_at(edges, trace, i);
        if (is_suspect(one, operation)) {
            set_standing(edges, one, CLEARED);
        }
    }
}

bool fs_has_suspects(const fs_edges *edges, const fs_operation *operation)
{
    return edges->suspects[operation - fs_operations] > 0;
}

uint32_t fs_suspect_in(const fs_edges *edges, const GArray *trace, const fs_operation *operation)
{
    uint32_t found = 0;
    for (guint i = 0; i < trace->len; i++) {
        const edge *one = edge_at(edges, trace, i);
        if (is_suspect(one, operation) && (found == 0 || one->inputs > edges->all[found].inputs)) {
            found = number_at(trace, i);
        }
    }
    return found;
}

guint fs_edge_count(const fs_edges *edges)
{
    return edges->reached;
}
