/* What the file of each area knows about its rules. An operation that needs neither function below
 * is covered by the rule in its row.
 *
 * Leeway is the answers that are not CPython's, but that Python's documentation and IEEE 754 allow.
 * Such an answer breaks a rule of CPython's own and no other, and --documented accepts it. */
#ifndef FS_EXPECT_RULES_AREAS_H
#define FS_EXPECT_RULES_AREAS_H

#include "expect/rules/rules.h"
#include "expect/rules/view.h"

typedef struct fs_area_rules {
    const char *area;
    /* The rule that an answer outside the leeway breaks, which is documented or IEEE 754's; NULL
     * for the rule in the operation's row. After a crash, `actual` is `unsupported`. */
    const char *(*broken)(const fs_view *v, const fs_reply *actual);
    void (*add_leeway)(const fs_view *v);
} fs_area_rules;

extern const fs_area_rules fs_construct_rules, fs_compare_rules, fs_hash_rules, fs_arithmetic_rules,
    fs_round_rules, fs_text_rules, fs_hex_rules, fs_pack_rules, fs_math_rules, fs_libm_rules,
    fs_sums_rules, fs_containers_rules, fs_numbers_rules, fs_json_rules, fs_expression_rules,
    fs_c_api_rules, fs_boundary_rules;

/* Those of its area, unless it is of the C API or a boundary. Never NULL: an area without a file
 * has neither function. */
const fs_area_rules *fs_rules_of(const fs_operation *operation);

/* Puts the case's leeway before `answers`. Where two alternatives hold one answer, the later in the
 * list names the rule that the answer breaks. */
const fs_answer *fs_with_leeway(fs_view v, const fs_answer *answers);

/* Where the documentation names a value but no accuracy, a result must be as close to it as
 * math.isclose demands by default. */
#define FS_CLOSE 1e-9

/* Each adds leeway under a rule of CPython's own. */
void fs_allow(const fs_view *v, const char *rule, const char *reply);
void fs_allow_exception(const fs_view *v, const char *rule);
void fs_allow_anything(const fs_view *v, const char *rule);
void fs_allow_reply(const fs_view *v, const char *rule, const fs_reply *reply);
void fs_allow_value(const fs_view *v, const char *rule, fs_value value);
void fs_allow_float(const fs_view *v, const char *rule, double x);
void fs_allow_either_truth(const fs_view *v, const char *rule);
void fs_allow_other_zero(const fs_view *v, const char *rule); /* if a zero is expected */
void fs_allow_between(const fs_view *v, const char *rule, double low, double high);
void fs_allow_close(const fs_view *v, const char *rule, double share); /* of the same sign */
void fs_allow_close_complex(const fs_view *v, const char *rule, fs_value z);
void fs_allow_numerals(const fs_view *v, const char *rule, fs_likeness likeness);

/* operands.c: what an operand brings to any operation. */
void fs_add_operand_leeway(const fs_view *v);
bool fs_refuses_subclass(const fs_view *v, const fs_reply *actual);
bool fs_mishandles_int(const fs_view *v, const fs_reply *actual);

/* c_api.c: a rule of the C API that comes before all others; or NULL. */
const char *fs_broken_c_rule(const fs_view *v, const fs_reply *actual);

/* What one area shares with another. */
void fs_add_text_leeway(const fs_view *v);
void fs_add_power_leeway(const fs_view *v);
void fs_add_quotient_leeway(const fs_view *v, const char *rule);

#endif
