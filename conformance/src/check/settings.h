/* What to check, against what, and where the report goes. */
#ifndef FS_CHECK_SETTINGS_H
#define FS_CHECK_SETTINGS_H

#include "base/error.h"
#include "cases/selection.h"
#include "subject/compiled/build.h"
#include "subject/subject.h"

typedef struct fs_settings {
    fs_subject_spec subject;   /* its profile is the chosen one, or the newest */
    const pf_profile *profile; /* NULL unless one was chosen */
    fs_build_options building;
    fs_build
        *build; /* NULL unless the subject is compiled; it then has no command until this is set */
    gboolean strict;
    fs_selection selection;
    char **vectors; /* NULL for the shipped ones */
    gboolean quick;
    gboolean require_all;
    char **waivers; /* globs for rules and causes; or NULL */
    char *baseline;
    gboolean update_baseline;
    char *mend_command;    /* would make the baseline accept this run */
    char *upgrade_command; /* the same, in the newest edition */
    int jobs;
    char *output;
    char *format;
} fs_settings;

#endif
