/* The families, the exhaustive listings, plans and the candidates for shrinking. */
#include <math.h>

#include "cases/families/exhaustive.h"
#include "cases/families/plan.h"
#include "command.h"
#include "diagnose/shrink_candidates.h"

static GHashTable *new_text_set(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static fs_request parse_canonical(const char *line, fs_arena *arena)
{
    fs_request request;
    fs_arena_reset(arena);
    const char *problem = fs_request_parse(line, arena, &request);
    assert_quietly(problem == NULL, "%.200s: %s", line, problem);
    g_autoptr(GString) spelled = g_string_new(NULL);
    fs_put_request(spelled, &request);
    assert_quietly(strcmp(spelled->str, line) == 0, "%.200s is not the one spelling", line);
    return request;
}

START_TEST(families_draw_well_formed_requests_for_every_operation)
{
    g_autoptr(fs_generator) generator = fs_generator_new();
    g_autoptr(fs_arena) arena = fs_arena_new();
    g_autoptr(GHashTable) operations = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < fs_family_count(); i++) {
        for (uint64_t index = 0; index < 500; index++) {
            const char *line = fs_generate(generator, fs_family_at(i), 5, index);
            g_hash_table_add(operations, (void *)parse_canonical(line, arena).operation);
        }
    }
    ck_assert_uint_eq(g_hash_table_size(operations), fs_operation_count);
}
END_TEST

START_TEST(a_request_depends_on_its_family_seed_and_index_alone)
{
    g_autoptr(fs_generator) used = fs_generator_new();
    for (size_t i = 0; i < fs_family_count(); i++) {
        const fs_family *family = fs_family_at(i);
        int changed_by_seed = 0;
        for (uint64_t index = 0; index < 40; index++) {
            g_autoptr(GString) fresh = g_string_new(NULL);
            fs_family_request(family, 1, index, fresh);
            changed_by_seed += strcmp(fs_generate(used, family, 2, index), fresh->str) != 0;
            assert_quietly(strcmp(fs_generate(used, family, 1, index), fresh->str) == 0,
                           "%s depends on an earlier draw", fs_family_group(family)->name);
        }
        ck_assert_msg(changed_by_seed > 20, "%s ignores its seed", fs_family_group(family)->name);
    }
}
END_TEST

static void assert_rule_exists(const char *semantics, const fs_group *group)
{
    g_autofree char *pattern = g_strdup_printf("^#+ %s\\b", group->rule);
    assert_quietly(group->rule[0] != '\0' &&
                       g_regex_match_simple(pattern, semantics, G_REGEX_MULTILINE, 0),
                   "%s cites no rule", group->name);
}

START_TEST(every_group_cites_a_rule)
{
    g_autofree char *semantics =
        g_strdup(shell("cat \"$SOURCE\"/docs/reference/semantics*.md").out);
    for (size_t i = 0; i < fs_family_count(); i++) {
        assert_rule_exists(semantics, fs_family_group(fs_family_at(i)));
    }
    for (const fs_listing *listing = fs_listings; listing->mode != NULL; listing++) {
        assert_rule_exists(semantics, &listing->group);
    }
}
END_TEST

typedef struct decoded {
    fs_arena *arena;
    int count;
} decoded;

static void check_decoded(const char *request, const fs_family *family, void *context)
{
    (void)family;
    parse_canonical(request, ((decoded *)context)->arena);
    ((decoded *)context)->count++;
}

START_TEST(any_bytes_decode_to_well_formed_requests)
{
    g_autoptr(fs_generator) generator = fs_generator_new();
    g_autoptr(fs_arena) arena = fs_arena_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (const char *const *area = fs_areas; *area != NULL; area++) {
        for (int trial = 0; trial < 4 * FS_FAMILY_IDS; trial++) {
            uint8_t bytes[48] = {(uint8_t)(trial / 4)};
            for (size_t i = 1; i < sizeof bytes; i++) {
                bytes[i] = trial % 4 == 0 ? 0xff : (uint8_t)g_rand_int(random);
            }
            const size_t size = trial % 4 == 1 ? trial > 1 : sizeof bytes;
            decoded seen = {arena, 0};
            fs_decode_input(generator, *area, bytes, size, check_decoded, &seen);
            assert_quietly(seen.count >= 1 && seen.count <= FS_MAX_DECODED, "%d requests",
                           seen.count);
        }
    }
}
END_TEST

static const struct {
    const char *group;
    const char *first;
    const char *last;
} listing_ends[] = {
    {"construct/every-digit", "float s:1\\0;5", "float s:1\\10ffff;5"},
    {"construct/every-space", "float s:\\0;-1.5", "float s:inf\\10ffff;"},
    {"pack/every-half-widened", "unpack s:>e y:\\0;\\0;", "unpack s:<e y:\\ff;\\ff;"},
    {"pack/every-half-narrowed", "pack s:>e f:0000000000000000", "pack s:>e f:fffffc0040000001"},
    {"text/every-binade-repr", "repr f:0000000000000000", "repr f:ffefffffffffffff"},
    {"hex/every-binade-read", "fromhex s:0p-1075", "fromhex s:3fffffffffffffp970"},
    {"text/every-short-spec", "format f:c0934a456d5cfaad s:", "format f:7ff0000000000000 s:dddd"},
    {"text/every-short-template", "percent s:% f:c0934a456d5cfaad",
     "percent s:%%%%% f:7ff0000000000000"},
};

static const fs_listing *find_listing(const char *group)
{
    const fs_listing *listing = fs_listings;
    while (strcmp(listing->group.name, group) != 0) {
        listing++;
    }
    return listing;
}

