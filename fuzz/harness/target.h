/* What every fuzz target shares. See docs/internals/fuzzing.md. */
#ifndef FZ_HARNESS_TARGET_H
#define FZ_HARNESS_TARGET_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Each target defines this. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* Prints a finding and aborts, so that the engine saves the input. */
G_NORETURN void fz_finding(const char *format, ...) G_GNUC_PRINTF(1, 2);

#define fz_require(condition, ...)                                                                 \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fz_finding(__VA_ARGS__);                                                               \
        }                                                                                          \
    } while (0)

/* Says why nothing can be checked, and ends the whole run with status 2 and no input saved. */
G_NORETURN void fz_give_up(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Call at the start of each input. */
void fz_begin_input(void);

/* How many cases this process has checked; a target adds to it. */
extern uint64_t fz_checked;

#endif
