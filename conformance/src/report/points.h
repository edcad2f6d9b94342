/* A report as a test harness wants it: one test for each group, so that the list of tests stays the
 * same from run to run, and one each for the baseline, what was not checked, and completion. */
#ifndef FS_REPORT_POINTS_H
#define FS_REPORT_POINTS_H

#include "report/wording.h"

typedef enum fs_point_state {
    FS_POINT_PASSED,
    FS_POINT_FAILED,
    FS_POINT_BROKE,   /* a crash, a timeout or cases not run */
    FS_POINT_SKIPPED, /* wholly unsupported, or with known failures and no others */
    FS_POINT_STATE_COUNT
} fs_point_state;

typedef struct fs_point {
    const char *area;
    const char *name;
    fs_point_state state;
    GString *message; /* one line */
    GString *details; /* whole lines, or nothing */
} fs_point;

/* A new array of fs_point. All of them pass or are skipped exactly if the report conforms. */
GArray *fs_report_points(const fs_report *report);

#endif
