/* The numbered rules of docs/semantics*.md, which are compiled in. */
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
    const char *title; /* Markdown, as is the text */
    const char *text;  /* the paragraphs and examples between the heading and the basis */
    fs_basis basis;
    const char *source; /* the basis in full, with any section */
} fs_rule;

/* In the order of the pages; NULL past the last. */
const fs_rule *fs_rule_at(size_t index);

/* NULL if there is none. */
const fs_rule *fs_rule_find(const char *id);

fs_basis fs_basis_of(const char *id);

#endif
