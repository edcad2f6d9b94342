/* Why a selected case is not asked. Every such case is counted under its reason. */
#ifndef FS_EXPECT_NOT_CHECKED_H
#define FS_EXPECT_NOT_CHECKED_H

#include <stdbool.h>

typedef enum fs_reason {
    FS_IS_CHECKED,
    FS_NOT_ANNOUNCED,
    FS_OWN_HASH,
    FS_LOSES_NAN_BITS,
    FS_NARROW_NUMBERS,
    FS_NO_RIGHT_ANSWER,
    FS_NEWER_THAN_BASELINE,
    FS_NOT_EXPORTED,
    FS_REASON_COUNT
} fs_reason;

typedef struct fs_reason_text {
    const char *key;     /* in a JSON report */
    const char *because; /* completes "12 cases were not checked, because" */
    const char *label;   /* a few words, which complete "12 cases" */
    bool is_a_lack;      /* of the subject's, so --require-all fails on it */
} fs_reason_text;

extern const fs_reason_text fs_reasons[FS_REASON_COUNT];

#endif
