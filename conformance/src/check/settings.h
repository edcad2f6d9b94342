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
    fs_build *build; /* NULL unless the subject is compiled; it has no command until this is set */
    gboolean c_api;
    gboolean strict;
    gboolean documented;
    fs_selection selection;
    char *finding; /* the id of the only finding to ask the cases of; or NULL */
    gboolean require_all;
    char **waivers; /* globs for rules and causes; or NULL */
    char *baseline;
    gboolean update_baseline;
    int jobs; /* 0 to suit the machine and the work */
    char *output;
    char *format;
} fs_settings;

static inline fs_level fs_settings_level(const fs_settings *settings)
{
    return settings->strict       ? FS_LEVEL_STRICT
           : settings->documented ? FS_LEVEL_DOCUMENTED
                                  : FS_LEVEL_DEFAULT;
}

#endif
