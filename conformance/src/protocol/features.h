/* What came after edition 1, and so is asked only of an adapter that announces it. A feature has
 * the name of an operation, the letter of an operand kind and a colon, or @ and a route. */
#ifndef FS_PROTOCOL_FEATURES_H
#define FS_PROTOCOL_FEATURES_H

#include "protocol/route.h"

/* A set of features; all zero is the empty one. */
typedef struct fs_features {
    bool any;
    bool operations[FS_MAX_OPERATIONS];
    unsigned kinds;
    uint64_t routes;
} fs_features;

fs_features fs_every_feature(void);

/* Removes those named in a list split by commas. Other names are ignored. */
void fs_features_remove(fs_features *features, const char *names);

/* Appends their names, split by commas. */
void fs_put_features(GString *names, const fs_features *features);

/* Whether a well-formed request for this operation uses any of them. */
bool fs_features_used(const fs_features *features, const fs_operation *operation,
                      const char *request);

#endif
