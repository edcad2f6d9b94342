/* The cases of a module that is vendored: those of every version, and what a baseline knows of
 * them. */
#ifndef FS_EXPORT_VERSIONS_H
#define FS_EXPORT_VERSIONS_H

#include "export/export.h"

/* As fs_export_gather, for every profile unless the user named one. Each case gets the trait
 * "python", its first and last minor version. With a baseline it may get "known": "fails" or
 * "unsteady". */
bool fs_export_gather_versions(fs_export *export, const fs_export_options *options,
                               const fs_vectors *vectors, GError **error);

#endif
