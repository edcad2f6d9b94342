#include "expect/not_checked.h"

const fs_reason_text fs_reasons[FS_REASON_COUNT] = {
    [FS_NOT_ANNOUNCED] = {"not_announced",
                          "the adapter does not announce the operation or the route",
                          "not announced by the adapter", true},
    [FS_OWN_HASH] = {"own_hash",
                     "the subject has a hash of its own, which only has to be equal for equal "
                     "numbers",
                     "that need CPython's hash", true},
    [FS_LOSES_NAN_BITS] = {"nan_bits_lost", "the subject loses the sign and payload of a NaN",
                           "that need the bits of a NaN", true},
    [FS_NARROW_NUMBERS] = {"narrow_numbers", "the subject's floats or ints have too few bits",
                           "that need wider numbers", true},
    [FS_NO_RIGHT_ANSWER] = {"no_expected_answer", "there is no expected answer for this subject",
                            "without an expected answer", false},
    [FS_NEWER_THAN_BASELINE] = {"newer_than_baseline", "the baseline is of an earlier edition",
                                "newer than the baseline", false},
    [FS_NOT_EXPORTED] = {"not_exported", "the file of requests holds only a part of the selection",
                         "not exported", false},
};
