/* How a wrong answer differs from the expected one. */
#ifndef FS_DIAGNOSE_SYMPTOM_H
#define FS_DIAGNOSE_SYMPTOM_H

#include "subject/results.h"

/* Each is true or false of one wrong answer, so a set of them can be true of many. */
typedef enum fs_symptom {
    FS_ZERO_SIGN = 1 << 0,     /* only the sign of a zero differs */
    FS_OTHER_SIGN = 1 << 1,    /* only a sign does */
    FS_ONE_STEP = 1 << 2,      /* the next float or the next int */
    FS_SAME_NUMBER = 1 << 3,   /* another text, which reads as the same float */
    FS_OTHER_PADDING = 1 << 4, /* the same text but for spaces */
    FS_OTHER_TYPE = 1 << 5,
    FS_NO_EXCEPTION = 1 << 6, /* a value for an exception */
    FS_NO_VALUE = 1 << 7,     /* an exception for a value */
    FS_OTHER_EXCEPTION = 1 << 8,
    FS_GARBLED_REPLY = 1 << 9,
    /* These two are about a set of answers, and true of any one. */
    FS_ONE_ANSWER = 1 << 10, /* they are one value, or one type of exception */
    FS_ALL_SEEN = 1 << 11    /* they are no sample */
} fs_symptom;

/* As JSON spells them, in the order of the bits; ends with NULL. */
extern const char *const fs_symptom_names[];

/* A set of fs_symptom. */
unsigned fs_symptoms_of(const fs_result *failure);

/* Appends a word that failures must share to be one finding, such as "value" or "TypeError". */
void fs_put_symptom(GString *word, const fs_result *failure);

#endif
