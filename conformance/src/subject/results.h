/* What a run found, case by case: the input of diagnosis and of reports. */
#ifndef FS_SUBJECT_RESULTS_H
#define FS_SUBJECT_RESULTS_H

#include "cases/vectors/vectors.h"
#include "subject/subject.h"

typedef enum fs_verdict {
    FS_PASS,
    FS_FAIL,
    FS_CRASH,
    FS_TIMEOUT,
    FS_UNSUPPORTED,
    FS_KNOWN, /* a failure that the baseline lists, or that is waived */
    FS_NOT_RUN,
    FS_VERDICT_COUNT
} fs_verdict;

/* "pass", "fail", "crash", "timeout", "unsupported", "known", "not_run". */
extern const char *const fs_verdict_names[FS_VERDICT_COUNT];

/* A named mistake that gives exactly the subject's wrong answer. */
typedef struct fs_cause {
    const char *name;
    const char *mistake; /* starts with "The implementation", or else with "The platform" */
    const char *rule;    /* the chief one that it breaks */
    const char *title;   /* says what is wrong, and has no full stop */
} fs_cause;

typedef struct fs_result {
    const fs_case *asked;
    fs_verdict verdict;
    fs_fault fault;        /* FS_NO_FAULT unless failed, crashed, timed out or known */
    const char *actual;    /* the reply; else "crash", "timeout" or "not-run" */
    const char *detail;    /* as in fs_exchange, or NULL */
    const fs_cause *cause; /* set by diagnosis, or NULL */
    uint64_t weight;       /* how many cases it stands for: 1, unless a sweep kept only a sample */
    const char *waiver;  /* the rule or the cause by which the user made it a known one; or NULL */
    const char *finding; /* its id, once failures are clustered */
    /* For the shrunk case of a finding, which has no weight: the nearest that passes; or NULL. */
    const struct fs_result *nearest;
    const fs_case *origin; /* the case of the run, if diagnosis put a step of it here; or NULL */
    /* Where in the subject it goes wrong: a hash of the top of a sanitizer's stack, or an edge of
     * its coverage that only such failures reach. 0 if that is not known. */
    uint32_t place;
    bool plain_is_right; /* it has a route, and the subject gets each of its plain steps right */
    bool follows;        /* its cause does not give its answer, but that of a case it rests on */
} fs_result;

/* The verdicts of one group. */
typedef struct fs_tally {
    const fs_group *group;
    const char *area; /* the earliest among its cases */
    uint64_t counts[FS_VERDICT_COUNT];
} fs_tally;

/* Every selected case is counted once: under a verdict in its group's tally, or as not checked. */
typedef struct fs_results {
    GPtrArray *tallies; /* of fs_tally, in order of first appearance */
    GArray *kept;       /* of fs_result: every case of a run, a bounded sample of a sweep */
    uint64_t not_checked[FS_REASON_COUNT];
    GHashTable *tally_of_group;
    GStringChunk *texts; /* for those of a kept result that nothing else owns */
    bool any_supported;  /* some case was answered, or crashed or hung the subject */
    bool any_answered;
} fs_results;

fs_results *fs_results_new(void);
void fs_results_free(fs_results *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fs_results, fs_results_free)

/* The result of one exchange; it borrows its texts from both arguments. With `require_all`, an
 * unsupported case is a failure. */
fs_result fs_judge_exchange(const fs_case *asked, const fs_exchange *exchange, bool require_all);

/* Counts a result in its group's tally. */
void fs_results_count(fs_results *results, const fs_result *result);

/* The id of the rule that a failure breaks. A user's group may name a rule of its own. */
const char *fs_result_rule(const fs_result *failure);

/* Whether that rule rests on CPython's behaviour alone. */
static inline bool fs_breaks_only_cpythons_rule(const fs_result *failure)
{
    return fs_basis_of(fs_result_rule(failure)) == FS_CPYTHON_ALONE;
}

static inline fs_result *fs_result_at(const GArray *results, guint index)
{
    return &g_array_index(results, fs_result, index);
}

/* The number of cases with this verdict. */
uint64_t fs_results_total(const fs_results *results, fs_verdict verdict);

#endif
