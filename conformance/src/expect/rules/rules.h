/* The numbered rules of docs/reference/semantics*.md, which are compiled in. */
#ifndef FS_EXPECT_RULES_RULES_H
#define FS_EXPECT_RULES_RULES_H

#include <glib.h>
#include <stdbool.h>

/* What a rule rests on, strongest first. A rule of a user's own has no known basis. */
typedef enum fs_basis { FS_DOCUMENTED, FS_IEEE, FS_NO_BASIS, FS_CPYTHON_ALONE } fs_basis;

/* As the pages and JSON spell them; NULL for FS_NO_BASIS. */
extern const char *const fs_basis_names[FS_CPYTHON_ALONE + 1];

typedef struct fs_rule {
    const char *id;
    const char *title;     /* Markdown, as is the text */
    const char *statement; /* one sentence of plain text, which makes sense when quoted alone */
    const char *text;      /* that sentence, the details and the examples */
    fs_basis basis;
    const char *source; /* the basis, with the name of any section */
    const char *url;    /* of that section of Python's documentation; or NULL */
    const char *parent; /* the rule of which this is a detail; or NULL */
} fs_rule;

/* In the order of the pages; NULL past the last. */
const fs_rule *fs_rule_at(size_t index);

/* NULL if there is none. */
const fs_rule *fs_rule_find(const char *id);

fs_basis fs_basis_of(const char *id);

#endif
