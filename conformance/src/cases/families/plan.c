#include "cases/families/plan.h"

#include "cases/families/draw.h"
#include "cases/families/exhaustive.h"
#include "cases/families/inputs.h"
#include "expect/reference/float32_math.h"

/* A part with no selected case in this many steps is taken to have none. */
enum { PROBES = 1024 };

/* Exactly one of the three pointers is set. */
typedef struct part {
    const fs_family *family;
    const fs_listing *listing;
    const fs_input *input;
    uint64_t steps;
} part;

struct fs_plan {
    uint64_t seed;
    fs_selection selection;
    int known_edition;
    GArray *parts;     /* in a seeded plan, each family comes as often as its weight */
    GArray *unchecked; /* the parts whose selected cases are all not checked */
    bool is_seeded;
};

struct fs_plan_reader {
    const fs_plan *plan;
    fs_judge *judge;
    fs_generator *generator;
    const fs_selection *selection;
    fs_case_function *each; /* or NULL */
    void *context;
    bool found;           /* a case to check */
    bool found_unchecked; /* one to count only */
};

static const part *part_at(const fs_plan *plan, size_t index)
{
    return &g_array_index(plan->parts, part, index);
}

fs_plan_reader *fs_plan_reader_new(const fs_plan *plan, fs_judge *judge)
{
    fs_plan_reader *reader = g_new(fs_plan_reader, 1);
    *reader = (fs_plan_reader){.plan = plan,
                               .judge = judge,
                               .generator = fs_generator_new(),
                               .selection = &plan->selection};
    return reader;
}

void fs_plan_reader_free(fs_plan_reader *reader)
{
    fs_generator_free(reader->generator);
    g_free(reader);
}

/* A draw that no answer could fail is no case. */
static void offer(fs_plan_reader *reader, const char *line, const fs_group *group)
{
    if ((line = fs_request_in_suite(reader->judge, line)) == NULL) {
        return;
    }
    const fs_case sketch = {line, .operation = fs_operation_of(line), .group = group};
    if (sketch.operation != NULL && !fs_selection_admits(reader->selection, &sketch)) {
        return;
    }
    fs_case *drawn = fs_case_to_draw(reader->judge, line, group);
    if (drawn == NULL) {
        g_error("%s drew the malformed request '%s'", group->name, line);
    }
    if (!fs_case_can_fail(drawn) && !fs_reasons[drawn->not_checked].is_a_lack) {
        return;
    }
    fs_case_limit_to_edition(drawn, reader->plan->known_edition);
    *(drawn->not_checked == FS_IS_CHECKED ? &reader->found : &reader->found_unchecked) = true;
    if (reader->each != NULL) {
        reader->each(drawn, reader->context);
    }
}

static void offer_decoded(const char *line, const fs_family *family, void *reader)
{
    offer(reader, line, fs_family_group(family));
}

/* Returns whether the step has a case to check. */
static bool read_part(fs_plan_reader *reader, const part *from, uint64_t seed, uint64_t step)
{
    fs_generator *g = reader->generator;
    reader->found = false;
    if (from->family != NULL) {
        offer(reader, fs_generate(g, from->family, seed, step), fs_family_group(from->family));
    } else if (from->listing != NULL) {
        offer(reader, fs_listing_request(g, from->listing, step), &from->listing->group);
    } else if (from->input != NULL) {
        fs_decode_input(g, from->input->area, (const uint8_t *)from->input->bytes,
                        from->input->size, offer_decoded, reader);
    }
    return reader->found;
}

typedef struct relay {
    fs_case_function *each;
    void *context;
} relay;

static void pass_on_unchecked(const fs_case *drawn, void *context)
{
    const relay *to = context;
    if (drawn->not_checked != FS_IS_CHECKED) {
        to->each(drawn, to->context);
    }
}

/* Such a family takes no turn, so that the others draw the same cases. It is counted once a round.
 */
static void read_unchecked(fs_plan_reader *reader, const part *from, uint64_t step)
{
    relay to = {reader->each, reader->context};
    reader->each = pass_on_unchecked;
    reader->context = &to;
    read_part(reader, from, reader->plan->seed, step);
    reader->each = to.each;
    reader->context = to.context;
}

void fs_plan_read(fs_plan_reader *reader, uint64_t step, fs_case_function *each, void *context)
{
    const fs_plan *plan = reader->plan;
    reader->each = each;
    reader->context = context;
    if (plan->is_seeded) {
        /* Each round of the families starts at a new place, so that no shard misses one. */
        const uint64_t count = plan->parts->len;
        const part *from = part_at(plan, (size_t)((step + fs_mix(step / count) % count) % count));
        for (guint i = 0; step % count == 0 && i < plan->unchecked->len; i++) {
            read_unchecked(reader, &g_array_index(plan->unchecked, part, i), step);
        }
        while (!read_part(reader, from, plan->seed, step)) {
            step += FS_MAX_STEPS;
        }
        return;
    }
    const part *from = part_at(plan, 0);
    for (; step >= from->steps; from++) {
        step -= from->steps;
    }
    read_part(reader, from, 0, step);
}

