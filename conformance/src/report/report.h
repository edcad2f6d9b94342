/* A report: the findings of a run, worst first, and the formats that it is written in. */
#ifndef FS_REPORT_REPORT_H
#define FS_REPORT_REPORT_H

#include "base/error.h"
#include "baseline/baseline.h"
#include "cases/selection.h"

typedef struct fs_report fs_report;

/* Appends an expression that shows a finding's simplest case. Returns whether it was run on the
 * subject and gave the same wrong answer. Where it needs exec, appends its lines to `script` too.
 */
typedef bool fs_reproducer_function(const fs_result *result, GString *python, GString *script,
                                    void *context);

typedef struct fs_report_input {
    const char *subject; /* its name */
    fs_standard standard;
    const fs_selection *selection;
    const char *fingerprint; /* equal for the shards of one run */
    const fs_results *results;
    uint64_t available;   /* the size of the whole suite; 0 if the cases are not from it */
    bool fails_on_a_lack; /* --require-all, without a baseline to record what the subject lacks */
    const GPtrArray *notices;     /* of strings */
    const GPtrArray *narrowed_by; /* of strings: the options that left cases out */
    bool complete;                /* false after an interrupt */
    const fs_baseline *baseline;  /* NULL unless the run is gated */
    const char *baseline_path;
    bool knows_by_fault; /* the known failures are those of a baseline's faults, not of its cases */
    fs_reproducer_function *reproduce;
    void *reproduce_context;
} fs_report_input;

/* Copies what it needs. Known failures make findings too, marked as known, after the others. */
fs_report *fs_report_new(const fs_report_input *input);
void fs_report_free(fs_report *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fs_report, fs_report_free)

/* Whether it is complete, with no fail, crash, timeout or case not run, no drift, and
 * nothing lacking that --require-all asked for. */
bool fs_report_conforms(const fs_report *report);

/* The exit status: one that is incomplete and shows no failure has checked too little to tell. */
int fs_report_status(const fs_report *report);

void fs_report_mark_incomplete(fs_report *report, const char *reason);

/* Makes it a report on one finding, and drops the others if that one is there. Returns whether it
 * is. The id may be one of release 0.1. */
bool fs_report_pick_finding(fs_report *report, const char *id);

typedef void fs_report_writer(const fs_report *report, GString *out);

/* Adds the example of each new finding to a vector file, unless the file has it. */
bool fs_report_add_vectors(const fs_report *report, const char *path, GError **error);

/* For a name of FS_REPORT_FORMATS; else NULL. */
#define FS_REPORT_FORMATS "text, json, junit, tap, html, markdown, bug, test, github or vectors"
fs_report_writer *fs_report_writer_find(const char *format);

/* To `path`, as fs_write_file takes it. */
bool fs_report_write(const fs_report *report, const char *format, const char *path, GError **error);

/* If `path` holds a JSON report, marks it as incomplete there, so that it cannot be merged in place
 * of that of a run which is about to replace it and may fail to. */
void fs_report_withdraw(const char *path);

/* Reads what the json format wrote. */
fs_report *fs_report_read(const char *path, GError **error);

/* One report from the JSON reports of the parts of a run, in a list that ends with NULL. They must
 * not overlap, and no shard may be missing, unless `one_shard` allows a single one alone. */
fs_report *fs_report_merge(char *const *paths, bool one_shard, GError **error);

/* Each writes a table of several subjects' reports by area and, with `by_rule`, one by rule. */
typedef void fs_matrix_writer(const GPtrArray *reports, bool by_rule, GString *out);
fs_matrix_writer fs_write_matrix_html, fs_write_matrix_markdown;

#endif
