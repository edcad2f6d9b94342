/* The libFuzzer target of `floatspec fuzz --engine libfuzzer`, which builds it with MAP_SIZE
 * defined. It hands each input to floatspec as AFL++ would, and gives libFuzzer the subject's
 * coverage. */
#define _GNU_SOURCE
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/shm.h>
#include <unistd.h>

#ifndef MAP_SIZE
#define MAP_SIZE 65536
#endif

enum { INPUT = 0, THEIR_COMMANDS = 198, THEIR_STATUS = 199 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

__attribute__((section("__libfuzzer_extra_counters"), used)) static uint8_t counters[MAP_SIZE];
static uint8_t *map;
static int commands[2];
static int status[2];

static void require(int holds)
{
    if (!holds) {
        perror("floatspec's bridge");
        _exit(2);
    }
}

static void await_words(size_t count)
{
    uint32_t words[2];
    for (size_t left = count * sizeof *words; left > 0;) {
        const ssize_t got = read(status[0], words, left);
        left -= got > 0 ? (size_t)got : 0; /* libFuzzer's timer interrupts reads. */
    }
}

static void connect_to_floatspec(void)
{
    const int id = shmget(IPC_PRIVATE, MAP_SIZE, IPC_CREAT | 0600);
    map = shmat(id, NULL, 0);
    require(id >= 0 && shmctl(id, IPC_RMID, NULL) == 0 && pipe(commands) == 0 &&
            pipe(status) == 0 && dup2(commands[0], THEIR_COMMANDS) >= 0 &&
            dup2(status[1], THEIR_STATUS) >= 0 && dup2(memfd_create("input", 0), INPUT) >= 0);
    const char *path = getenv("FLOATSPEC_TARGETS");
    FILE *targets = path != NULL ? fopen(path, "a") : NULL;
    require(targets != NULL && fprintf(targets, "%d %d -1\n", (int)getpid(), id) > 0 &&
            fclose(targets) == 0);
    await_words(1);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const uint32_t go = 0;
    if (map == NULL) {
        connect_to_floatspec();
    }
    require(ftruncate(INPUT, (off_t)size) == 0 && pwrite(INPUT, bytes, size, 0) == (ssize_t)size &&
            write(commands[1], &go, sizeof go) == sizeof go);
    await_words(2);
    memcpy(counters, map, MAP_SIZE);
    memset(map, 0, MAP_SIZE);
    return 0;
}
