/* Wrong text for a well-formed spec or template. The mistakes are carried out in printer.c. */
#include "diagnose/pitfalls/text/printer.h"

static const char several[] = "format-mistakes-together";

#define PRINT(mistake)                                                                             \
    "format percent", "fs sf", fs_print, UINT64_C(1) << FS_PRINT_##mistake, .together = several

const fs_pitfall fs_format_pitfalls[] = {
    {"format-ties-away", PRINT(TIES_AWAY)},
    {"format-truncates", PRINT(TRUNCATES)},
    {"format-from-repr", PRINT(FROM_REPR)},
    {"format-keeps-17-digits", PRINT(17_DIGITS)},
    {"format-scales-in-binary", PRINT(SCALES)},
    {"format-in-long-double", PRINT(IN_LONG_DOUBLE)},
    {"format-loses-carry", PRINT(LOSES_CARRY)},
    {"format-f-gives-up-at-1e21", PRINT(REPR_FROM_1E21)},
    {"percent-f-gives-up-at-1e50", PRINT(G_FROM_1E50)},
    {"format-in-32-bytes", PRINT(32_BYTES)},
    {"format-at-most-100-places", PRINT(100_PLACES)},
    {"format-one-digit-exponent", PRINT(SHORT_EXPONENT)},
    {"format-three-digit-exponent", PRINT(LONG_EXPONENT)},
    {"format-g-keeps-zeros", PRINT(G_KEEPS_ZEROS)},
    {"format-g-chooses-before-rounding", PRINT(G_CHOOSES_EARLY)},
    {"format-g-fixed-down-to-1e-6", PRINT(G_FIXED_TO_1E_6)},
    {"format-g-zero-precision-is-default", PRINT(G_ZERO_IS_DEFAULT)},
    {"format-no-type-is-g", PRINT(NO_TYPE_IS_G)},
    {"format-no-type-is-f", PRINT(NO_TYPE_IS_F)},
    {"format-no-type-switches-as-g", PRINT(NO_TYPE_SWITCHES_LATE)},
    {"format-percent-moves-point", PRINT(PERCENT_MOVES_POINT)},
    {"format-drops-negative-zero", PRINT(UNSIGNED_ZERO)},
    {"format-drops-sign-of-rounded-zero", PRINT(ALWAYS_Z)},
    {"format-z-before-rounding", PRINT(Z_BEFORE_ROUNDING)},
    {"format-shows-sign-of-nan", PRINT(SIGNED_NAN)},
    {"format-specials-ignore-sign-option", PRINT(UNSIGNED_SPECIALS)},
    {"format-ignores-space-option", PRINT(NO_SPACE_SIGN)},
    {"format-ignores-alternate-form", PRINT(NO_ALTERNATE)},
    {"format-alternate-g-drops-zeros", PRINT(ALTERNATE_DROPS_ZEROS)},
    {"format-centres-to-the-right", PRINT(CENTRES_RIGHT)},
    {"format-aligns-left-by-default", PRINT(ALIGNS_LEFT)},
    {"format-zeros-before-sign", PRINT(ZEROS_BEFORE_SIGN)},
    {"format-zero-overrides-alignment", PRINT(ZERO_OVERRIDES_ALIGN)},
    {"percent-pads-right-with-zeros", PRINT(ZEROS_ON_THE_RIGHT)},
    {"format-width-omits-sign", PRINT(WIDTH_OMITS_SIGN)},
    {"format-ignores-grouping", PRINT(NO_GROUPS)},
    {"format-leaves-padding-ungrouped", PRINT(UNGROUPED_ZEROS)},
    {"format-starts-with-separator", PRINT(LEADING_SEPARATOR)},
    {"format-underscore-groups-by-four", PRINT(UNDERSCORE_BY_FOUR)},
    {"format-groups-only-padding", PRINT(GROUPS_ONLY_PADDING)},
    {"format-ignores-fraction-grouping", PRINT(NO_FRACTION_GROUPS)},
    {"format-pads-specials-with-spaces", PRINT(SPECIALS_WITH_SPACES)},
    {"format-grouped-specials-unpadded", PRINT(SPECIALS_UNPADDED)},
    {"format-specials-in-lower-case", PRINT(SPECIALS_IN_LOWER_CASE)},
    {.run = NULL}};
