/* route_witnesses python|c: prints a case file that asks, on each route of that suite, a witness
 * for every pitfall of each operation that the route takes. A witness is a plain case of edition 1
 * or 2 that the pitfall gets wrong. */
#include <stdio.h>

#include "diagnose/pitfalls/trial.h"

/* Of the witnesses for one pitfall and one operation, how many to try on each route. */
enum { LONGEST_REQUEST = 1000, MOST_TRIED = 3000 };

typedef struct search {
    const GPtrArray *cases;
    bool is_c_api;
    uint64_t covered[FS_MAX_OPERATIONS]; /* the routes that have a witness for this pitfall */
    unsigned tried[FS_MAX_OPERATIONS];
    GHashTable *lines;
} search;

/* The routes of storage only carry an operand, and have their own cases. */
static bool is_wanted(const search *s, const fs_route *route)
{
    return route->is_c_api == s->is_c_api && !route->is_javascript &&
           !fs_route_is_named(route, "stored");
}

static bool has_answer(const fs_case *plain, const fs_request *request)
{
    g_autoptr(GString) reply = g_string_new(NULL);
    fs_reference_answer(fs_judge_reference(plain->judge), request, reply);
    return strcmp(reply->str, "unsupported") != 0;
}

static bool take_witness(guint index, G_GNUC_UNUSED const char *answer, void *context)
{
    search *s = context;
    const fs_case *one = fs_case_at(s->cases, index);
    const size_t row = (size_t)(one->operation - fs_operations);
    fs_request request = *fs_case_request(one);
    for (size_t i = 0; i < fs_route_count && s->tried[row] < MOST_TRIED; i++) {
        request.route = &fs_routes[i];
        if (!(s->covered[row] >> i & 1) && is_wanted(s, request.route) &&
            fs_check_operands(&request) == NULL && has_answer(one, &request)) {
            GString *line = g_string_new(NULL);
            fs_put_request(line, &request);
            g_hash_table_add(s->lines, g_string_free(line, FALSE));
            s->covered[row] |= UINT64_C(1) << i;
        }
    }
    s->tried[row]++;
    return true;
}

static void print_groups(GHashTable *lines, bool is_c_api)
{
    GList *sorted = g_list_sort(g_hash_table_get_keys(lines), (GCompareFunc)strcmp);
    for (const char *const *area = fs_areas; *area != NULL; area++) {
        bool is_open = false;
        for (const GList *line = sorted; line != NULL; line = line->next) {
            if (strcmp(fs_operation_of(line->data)->area, *area) != 0) {
                continue;
            }
            if (!is_open) {
                printf(is_c_api ? "\n@group %s/c-witnesses\n"
                                : "\n@group expression/%s-witnesses\n",
                       *area);
                printf("@why A route may have code of its own, with any mistake that is known for "
                       "the operation.\n@rule %s\n",
                       is_c_api ? "CAPI-2" : "ROUTE-1");
            }
            is_open = true;
            puts(line->data);
        }
    }
    g_list_free(sorted);
}

int main(int argc, char **argv)
{
    g_autoptr(fs_vectors) vectors = fs_vectors_load((const char *[]){VECTORS, NULL}, NULL);
    if (argc != 2 || vectors == NULL) {
        fputs("usage: route_witnesses python|c\n", stderr);
        return 2;
    }
    g_autoptr(fs_judge) judge =
        fs_judge_new(fs_full_standard(pf_profile_newest(), FS_LEVEL_DEFAULT));
    g_autoptr(GPtrArray) cases = fs_vectors_cases(vectors, judge);
    g_autoptr(fs_trial) trial = fs_trial_new();
    for (guint i = 0; i < cases->len; i++) {
        const fs_case *one = fs_case_at(cases, i);
        if (one->route == NULL && one->group->edition <= 2 &&
            strlen(one->request) < LONGEST_REQUEST) {
            fs_trial_add(trial, one, i);
        }
    }
    g_autoptr(GHashTable) lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const bool is_c_api = strcmp(argv[1], "c") == 0;
    for (size_t i = 0; i < fs_pitfall_count(); i++) {
        fs_trial_run(trial, fs_pitfall_at(i), take_witness,
                     &(search){cases, is_c_api, .lines = lines});
    }
    printf("# Written by conformance/tools/route_witnesses.c.\n@edition 3\n");
    print_groups(lines, is_c_api);
    return 0;
}
