/* What the files of this folder share: a baseline while a run is held against it. */
#ifndef FS_BASELINE_STATE_H
#define FS_BASELINE_STATE_H

#include "baseline/answer.h"
#include "baseline/baseline.h"
#include "baseline/old_formats.h"

/* The cases of one group with one head: the operation and route with which a request starts. */
typedef struct fs_cell {
    const fs_group *group;
    const fs_operation *operation;
    const fs_route *route;
    const char *head;
    const char *scope;  /* "HEAD GROUP" */
    const char *source; /* as format 3 names its vectors */
    guint unseen;       /* in a sweep, how many passed and so left no sighting */
    bool is_retiring;   /* all that its digest covers was asked */
    /* The rest is what the file says of it. */
    const char *implied;           /* the answer of a case that is not listed */
    const char *implied_elsewhere; /* by a line about any vectors */
    fs_digest *digest;
} fs_cell;

/* An answer that an update must take in. */
typedef struct fs_sighting {
    const fs_case *asked;
    const char *name;
    const char *answer;
    const char *heading;
    const char *second; /* from a second process, if it was wrong in another way */
    bool is_settled;
    bool is_news; /* false if it only moves out of a digest */
} fs_sighting;

struct fs_baseline {
    fs_baseline_options options;
    fs_baseline_file *file;
    fs_judge *judge;
    fs_features changed_features; /* announced now or before, but not both; until one is met */
    const fs_vectors *vectors;    /* these two are NULL in a sweep */
    const GPtrArray *all;
    GHashTable *names; /* of a run's cases, by request */
    GHashTable *cells; /* a set of fs_cell */
    GHashTable
        *owners;      /* from each source of the file that this run has, to its name in format 3 */
    GString *foreign; /* the others */
    GPtrArray *stale; /* of fs_entry */
    GArray *changes[FS_DRIFT_KIND_COUNT];
    GHashTable *changed; /* from a request to its kind and place among them */
    GArray *sightings;
    uint64_t flaky;    /* cases asked that may have more than one answer */
    uint64_t outdated; /* entries whose answers are right by today's matching */
    GStringChunk *texts;
    GString *scratch;
};

/* A copy that the baseline owns; NULL for NULL. */
const char *fs_baseline_text(fs_baseline *baseline, const char *text);

static inline bool fs_says_nothing(const fs_baseline_file *file)
{
    return file->edition == 0 && g_hash_table_size(file->cases) == 0 &&
           g_hash_table_size(file->scopes) == 0;
}

static inline const char *fs_implied_answer(const fs_cell *cell, const fs_case *one)
{
    return fs_case_can_fail(one) ? cell->implied : FS_PASSES;
}

/* baseline.c */
void fs_note_change(fs_baseline *baseline, fs_drift_kind kind, fs_change change);
void fs_note_stale(fs_baseline *baseline, const char *name, const char *recorded);

/* For a result that a digest covers, which knows only whether it was `recorded` as passing. */
void fs_settle_with_digest(fs_baseline *baseline, fs_result *result, bool is_known,
                           const char *recorded);

/* The answer that the baseline would hold for a result. */
const char *fs_answer_of(fs_baseline *baseline, const fs_result *result);

/* Such as "ARITH-4: a // b gives a wrong value". NULL is for a case that is unsupported. */
const char *fs_heading_of(fs_baseline *baseline, const fs_case *one, const fs_result *failure);

/* survey.c */
const char *fs_name_of(fs_baseline *baseline, const char *request); /* valid until the next call */
GHashTable *fs_cells_new(void);
fs_cell *fs_cell_of(fs_baseline *baseline, const fs_case *one);

/* Finds out anew what the file says of this run's vectors and cells. */
void fs_survey_file(fs_baseline *baseline);

/* The name in format 3 of a source of the file, if this run has those vectors; else NULL. */
const char *fs_own_source(const fs_baseline *baseline, const char *source);

/* The line `@unsupported SCOPE` or `@missing SCOPE` that is about the vectors `source`; or NULL. */
const fs_entry *fs_find_scope(const fs_baseline *baseline, const char *scope, const char *source);

/* The caller frees these. The first escapes a name to one word. */
char *fs_baseline_word(const char *name);
char *fs_old_source_name(const char *path);

/* traits.c */
void fs_put_trait_lines(GString *lines, const fs_standard *standard);
void fs_check_features(fs_baseline *baseline, const fs_case *one);

#endif
