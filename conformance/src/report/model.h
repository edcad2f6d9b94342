/* What a report holds. Every text in it is valid UTF-8 without control characters, and one line
 * unless said otherwise, so a format has only its own syntax to escape. */
#ifndef FS_REPORT_MODEL_H
#define FS_REPORT_MODEL_H

#include "diagnose/diagnosis.h"
#include "diagnose/symptom.h"
#include "expect/rules/rules.h"
#include "report/report.h"

enum { FS_REPORT_SCHEMA = 1 };

typedef uint64_t fs_counts[FS_VERDICT_COUNT];

/* The simplest of a finding's cases in one group. */
typedef struct fs_example {
    const char *group;
    const char *why;
    uint64_t count;
    fs_fault fault;
    const char *rule;    /* that it breaks */
    const char *request; /* these three in the protocol's notation */
    const char *expected;
    const char *actual;
    const char *python;
    const char *script;  /* the same in several lines, the last an expression; "" if it takes one */
    bool plain_is_right; /* as in fs_result */
    bool confirmed;      /* the subject gave this answer to the expression too */
    const char *expected_python;
    const char *actual_python;
    const char *detail; /* several lines; "" if none */
    bool shrunk;        /* it is the finding's own example, and may be none of the group's cases */
    const char *nearest_python; /* the nearest case that passes, and its answer; or "" */
    const char *nearest_answer;
    unsigned shared;    /* the set of fs_symptom that all of its cases have */
    uint64_t following; /* how many of them only rest on a case that the cause explains */
    bool typical;       /* its group is about its rule; set by fs_report_add_example */
} fs_example;

/* The order of findings, worst first. */
typedef enum fs_harm {
    FS_HARM_CRASH,
    FS_HARM_HANG,
    FS_HARM_EVERYDAY_VALUE,
    FS_HARM_UNUSUAL_VALUE, /* also a value where CPython raises */
    FS_HARM_REFUSAL,
    FS_HARM_MISSING,
    FS_HARM_EXCEPTION_TYPE,
    FS_HARM_UNDOCUMENTED,
    FS_HARM_WORDING,
    FS_HARM_COUNT
} fs_harm;

typedef struct fs_harm_text {
    const char *key; /* in a JSON report */
    const char *heading;
} fs_harm_text;

extern const fs_harm_text fs_harms[FS_HARM_COUNT];

/* The failures that one bug seems to make: see diagnose/cluster.h. */
typedef struct fs_finding {
    const char *id;
    bool known;
    const char *cause; /* these two are "" if there is none */
    const char *mistake;
    const char *rule; /* these three follow from its first example, once the report is sorted */
    const char *title;
    fs_harm harm;
    GArray *examples; /* of fs_example, worst and simplest first; never empty */
} fs_finding;

typedef struct fs_group_row {
    const char *name;
    const char *area;
    const char *rule;
    fs_counts counts;
} fs_group_row;

/* How many cases of an operation got no answer. */
typedef struct fs_gap {
    const char *operation;
    uint64_t count;
} fs_gap;

/* The changes of one kind. Their texts have "" for NULL. */
typedef struct fs_drift {
    uint64_t count; /* a report of release 0.1 holds only the first of its cases */
    GArray *cases;  /* of fs_change, simplest first */
} fs_drift;

/* A report is uploaded and shared, so it never repeats the command, which may hold a secret. */
#define FS_HOW_TO_ACCEPT "run the same command with --update-baseline"

struct fs_report {
    const char *subject;
    const char *profile;
    fs_level level;
    int hash_bits;
    bool complete;
    const char *selection; /* the fingerprint */
    unsigned shard;        /* from 1 */
    unsigned shard_count;
    uint64_t available; /* these two as in fs_report_input */
    bool fails_on_a_lack;
    uint64_t not_checked[FS_REASON_COUNT];
    GPtrArray *notices;
    GPtrArray *narrowed_by;
    GArray *groups;      /* of fs_group_row, by area and name */
    GArray *findings;    /* of fs_finding, worst first and the known ones last */
    GArray *unsupported; /* of fs_gap, by name */
    GArray *waived;      /* likewise, with a rule or a cause for the operation */
    GArray *not_run;     /* likewise, whether or not a baseline lists them */

