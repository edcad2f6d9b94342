/* Baselines: a subject's known wrong answers, checked in every direction. See docs/ci.md. */
#ifndef FS_BASELINE_BASELINE_H
#define FS_BASELINE_BASELINE_H

#include "cases/selection.h"
#include "subject/results.h"

typedef enum fs_drift_kind {
    FS_NEW_FAILURE,
    FS_CHANGED_ANSWER,
    FS_NEWLY_UNSUPPORTED,
    FS_UNEXPECTED_PASS,
    FS_STALE_ENTRY,
    FS_CHANGED_TRAIT,
    FS_DRIFT_KIND_COUNT
} fs_drift_kind;

/* One kind of disagreement between a run and its baseline. Any of them fails the run. */
typedef struct fs_drift {
    uint64_t count;
    const char *request;  /* of the first such case */
    const char *recorded; /* the baseline's answer to it, or NULL */
    const char *actual;   /* the subject's, or NULL */
} fs_drift;

typedef struct fs_baseline fs_baseline;

/* `will_update` makes a missing file an empty baseline, and has the answers kept for the update. */
fs_baseline *fs_baseline_load(const char *path, bool will_update, GError **error);
void fs_baseline_free(fs_baseline *baseline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fs_baseline, fs_baseline_free)

/* The edition that a run with this baseline is of, if `chosen` is the user's choice or 0. */
int fs_baseline_edition(const fs_baseline *baseline, int chosen);

/* Appends what the baseline holds, as an update would write it. */
void fs_put_baseline(GString *text, const fs_baseline *baseline);

/* Before the first result: holds the subject's traits against the file's. Otherwise a subject could
 * pass by breaking so badly that its adapter claims an exemption. */
void fs_baseline_begin(fs_baseline *baseline, const fs_standard *standard);

/* Whether the case may be known to crash or hang the subject. */
bool fs_baseline_foresees_death(fs_baseline *baseline, const fs_case *one);

/* For a sweep: takes note of one result, and makes it FS_KNOWN if the baseline lists it. */
void fs_baseline_check(fs_baseline *baseline, fs_judge *judge, fs_result *result);

/* For a run, first: finds what is stale. `all` holds every fs_case of the run's edition, and
 * `quick`, which only an update needs, those that --quick takes of them. Both must outlive the
 * update. */
void fs_baseline_survey(fs_baseline *baseline, const fs_vectors *vectors, const GArray *all,
                        const GArray *quick);

/* Then cuts the selected cases down to a shard. It keeps what one digest covers in one shard, if
 * there are digests enough to share out. */
void fs_baseline_take_shard(fs_baseline *baseline, const fs_selection *selection, GArray *cases);

/* Then gives a new array of the other cases that must be asked for the digests to be checked. */
GArray *fs_baseline_complete(fs_baseline *baseline, const GArray *cases);

/* Then takes an array of fs_result for both, and makes those that it lists FS_KNOWN. The first
 * `selected` are the run's own. */
void fs_baseline_check_run(fs_baseline *baseline, fs_judge *judge, GArray *results, guint selected);

/* Indexed by fs_drift_kind. */
const fs_drift *fs_baseline_drifts(const fs_baseline *baseline);

/* After the last result: adds new strings on what was accepted with a caveat, or left out. */
void fs_baseline_add_notices(const fs_baseline *baseline, GPtrArray *notices);

/* Before an update: asks `fresh`, a new process, for the wrong answers again, to find the flaky
 * ones. Returns whether another process should be asked. */
bool fs_baseline_ask_again(fs_baseline *baseline, fs_judge *judge, fs_subject *fresh);

/* Takes in what was seen, keeps all that was not asked, and appends lines on what has changed. */
void fs_baseline_update(fs_baseline *baseline, GString *changes);

#endif
