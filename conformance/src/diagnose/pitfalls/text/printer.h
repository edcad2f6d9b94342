/* A formatter of one float that makes any set of the mistakes below. With none it is right. */
#ifndef FS_DIAGNOSE_PITFALLS_TEXT_PRINTER_H
#define FS_DIAGNOSE_PITFALLS_TEXT_PRINTER_H

#include "diagnose/pitfalls/catalogue.h"
#include "diagnose/pitfalls/numeral.h"

/* Bit numbers. The rows of format.c say what each means. */
typedef enum fs_print_mistake {
    FS_PRINT_TIES_AWAY,
    FS_PRINT_TRUNCATES,
    FS_PRINT_FROM_REPR,
    FS_PRINT_17_DIGITS,
    FS_PRINT_SCALES,
    FS_PRINT_IN_LONG_DOUBLE,
    FS_PRINT_LOSES_CARRY,
    FS_PRINT_REPR_FROM_1E21,
    FS_PRINT_G_FROM_1E50,
    FS_PRINT_32_BYTES,
    FS_PRINT_100_PLACES,
    FS_PRINT_SHORT_EXPONENT,
    FS_PRINT_LONG_EXPONENT,
    FS_PRINT_G_KEEPS_ZEROS,
    FS_PRINT_G_CHOOSES_EARLY,
    FS_PRINT_G_FIXED_TO_1E_6,
    FS_PRINT_G_ZERO_IS_DEFAULT,
    FS_PRINT_NO_TYPE_IS_G,
    FS_PRINT_NO_TYPE_IS_F,
    FS_PRINT_NO_TYPE_SWITCHES_LATE,
    FS_PRINT_PERCENT_MOVES_POINT,
    FS_PRINT_UNSIGNED_ZERO,
    FS_PRINT_ALWAYS_Z,
    FS_PRINT_Z_BEFORE_ROUNDING,
    FS_PRINT_SIGNED_NAN,
    FS_PRINT_UNSIGNED_SPECIALS,
    FS_PRINT_NO_SPACE_SIGN,
    FS_PRINT_NO_ALTERNATE,
    FS_PRINT_ALTERNATE_DROPS_ZEROS,
    FS_PRINT_CENTRES_RIGHT,
    FS_PRINT_ALIGNS_LEFT,
    FS_PRINT_ZEROS_BEFORE_SIGN,
    FS_PRINT_ZERO_OVERRIDES_ALIGN,
    FS_PRINT_ZEROS_ON_THE_RIGHT,
    FS_PRINT_WIDTH_OMITS_SIGN,
    FS_PRINT_NO_GROUPS,
    FS_PRINT_UNGROUPED_ZEROS,
    FS_PRINT_LEADING_SEPARATOR,
    FS_PRINT_UNDERSCORE_BY_FOUR,
    FS_PRINT_GROUPS_ONLY_PADDING,
    FS_PRINT_NO_FRACTION_GROUPS,
    FS_PRINT_SPECIALS_WITH_SPACES,
    FS_PRINT_SPECIALS_UNPADDED,
    FS_PRINT_SPECIALS_IN_LOWER_CASE
} fs_print_mistake;

/* A format spec, or the one conversion of a template. */
typedef struct fs_field {
    uint64_t mistakes;
    fs_text before; /* the rest of a template */
    fs_text after;
    fs_text fill; /* empty if none is given */
    char align;   /* each of these is 0 if none is given */
    char sign;
    char separator;
    char fraction_separator;
    char type;
    bool z;
    bool alternate;
    bool zero;
    bool is_template;
    int width;
    int precision; /* or -1 */
} fs_field;

static inline bool fs_makes(const fs_field *field, fs_print_mistake mistake)
{
    return (field->mistakes >> mistake & 1) != 0;
}

/* False if the request is malformed, very wide, or not one conversion by the float rules. */
bool fs_field_read(const fs_attempt *t, fs_field *field);

/* Appends |x|, which is finite, without padding or separators. */
void fs_print_number(GString *text, const fs_field *field, double x);

/* Appends a numeral as repr lays it out: fixed if its point is from `lowest` to `highest`. */
void fs_print_as_repr(GString *text, const fs_numeral *n, int lowest, int highest);

/* The algorithm: its variant is the set of mistakes. */
fs_wrong_algorithm fs_print;

#endif
