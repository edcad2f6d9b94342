/* The catalogue of pitfalls: small, plausible, wrong algorithms. See docs/internals/pitfalls.md. */
#ifndef FS_DIAGNOSE_PITFALLS_PITFALL_H
#define FS_DIAGNOSE_PITFALLS_PITFALL_H

#include "subject/results.h"

typedef struct fs_pitfall fs_pitfall;

size_t fs_pitfall_count(void);
const fs_pitfall *fs_pitfall_at(size_t index);
const fs_pitfall *fs_pitfall_find(const char *name); /* NULL if there is none */
const fs_cause *fs_pitfall_cause(const fs_pitfall *pitfall);

/* Also of a cause that is several pitfalls together. NULL if there is none, or for no name. */
const fs_cause *fs_cause_find(const char *name);

/* Appends the reply of a subject that has this one bug and is otherwise the reference. */
void fs_pitfall_answer(const fs_pitfall *pitfall, fs_reference *reference,
                       const fs_request *request, GString *reply);

/* Sets the cause of each kept failure that a pitfall explains. It never guesses. */
void fs_diagnose(fs_results *results);

/* The same in two steps, between which the caller may gather evidence. The first gives the pitfalls
 * but `hidden` that give some wrong answer, and adds up to `count` such requests of each to
 * `leads`. */
GPtrArray *fs_find_suspects(const fs_results *results, const fs_pitfall *hidden, guint count,
                            GPtrArray *leads);
void fs_diagnose_among(fs_results *results, const GPtrArray *pitfalls);

/* Whether the pitfall gives exactly this wrong answer. */
bool fs_pitfall_explains(const fs_pitfall *pitfall, const fs_result *failure);

#endif
