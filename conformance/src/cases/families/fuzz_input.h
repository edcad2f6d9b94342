/* The inputs of `floatspec fuzz`. See docs/guides/fuzz.md.
 *
 * Two bytes pick a source of requests, by a hash of its name, so that a stored input keeps its
 * meaning when sources are added. A third byte picks a family or a route. A family takes the rest
 * as its choices. A raw source takes it as operands, whose bytes stand as they are, so that an
 * engine can copy a constant out of one of the subject's comparisons. */
#ifndef FS_CASES_FAMILIES_FUZZ_INPUT_H
#define FS_CASES_FAMILIES_FUZZ_INPUT_H

#include "cases/families/family.h"

enum { FS_MAX_FUZZ_INPUT = 512 };

/* One thread uses it at a time. */
typedef struct fs_input_reader fs_input_reader;

fs_input_reader *fs_input_reader_new(void);
void fs_input_reader_free(fs_input_reader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fs_input_reader, fs_input_reader_free)

/* Gets a request line, which is well-formed unless it is a program. Groups last for good. */
typedef void fs_line_taker(const char *request, const fs_group *group, void *context);

/* Any bytes are an input, of at most FS_MAX_DECODED requests. */
void fs_read_fuzz_input(fs_input_reader *reader, const uint8_t *bytes, size_t size,
                        fs_line_taker *take, void *context);

bool fs_fuzz_input_is_raw(const uint8_t *bytes, size_t size);

/* For a raw input on the plain route, the number of its source. For any other, 0. */
enum { FS_MAX_SOURCES = 1024 };
unsigned fs_fuzz_input_source(const uint8_t *bytes, size_t size);

#endif