START_TEST(a_listing_goes_from_end_to_end)
{
    g_autoptr(fs_generator) generator = fs_generator_new();
    const fs_listing *listing = find_listing(listing_ends[_i].group);
    ck_assert_str_eq(fs_listing_request(generator, listing, 0), listing_ends[_i].first);
    ck_assert_str_eq(fs_listing_request(generator, listing, listing->count - 1),
                     listing_ends[_i].last);
}
END_TEST

START_TEST(the_binade_listing_has_both_sides_of_every_power_of_two)
{
    g_autoptr(fs_generator) generator = fs_generator_new();
    g_autoptr(GHashTable) listed = new_text_set();
    const fs_listing *listing = find_listing("hash/every-binade");
    for (unsigned i = 0; i < listing->count; i++) {
        g_hash_table_add(listed, g_strdup(fs_listing_request(generator, listing, i)));
    }
    g_autoptr(GString) line = g_string_new(NULL);
    for (int exponent = -1074; exponent <= 1023; exponent++) {
        const double power = ldexp(1.0, exponent);
        const double edges[] = {nextafter(power, 0), power, nextafter(power, INFINITY)};
        for (size_t i = 0; i < 2 * G_N_ELEMENTS(edges); i++) {
            fs_put_float(g_string_assign(line, "hash"), i % 2 ? -edges[i / 2] : edges[i / 2]);
            assert_quietly(g_hash_table_contains(listed, line->str), "no %s", line->str);
        }
    }
}
END_TEST

static void note_group(const fs_case *drawn, void *groups)
{
    g_hash_table_add(groups, (void *)drawn->group);
}

/* Shard counts that share a factor with the number of turns are the ones at risk. */
START_TEST(every_shard_meets_every_family)
{
    g_autoptr(fs_judge) judge =
        fs_judge_new(fs_full_standard(pf_profile_newest(), FS_LEVEL_STRICT));
    g_autoptr(fs_plan) plan =
        fs_plan_new(&(fs_plan_spec){.seed = 1}, fs_judge_standard(judge), NULL);
    g_autoptr(fs_plan_reader) reader = fs_plan_reader_new(plan, judge);
    uint64_t turns = 0;
    size_t families = 0;
    for (size_t i = 0; i < fs_family_count(); i++) {
        if (!g_str_has_prefix(fs_family_group(fs_family_at(i))->rule, "CAPI-")) {
            turns += fs_family_weight(fs_family_at(i));
            families++;
        }
    }
    const uint64_t strides[] = {1, 2, turns};
    g_autoptr(GHashTable) groups = g_hash_table_new(NULL, NULL);
    for (uint64_t i = 0; i < (_i == 0 ? families : 20 * turns); i++) {
        fs_plan_read(reader, i * strides[_i], note_group, groups);
    }
    ck_assert_uint_eq(g_hash_table_size(groups), families);
}
END_TEST

static const char *const simplifications[][2] = {
    {"repr f:400921fb54442d18", "repr f:40091eb851eb851f"}, /* pi to 3.14 */
    {"repr f:fff0000000000123", "repr f:7ff8000000000000"},
    {"hash i:-1000000000000000000000011", "hash i:-1000000000000000000000001"},
    {"lt f:4630000000000000 i:10000000000000000000000005",
     "lt f:4340000000000000 i:20000000000001"},
    {"truediv i:30000000000000007 i:20000000000000009", "truediv i:3 i:2"},
    {"mod f:4058000000000000 f:4050000000000000", "mod f:3ff8000000000000 f:3ff0000000000000"},
    {"float s:1\\1d7ce;\\d800;", "float s:1\\d800;"},
    {"float a:1\\ff;", "float y:1\\ff;"},
    {"float o:i:5|float=raise|index=i:7", "float o:i:5|index=i:7"},
    {"float o:i:5|index=sub:i:7", "float o:i:5|index=sub:i:0"},
};

START_TEST(candidates_include_the_natural_step)
{
    g_autoptr(fs_arena) arena = fs_arena_new();
    const fs_request request = parse_canonical(simplifications[_i][0], arena);
    g_autoptr(GPtrArray) lines = fs_shrink_candidates(&request);
    ck_assert(g_ptr_array_find_with_equal_func(lines, simplifications[_i][1], g_str_equal, NULL));
}
END_TEST

START_TEST(candidates_are_bounded_and_leave_the_request_alone)
{
    g_autoptr(fs_generator) generator = fs_generator_new();
    g_autoptr(fs_arena) arena = fs_arena_new();
    g_autoptr(GString) after = g_string_new(NULL);
    for (size_t i = 0; i < 6 * fs_family_count(); i++) {
        const char *line = fs_generate(generator, fs_family_at(i / 6), 3, i);
        const fs_request request = parse_canonical(line, arena);
        g_autoptr(GPtrArray) lines = fs_shrink_candidates(&request);
        fs_put_request(g_string_truncate(after, 0), &request);
        assert_quietly(strcmp(after->str, line) == 0 && lines->len < 5000, "%.200s", line);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, families_draw_well_formed_requests_for_every_operation);
    tcase_add_test(tests, a_request_depends_on_its_family_seed_and_index_alone);
    tcase_add_test(tests, every_group_cites_a_rule);
    tcase_add_test(tests, any_bytes_decode_to_well_formed_requests);
    tcase_add_loop_test(tests, a_listing_goes_from_end_to_end, 0, G_N_ELEMENTS(listing_ends));
    tcase_add_test(tests, the_binade_listing_has_both_sides_of_every_power_of_two);
    tcase_add_loop_test(tests, every_shard_meets_every_family, 0, 3);
    tcase_add_loop_test(tests, candidates_include_the_natural_step, 0,
                        G_N_ELEMENTS(simplifications));
    tcase_add_test(tests, candidates_are_bounded_and_leave_the_request_alone);
}
