/* What is known of each edge in the subject's map of coverage.
 *
 * An edge that comes and goes for one input is noise, as those of a garbage collector are, and is
 * hidden from the engine. A rare edge on which one operation is mostly wrong is a suspect: it tells
 * a fault behind a condition from a common fault of the same operation. The caller holds one lock
 * over all of these. */
#ifndef FS_CHECK_FUZZ_EDGES_H
#define FS_CHECK_FUZZ_EDGES_H

#include "subject/results.h"

typedef struct fs_edges fs_edges;

fs_edges *fs_edges_new(size_t map_size);
void fs_edges_free(fs_edges *edges);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fs_edges, fs_edges_free)

/* A trace is an array of uint32_t: the edges that a run reached, in order. This one empties the
 * map.
 */
void fs_take_trace(uint8_t *map, size_t map_size, GArray *trace);

/* Marks each edge of a trace in an empty map, but for noise. Counts are left out: they mostly tell
 * how often the adapter went round a loop. */
void fs_show_trace(const fs_edges *edges, const GArray *trace, bool hides_easy, uint8_t *map);

/* For the trace of random operands. */
void fs_mark_edges_easy(fs_edges *edges, const GArray *trace);

/* An edge of the trace that no input has reached before; or 0. */
uint32_t fs_new_edge_in(const fs_edges *edges, const GArray *trace);

bool fs_trace_reaches(const GArray *trace, uint32_t number);

/* Two traces of the same input: where they differ is noise. */
void fs_learn_noise(fs_edges *edges, const GArray *trace, const GArray *again);

/* Whether it has an edge that few inputs have reached, and that may yet become a suspect. */
bool fs_trace_is_rare(const fs_edges *edges, const GArray *trace);

/* The trace of one failing case alone: its rare edges that the whole input reached too become
 * suspects. */
void fs_suspect_edges(fs_edges *edges, const GArray *trace, const GArray *whole,
                      const fs_operation *operation);

/* Counts the trace of an input, with its array of fs_result, for and against the suspects in it.
 * Returns whether it is worth keeping more cases for one of them. */
bool fs_weigh_trace(fs_edges *edges, const GArray *trace, const GArray *results);

/* No edge of this trace will become a suspect. */
void fs_acquit_edges(fs_edges *edges, const GArray *trace);

bool fs_is_suspect(const fs_edges *edges, uint32_t number);
/* The suspect in the trace with the most wrong answers; or 0. */
uint32_t fs_suspect_in(const fs_edges *edges, const GArray *trace);

/* How many edges have been reached, without the noise. */
guint fs_edge_count(const fs_edges *edges);

#endif
