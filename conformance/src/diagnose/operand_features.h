/* What is out of the ordinary in a request. What shrinking cannot remove, the failure needs. */
#ifndef FS_DIAGNOSE_OPERAND_FEATURES_H
#define FS_DIAGNOSE_OPERAND_FEATURES_H

#include "protocol/operation.h"

/* A set, one bit for each. Of two bits, the lower is the plainer. */
typedef uint32_t fs_operand_features;

fs_operand_features fs_operand_features_of(const fs_request *request);

/* Whether `part` has an option of a spec, or an odd character, and `whole` all that and more. */
bool fs_operand_features_include(fs_operand_features whole, fs_operand_features part);

/* Appends + and a name for each that tells findings apart. */
void fs_put_operand_features(GString *id, fs_operand_features features, bool should_raise);

/* The one with such a name; or 0. */
fs_operand_features fs_operand_feature_named(const char *name);

/* Appends words such as ", given an underscore"; or nothing. */
void fs_say_operand_features(GString *out, fs_operand_features features);

/* The base 2 logarithm of the size of a number or a numeral; a NaN for any other operand. */
double fs_operand_magnitude(const fs_operation *operation, const fs_value *operand);

/* Whether each is short plain text, or a number that is 0 or between about 1e-30 and 1e30 in size.
 */
bool fs_has_everyday_operands(const fs_request *request);

#endif