uint64_t fs_plan_steps(const fs_plan *plan)
{
    uint64_t steps = 0;
    for (guint i = 0; i < plan->parts->len; i++) {
        steps += part_at(plan, i)->steps;
    }
    return MIN(steps, FS_MAX_STEPS);
}

static bool has_case(fs_plan_reader *reader, const part *from)
{
    for (uint64_t step = 0; step < MIN(from->steps, PROBES); step++) {
        fs_judge_forget(reader->judge);
        if (read_part(reader, from, 0, step)) {
            return true;
        }
    }
    return false;
}

static void add_part(fs_plan *plan, fs_plan_reader *reader, part added)
{
    reader->found_unchecked = false;
    if (has_case(reader, &added) || (reader->found_unchecked && !plan->is_seeded)) {
        g_array_append_val(plan->parts, added);
    } else if (reader->found_unchecked) {
        g_array_append_val(plan->unchecked, added);
    }
}

/* Every family comes once before any comes twice, so a short sweep still touches them all. */
static void add_families(fs_plan *plan, fs_plan_reader *reader)
{
    for (size_t i = 0; i < fs_family_count(); i++) {
        add_part(plan, reader, (part){.family = fs_family_at(i), .steps = FS_MAX_STEPS});
    }
    const guint count = plan->parts->len;
    for (unsigned turn = 2; turn <= FS_MAX_WEIGHT; turn++) {
        for (guint i = 0; i < count; i++) {
            const part again = *part_at(plan, i);
            if (fs_family_weight(again.family) >= turn) {
                g_array_append_val(plan->parts, again);
            }
        }
    }
}

static bool add_listings(fs_plan *plan, fs_plan_reader *reader, const char *const *modes,
                         GError **error)
{
    for (const char *const *mode = modes; *mode != NULL; mode++) {
        const fs_listing *listing = fs_listings;
        while (listing->mode != NULL && strcmp(listing->mode, *mode) != 0) {
            listing++;
        }
        if (listing->mode == NULL && strcmp(*mode, "all") != 0) {
            return fs_fail(error, "--exhaustive takes " FS_EXHAUSTIVE_MODES ", not '%s'", *mode);
        }
    }
    for (const fs_listing *listing = fs_listings; listing->mode != NULL; listing++) {
        if (g_strv_contains(modes, "all") || g_strv_contains(modes, listing->mode)) {
            add_part(plan, reader, (part){.listing = listing, .steps = listing->count});
        }
    }
    return true;
}

/* A mistyped glob among good ones would silently check less than was asked for. */
static bool check_only_globs(const fs_plan *plan, fs_plan_reader *reader, GError **error)
{
    for (char **glob = plan->selection.only; glob != NULL && *glob != NULL; glob++) {
        const fs_selection alone = {.only = (char *[]){*glob, NULL}};
        bool found = false;
        reader->selection = &alone;
        for (guint i = 0; i < plan->parts->len && !found; i++) {
            found = has_case(reader, part_at(plan, i));
        }
        reader->selection = &plan->selection;
        if (!found) {
            return fs_fail(error,
                           "nothing to check: --only '%s' selects no case of this sweep; "
                           "floatspec list families shows the groups",
                           *glob);
        }
    }
    return true;
}

static bool add_parts(fs_plan *plan, fs_plan_reader *reader, const fs_plan_spec *spec,
                      GError **error)
{
    if (plan->is_seeded) {
        add_families(plan, reader);
    }
    if (spec->modes != NULL &&
        !add_listings(plan, reader, (const char *const *)spec->modes, error)) {
        return false;
    }
    for (guint i = 0; spec->inputs != NULL && i < spec->inputs->len; i++) {
        add_part(plan, reader, (part){.input = spec->inputs->pdata[i], .steps = 1});
    }
    return check_only_globs(plan, reader, error) &&
           (plan->parts->len > 0 || fs_fail(error, "nothing to check: no case is selected"));
}

fs_plan *fs_plan_new(const fs_plan_spec *spec, const fs_standard *standard, GError **error)
{
    fs_plan *plan = g_new(fs_plan, 1);
    *plan = (fs_plan){spec->seed,
                      spec->selection,
                      spec->known_edition,
                      g_array_new(FALSE, FALSE, sizeof(part)),
                      g_array_new(FALSE, FALSE, sizeof(part)),
                      spec->modes == NULL && spec->inputs == NULL};
    g_autoptr(fs_judge) judge = fs_judge_new(*standard);
    fs_plan_reader *reader = fs_plan_reader_new(plan, judge);
    const bool filled = add_parts(plan, reader, spec, error);
    fs_plan_reader_free(reader);
    if (!filled) {
        g_clear_pointer(&plan, fs_plan_free);
    }
    return plan;
}

void fs_plan_free(fs_plan *plan)
{
    g_array_unref(plan->parts);
    g_array_unref(plan->unchecked);
    g_free(plan);
}
