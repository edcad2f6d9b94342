/* A custom mutator for AFL++ that makes no input. With it, AFL++ does nothing to an input but copy
 * constants from the subject's comparisons into it, which is the first pass of `floatspec fuzz`. */
#include <stddef.h>
#include <stdlib.h>

/* AFL++ goes round its queue for ever. Each input has had its turn long before this many. */
enum { TURNS = 3000 };

void *afl_custom_init(void *engine, unsigned seed);
unsigned afl_custom_fuzz_count(void *turns, const unsigned char *bytes, size_t size);
size_t afl_custom_fuzz(void *turns, unsigned char *bytes, size_t size, unsigned char **made,
                       unsigned char *other, size_t other_size, size_t limit);
void afl_custom_deinit(void *turns);

void *afl_custom_init(void *engine, unsigned seed)
{
    (void)engine, (void)seed;
    return calloc(1, sizeof(int));
}

unsigned afl_custom_fuzz_count(void *turns, const unsigned char *bytes, size_t size)
{
    (void)bytes, (void)size;
    if (++*(int *)turns > TURNS) {
        _Exit(0);
    }
    return 0;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): AFL++ gives the signature. */
size_t afl_custom_fuzz(void *turns, unsigned char *bytes, size_t size, unsigned char **made,
                       unsigned char *other, size_t other_size, size_t limit)
{
    (void)turns, (void)other, (void)other_size, (void)limit;
    *made = bytes;
    return size;
}

void afl_custom_deinit(void *turns)
{
    free(turns);
}
