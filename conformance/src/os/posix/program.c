#include "os/program.h"

#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

static const char *program_name = "floatspec";
static atomic_bool interrupted;

/* A closed standard descriptor would be reused for a file or a subject's pipe. Opened the wrong way
 * round, it is taken and yet still fails. */
static void reserve_standard_descriptors(void)
{
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        if (fcntl(descriptor, F_GETFD) < 0) {
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        }
    }
}

char **fs_start_program(char **argv)
{
    reserve_standard_descriptors();
    /* A closed pipe or a file size limit is an error to report, not a signal to die of. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    setvbuf(stderr, NULL, _IOLBF, 0);
    if (argv[0] == NULL) {
        return argv;
    }
    program_name = argv[0];
    return argv + 1;
}

const char *fs_program_name(void)
{
    return program_name;
}

char *fs_program_path(void)
{
#ifdef FS_OS_LINUX
    return realpath("/proc/self/exe", NULL);
#else
    /* POSIX has no call for this, so look for the name as the shell did. */
    g_autofree char *found = g_find_program_in_path(program_name);
    return realpath(found != NULL ? found : program_name, NULL);
#endif
}

bool fs_is_terminal(FILE *stream)
{
    return isatty(fileno(stream)) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

static void note_interrupt(int number)
{
    (void)number;
    interrupted = true;
}

void fs_catch_interrupt(void)
{
    const struct sigaction action = {.sa_handler = note_interrupt,
                                     .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    struct sigaction before;
    if (sigaction(SIGHUP, &action, &before) == 0 && before.sa_handler == SIG_IGN) {
        sigaction(SIGHUP, &before, NULL); /* as under nohup */
    }
}

bool fs_interrupted(void)
{
    return interrupted;
}
