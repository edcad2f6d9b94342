/* The writers, one file each. */
#ifndef FS_REPORT_FORMATS_H
#define FS_REPORT_FORMATS_H

#include "report/wording.h"

fs_report_writer fs_write_text, fs_write_json, fs_write_junit, fs_write_tap, fs_write_html,
    fs_write_markdown, fs_write_bugs, fs_write_github, fs_write_vectors, fs_write_tests;

/* One finding as a whole bug report, in Markdown. */
void fs_write_bug(const fs_report *report, const fs_finding *finding, GString *out);

#endif
