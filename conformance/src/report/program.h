/* An example as Python source: to read, to paste into a bug report, and to keep as a test. */
#ifndef FS_REPORT_PROGRAM_H
#define FS_REPORT_PROGRAM_H

#include "report/model.h"

/* Turns each __import__('json') into json, and likewise for the other lazy modules. */
void fs_drop_inline_imports(GString *source);

/* A new string of the example's lines, without imports. The last is an expression. */
GString *fs_example_source(const fs_example *example);

/* Appends a whole program that prints one thing on the subject and another on CPython. */
void fs_put_reproducer(GString *out, const fs_example *example);

/* Appends a whole program of at most FS_TEST_LINES lines, which raises AssertionError unless the
 * example gets an answer that the judge accepts. */
enum { FS_TEST_LINES = 21 };
void fs_put_regression_test(GString *out, const fs_report *report, const fs_example *example);

/* Appends a sentence on which other answers pass, if the case has a tolerance. */
void fs_say_tolerance(GString *out, const fs_report *report, const fs_example *example);

/* Whether it is a call of the C API. Its source and its reproducer are then C. */
bool fs_example_is_c(const fs_example *example);

#endif
