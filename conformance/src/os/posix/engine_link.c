#include "os/engine_link.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/shm.h>
#include <unistd.h>

enum { INPUT, COMMANDS, STATUS, DESCRIPTORS };

struct fs_engine_link {
    int descriptors[DESCRIPTORS];
    uint8_t *map;
};

fs_engine_link *fs_engine_link_open(int target, int map)
{
    static const int numbers[DESCRIPTORS] = {0, 198, 199};
    fs_engine_link *link = g_new(fs_engine_link, 1);
    void *attached = shmat(map, NULL, 0);
    link->map = (intptr_t)attached != -1 ? attached : NULL;
    int problem = link->map == NULL ? errno : 0;
    for (size_t i = 0; i < DESCRIPTORS; i++) {
        g_autofree char *path = g_strdup_printf("/proc/%d/fd/%d", target, numbers[i]);
        link->descriptors[i] =
            open(path, (i == STATUS ? O_WRONLY : O_RDONLY) | O_CLOEXEC | O_NONBLOCK);
        problem = link->descriptors[i] < 0 ? errno : problem;
    }
    if (problem != 0) {
        g_clear_pointer(&link, fs_engine_link_free);
        errno = problem;
    }
    return link;
}

void fs_engine_link_free(fs_engine_link *link)
{
    for (size_t i = 0; i < DESCRIPTORS; i++) {
        if (link->descriptors[i] >= 0) {
            close(link->descriptors[i]);
        }
    }
    if (link->map != NULL) {
        shmdt(link->map);
    }
    g_free(link);
}

uint8_t *fs_engine_link_map(const fs_engine_link *link)
{
    return link->map;
}

fs_engine_event fs_engine_link_wait(fs_engine_link *const *links, size_t count, int milliseconds,
                                    size_t *ready)
{
    struct pollfd commands[2];
    uint32_t word = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        commands[i] = (struct pollfd){.fd = i < count ? links[i]->descriptors[COMMANDS] : -1,
                                      .events = POLLIN};
    }
    if (poll(commands, G_N_ELEMENTS(commands), milliseconds) <= 0) {
        return FS_ENGINE_IDLE;
    }
    *ready = commands[0].revents == 0;
    return read(commands[*ready].fd, &word, sizeof word) == sizeof word ? FS_ENGINE_ASKS
                                                                        : FS_ENGINE_GONE;
}

void fs_engine_link_send(fs_engine_link *link, const uint32_t *words, size_t count)
{
    /* If the engine has gone, the next wait says so. */
    G_GNUC_UNUSED const ssize_t sent =
        write(link->descriptors[STATUS], words, count * sizeof *words);
}

size_t fs_engine_link_input(fs_engine_link *link, uint8_t *bytes, size_t size)
{
    const ssize_t count = pread(link->descriptors[INPUT], bytes, size, 0);
    return count > 0 ? (size_t)count : 0;
}

void fs_free_shared_memory_of(int process, gint64 since)
{
    g_autofree char *table = NULL;
    if (!g_file_get_contents("/proc/sysvipc/shm", &table, NULL, NULL)) {
        return;
    }
    /* After the heading, each line starts with a key and an id. */
    for (char *line = strchr(table, '\n'); line != NULL && line[1] != '\0';
         line = strchr(line, '\n')) {
        const gint64 key = g_ascii_strtoll(line, &line, 10);
        const int id = (int)g_ascii_strtoll(line, &line, 10);
        struct shmid_ds state;
        if (key == IPC_PRIVATE && shmctl(id, IPC_STAT, &state) == 0 && state.shm_cpid == process &&
            state.shm_ctime >= since) {
            shmctl(id, IPC_RMID, NULL);
        }
    }
}

uint8_t *fs_shared_memory_new(size_t size, int *id)
{
    *id = shmget(IPC_PRIVATE, size, IPC_CREAT | 0600);
    void *attached = *id >= 0 ? shmat(*id, NULL, 0) : NULL;
    if (attached != NULL) {
        shmctl(*id, IPC_RMID, NULL);
    }
    return (intptr_t)attached != -1 ? attached : NULL;
}

void fs_shared_memory_free(uint8_t *memory)
{
    shmdt(memory);
}
