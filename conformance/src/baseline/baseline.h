/* Baselines: a subject's known failures, checked in every direction. See docs/guides/gate.md. */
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

/* One disagreement between a run and its baseline. Any of them fails the run. */
typedef struct fs_change {
    const char *request;    /* these three in the protocol's notation, where that is known */
    const char *recorded;   /* or NULL */
    const char *actual;     /* or NULL */
    const char *python;     /* the case as the baseline names it */
    const char *story;      /* such as "passed before, and now raises ValueError"; or NULL */
    const char *flaky_line; /* if a second process did not repeat it, a line that allows that */
} fs_change;

typedef struct fs_baseline_options {
    const char *path;
    bool will_update; /* the file need not exist, and the answers are kept for the update */
    bool require_all;
} fs_baseline_options;

typedef struct fs_baseline fs_baseline;

fs_baseline *fs_baseline_load(fs_baseline_options options, GError **error);
void fs_baseline_free(fs_baseline *baseline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fs_baseline, fs_baseline_free)

/* The last edition that the file knows of; 0 for all, if it is empty. */
int fs_baseline_edition(const fs_baseline *baseline);

/* Equal for two files that say the same. */
uint64_t fs_baseline_fingerprint(const fs_baseline *baseline);

/* Before the first result: holds the subject's traits against the file's. Otherwise a subject could
 * pass by breaking so badly that its adapter claims an exemption. The judge must outlive the
 * baseline's use. */
void fs_baseline_begin(fs_baseline *baseline, fs_judge *judge);

/* Then, for a run: finds what is stale. `all` holds every fs_case of the vectors. */
void fs_baseline_survey(fs_baseline *baseline, const fs_vectors *vectors, const GPtrArray *all);

/* Whether the case may be known to crash or hang the subject. */
bool fs_baseline_foresees_death(fs_baseline *baseline, const fs_case *one);

/* Whether the file has anything but a pass for one of the surveyed cases. */
bool fs_baseline_lists(fs_baseline *baseline, const fs_case *one);

/* A case is unsteady if it is flaky, or crashes or hangs the subject. */
typedef enum fs_outlook { FS_WILL_NOT_FAIL, FS_WILL_FAIL, FS_IS_UNSTEADY } fs_outlook;

fs_outlook fs_baseline_outlook(fs_baseline *baseline, const fs_case *one);

/* Whether the file has this very answer for the case, which may be any. It takes no note. */
bool fs_baseline_allows(fs_baseline *baseline, const fs_result *result);

/* After fs_baseline_begin: an error if the traits are not those that were recorded. */
bool fs_baseline_require_traits(const fs_baseline *baseline, GError **error);

/* An error unless it was recorded for Python code, at this level and, unless NULL, for this
 * profile. */
bool fs_baseline_suits_export(const fs_baseline *baseline, fs_level level,
                              const pf_profile *profile, GError **error);

/* Whether a sweep wrote it, or may have: it is empty, or too old to say what wrote it. */
bool fs_baseline_is_of_a_sweep(const fs_baseline *baseline);

/* Takes note of a selected case that the subject is not asked. */
void fs_baseline_pass_over(fs_baseline *baseline, const fs_case *one);

/* Takes note of one result, and makes it FS_KNOWN if the baseline lists it. */
void fs_baseline_check(fs_baseline *baseline, fs_result *result);

/* The same for a run's array of fs_result. Those after the first `selected` are of the cases that
 * fs_baseline_complete added. */
void fs_baseline_check_run(fs_baseline *baseline, GArray *results, guint selected);

/* Of fs_change. */
const GArray *fs_baseline_changes(const fs_baseline *baseline, fs_drift_kind kind);

/* Whether the case is among them. */
bool fs_baseline_has_changed(const fs_baseline *baseline, const fs_case *one);

/* Takes a second result for such a case, from a fresh process that was asked the same before it. */
void fs_baseline_confirm(fs_baseline *baseline, const fs_result *again);

/* After the last result: adds new strings on what was accepted with a caveat, or left out. */
void fs_baseline_add_notices(const fs_baseline *baseline, GPtrArray *notices);

/* Before an update: asks `fresh`, a new process, for the new wrong answers again, to find the flaky
 * ones. Returns whether another process should be asked. */
bool fs_baseline_ask_again(fs_baseline *baseline, fs_subject *fresh);

/* Writes what has changed into the file as it is now, under a lock, so that what another run wrote
 * meanwhile stays. Moves the file to `edition` if that is later. Appends lines to `summary`. */
bool fs_baseline_update(fs_baseline *baseline, int edition, GString *summary, GError **error);

/* For files of formats 1 and 2, each of these keeps to what the release that wrote them did. */

bool fs_baseline_is_old(const fs_baseline *baseline);

void fs_baseline_adjust_standard(const fs_baseline *baseline, const fs_identity *identity,
                                 fs_standard *standard);

/* In place of fs_keep_quick. */
bool fs_baseline_keep_quick(const fs_baseline *baseline, GPtrArray *cases, int edition,
                            GError **error);

/* A digest can only be checked whole, so this appends to `cases` the others that one covers. */
void fs_baseline_complete(fs_baseline *baseline, GPtrArray *cases);
bool fs_baseline_has_digests(const fs_baseline *baseline);

/* Refuses a baseline that was recorded for the other of the two suites. */
bool fs_baseline_check_suite(const fs_baseline *baseline, bool is_c_api, GError **error);

#endif
