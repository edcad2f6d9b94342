/* How a baseline spells a case and an answer: as Python, shortened to fit a line. Stored files
 * depend on these spellings. See docs/reference/baselines.md. */
#ifndef FS_BASELINE_NOTATION_H
#define FS_BASELINE_NOTATION_H

#include "protocol/operation.h"

/* Appends the name of a case, such as `1.0 // 0.1` or `1.0 // 0.1 @in-place`. */
void fs_put_case_name(GString *name, const fs_request *request);

/* Appends a well-formed reply, such as `10.0`, `ValueError` or `ValueError('its message')`. */
void fs_put_stored_reply(GString *stored, const fs_operation *operation, const char *reply);

/* The reverse, in the protocol's notation; NULL for a word such as "crash", and for what was
 * shortened. The caller frees it. */
char *fs_reply_of_stored(const fs_operation *operation, const char *stored);

bool fs_stored_is_exception(const char *stored);

/* The first `mark` that is outside a string literal; or NULL. */
char *fs_find_unquoted(const char *text, const char *mark);

/* Cuts the comment from a line, and undoes what an editor may do to its blanks and hex digits. */
void fs_tidy_python(char *line);

#endif
