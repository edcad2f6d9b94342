/* A format spec, or the one field of a % template, taken apart. */
#ifndef FS_EXPECT_RULES_FIELD_H
#define FS_EXPECT_RULES_FIELD_H

#include "expect/rules/view.h"

/* A character is 0 where the option is absent. */
typedef struct fs_field {
    bool is_template;
    fs_text before, after; /* the text of a template around its field, as it is written out */
    fs_text fill;          /* empty if it is not given */
    char align;
    char sign;
    bool has_z;
    bool is_alternate;
    bool has_zero;
    size_t width;
    char separator;
    bool has_point;
    long precision; /* -1 without digits */
    char fraction_separator;
    char type; /* for repr() and str() it is r, as in a template */
} fs_field;

/* Of the case's spec or template. False if that is malformed or has digits outside ASCII. */
bool fs_field_of(const fs_view *v, fs_field *field);

/* The spec or template itself, and the number that the case formats. */
fs_text fs_field_text(const fs_view *v);
double fs_field_number(const fs_view *v);

/* Whether the field writes the digits of repr(). */
bool fs_field_is_repr(const fs_field *field);

/* The reference's text for the number under this field, with no padding, grouping, cutting or
 * text around it. It is empty if the reference raises. */
fs_text fs_bare_text(const fs_view *v, const fs_field *field);

/* Choices in padding that the documentation leaves open; none of them is CPython's. */
typedef enum fs_padding {
    FS_ODD_FILL_LEFT = 1 << 0,
    FS_SPACES_FOR_ZEROS = 1 << 1,
    FS_ZEROS_UNGROUPED = 1 << 2
} fs_padding;

/* The whole text for a bare one. `padding` is a set of fs_padding. */
fs_text fs_lay_out(const fs_view *v, const fs_field *field, const char *bare, unsigned padding);

#endif
