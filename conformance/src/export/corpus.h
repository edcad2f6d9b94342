/* The texts of the cases as a seed corpus, for a fuzzing harness that a user has already. */
#ifndef FS_EXPORT_CORPUS_H
#define FS_EXPORT_CORPUS_H

#include "export/export.h"

/* Writes the directories float, fromhex and format under the output, with one text in each file,
 * and a dictionary beside each. */
bool fs_export_corpus(fs_export_options options, const fs_vectors *vectors, GError **error);

#endif
