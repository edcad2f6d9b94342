/* The catalogue of pitfalls: small, plausible, wrong algorithms. See docs/pitfalls.md. */
#ifndef FS_DIAGNOSE_PITFALLS_PITFALL_H
#define FS_DIAGNOSE_PITFALLS_PITFALL_H

#include "subject/results.h"

typedef struct fs_pitfall fs_pitfall;

size_t fs_pitfall_count(void);
const fs_pitfall *fs_pitfall_at(size_t index);
const fs_pitfall *fs_pitfall_find(const char *name); /* NULL if there is none */
const fs_cause *fs_pitfall_cause(const fs_pitfall *pitfall);

/* Appends the reply of a subject that has this one bug and is otherwise the reference. */
void fs_pitfall_answer(const fs_pitfall *pitfall, fs_reference *reference,
                       const fs_request *request, GString *reply);

/* Sets the cause of each kept failure that a pitfall explains. It never guesses. */
void fs_diagnose(fs_results *results, fs_judge *judge);

/* The same in two steps, between which the caller may gather evidence. The first gives the pitfalls
 * but `hidden` that give some wrong answer, and adds up to `count` such requests of each to
 * `leads`. */
GPtrArray *fs_find_suspects(const fs_results *results, fs_judge *judge, const fs_pitfall *hidden,
                            guint count, GPtrArray *leads);
void fs_diagnose_among(fs_results *results, fs_judge *judge, const GPtrArray *pitfalls);

/* Whether two replies to a request are one answer, but for messages and what is free to vary. */
bool fs_same_answer(fs_judge *judge, const char *request, const char *one, const char *other);

enum { FS_QUICK_LIMIT = 3000 };

/* Cuts an array of fs_case down to a deterministic selection, in the same order and within
 * FS_QUICK_LIMIT, that touches each of its groups and catches each pitfall that the whole does. */
void fs_keep_quick(GArray *cases, fs_judge *judge);

#endif