    const char *picked;   /* the id that --finding gave, or NULL */
    bool knows_by_fault;  /* as in fs_report_input */
    const char *baseline; /* its path, or NULL */
    fs_drift drifts[FS_DRIFT_KIND_COUNT];
    GHashTable *changed; /* the set of their requests */

    GStringChunk *texts;
};

/* As JSON spells them. */
extern const char *const fs_drift_names[FS_DRIFT_KIND_COUNT];

fs_report *fs_report_new_empty(void);

/* Returns a clean copy that the report owns; "" for NULL. */
const char *fs_report_line(fs_report *report, const char *text);

/* Each copies the texts it is given, and adds to what the report has under the same name. A group
 * is added before its examples. */
void fs_report_add_text(fs_report *report, GPtrArray *list, const char *text);
void fs_report_add_group(fs_report *report, const fs_group_row *row);
void fs_report_add_gap(fs_report *report, GArray *gaps, const char *operation, uint64_t count);
void fs_report_add_change(fs_report *report, fs_drift_kind kind, fs_change change);
void fs_report_add_example(fs_report *report, const fs_finding *finding, const fs_example *example);

/* Puts everything in its order, after the last addition. */
void fs_report_sort(fs_report *report);

/* Its parts. */
void fs_rank_findings(fs_report *report);
int fs_compare_examples(const void *left, const void *right);

/* The cases that were not asked, for any reason. */
uint64_t fs_report_not_checked(const fs_report *report);

/* Whether --require-all fails it for cases that the subject could not be asked. */
bool fs_report_lacks_required(const fs_report *report);

/* Sums the groups of an area, or with NULL all of them, and returns the number of cases. */
uint64_t fs_report_counts(const fs_report *report, const char *area, fs_counts counts);
void fs_counts_add(fs_counts sum, const fs_counts more);
uint64_t fs_counts_total(const fs_counts counts);

/* Fail, crash and timeout together. */
uint64_t fs_counts_failed(const fs_counts counts);

/* Those and the known ones. */
static inline uint64_t fs_counts_wrong(const fs_counts counts)
{
    return fs_counts_failed(counts) + counts[FS_KNOWN];
}

/* Of the cases checked, from 0 to 1. */
static inline double fs_share_wrong(const fs_counts counts)
{
    return (double)fs_counts_wrong(counts) /
           (double)MAX(fs_counts_wrong(counts) + counts[FS_PASS], 1);
}

/* How many findings are not known ones. They come first. */
size_t fs_report_new_findings(const fs_report *report);

/* How many a format shows that leaves out the known ones, unless --finding picked one. */
static inline size_t fs_report_shown_findings(const fs_report *report)
{
    const size_t count = fs_report_new_findings(report);
    return count == 0 && report->picked != NULL ? MIN(report->findings->len, 1) : count;
}

/* The area with the largest share of wrong answers; NULL if there is no wrong answer. */
const char *fs_report_worst_area(const fs_report *report);

bool fs_report_drifted(const fs_report *report);
uint64_t fs_finding_count(const fs_finding *finding);
uint64_t fs_finding_following(const fs_finding *finding);

/* A message is CPython's alone, whatever the rule. */
fs_basis fs_finding_basis(const fs_finding *finding);

/* The set of fs_symptom that all of its cases have. */
unsigned fs_finding_symptoms(const fs_finding *finding);

/* NULL if there is none. The name is one of the report's own texts. */
const fs_group_row *fs_report_group(const fs_report *report, const char *name);

/* Why the subject's reply does not parse; or NULL. */
const char *fs_example_garbled(const fs_example *example);

/* The area of the example's operation. */
const char *fs_example_area(const fs_example *example);

/* Whether both answers are single floats; if so, gives them. */
bool fs_example_floats(const fs_example *example, double *expected, double *actual);

/* The distance between its floats where that says something: both finite, of one sign, and close.
 * Otherwise 0. */
uint64_t fs_example_ulps(const fs_example *example);

static inline const fs_finding *fs_finding_at(const fs_report *report, size_t index)
{
    return &g_array_index(report->findings, fs_finding, index);
}

static inline const fs_example *fs_example_at(const fs_finding *finding, size_t index)
{
    return &g_array_index(finding->examples, fs_example, index);
}

static inline const fs_group_row *fs_group_at(const fs_report *report, size_t index)
{
    return &g_array_index(report->groups, fs_group_row, index);
}

#endif
