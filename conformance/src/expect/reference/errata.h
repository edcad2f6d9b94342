/* Cases that a CPython release itself gets wrong: see docs/reference/errata.md. Under that profile,
 * and only there, the release's answer and the right one both pass. */
#ifndef FS_EXPECT_REFERENCE_ERRATA_H
#define FS_EXPECT_REFERENCE_ERRATA_H

#include "expect/reference/reference.h"

/* If an erratum of the reference's profile covers `request`, appends the wrong reply that the
 * release gives and returns the erratum's name; otherwise appends nothing and returns NULL. */
const char *fs_erratum_answer(fs_reference *reference, const fs_request *request, GString *reply);

#endif
