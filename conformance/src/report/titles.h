/* Naming findings and operations in words and in Python, from the operation table. */
#ifndef FS_REPORT_TITLES_H
#define FS_REPORT_TITLES_H

#include "report/model.h"

/* Appends a line that says what is wrong. The finding's examples are in their order. */
void fs_say_what_is_wrong(GString *out, const fs_finding *finding);

/* Appends the expression of the operation with this name, such as "math.ldexp(x, n)". */
void fs_say_operation(GString *out, const char *name);

/* What the cases of an area are about; "" if there are no words for it. */
const char *fs_area_summary(const char *area);

#endif
