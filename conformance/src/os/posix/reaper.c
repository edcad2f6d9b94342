/* All of this runs between fork and exec in the copy of a threaded program, so it only makes system
 * calls: no allocation and no locks. */
#include "os/posix/reaper.h"

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LIFELINE = 0, CANNOT_RUN = 126 };

#ifdef FS_OS_LINUX

#include <dirent.h>
#include <fcntl.h>
#include <stdalign.h>
#include <sys/prctl.h>

/* 0 unless `name` is a number. */
static pid_t pid_named(const char *name)
{
    pid_t pid = 0;
    for (; *name >= '0' && *name <= '9'; name++) {
        pid = pid * 10 + (*name - '0');
    }
    return *name == '\0' ? pid : 0;
}

/* An id cannot be reused until its parent has reaped it, so this never hits a stranger. */
static bool kill_if_child(pid_t pid)
{
    siginfo_t info;
    return pid > 0 && waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           kill(pid, SIGKILL) == 0 && waitpid(pid, NULL, 0) == pid;
}

/* Returns whether there was any. */
static bool kill_children(void)
{
    const int processes = open("/proc", O_RDONLY | O_DIRECTORY);
    alignas(struct dirent64) char entries[8192];
    bool any = false;
    for (ssize_t size; (size = getdents64(processes, entries, sizeof entries)) > 0;) {
        for (ssize_t at = 0; at < size;) {
            const struct dirent64 *entry = (const struct dirent64 *)(entries + at);
            any |= kill_if_child(pid_named(entry->d_name));
            at += entry->d_reclen;
        }
    }
    close(processes);
    return any;
}

/* Whatever left the group becomes our child as its parents die, a generation at a time. */
static void kill_orphans(void)
{
    while (kill_children()) {
    }
}

static void adopt_orphans(void)
{
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

static void die_with_parent(void)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

/* Under a name of its own, the reaper survives `killall -9 floatspec` to do its work. */
static void part_from_parent(void)
{
    prctl(PR_SET_NAME, "subject-reaper");
    closefrom(LIFELINE + 1);
}

#else

static void kill_orphans(void)
{
}

static void adopt_orphans(void)
{
}

static void die_with_parent(void)
{
}

/* The system gives out the lowest free descriptor, and we hold five for each job. */
static void part_from_parent(void)
{
    enum { DESCRIPTORS = 8192 };
    for (int descriptor = LIFELINE + 1; descriptor < DESCRIPTORS; descriptor++) {
        close(descriptor);
    }
}

#endif

/* Reaps adopted orphans. The subject is left a zombie, which keeps its group's id reserved. */
static bool has_ended(pid_t subject, fs_ending *ending)
{
    for (;;) {
        siginfo_t info = {0};
        if (waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0) {
            return false;
        }
        if (info.si_code == CLD_STOPPED) { /* macOS reports this though it was not asked to */
            return false;
        }
        if (info.si_pid == subject) {
            *ending = info.si_code == CLD_EXITED ? (fs_ending){.status = info.si_status}
                                                 : (fs_ending){.signal = info.si_status};
            return true;
        }
        waitpid(info.si_pid, NULL, 0);
    }
}

static void wake(int number)
{
    (void)number;
}

/* True if the subject ended, false if the lifeline shut first. */
static bool watch(pid_t subject, fs_ending *ending)
{
    sigset_t others;
    sigfillset(&others);
    sigdelset(&others, SIGCHLD);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = wake}, NULL);
    while (!has_ended(subject, ending)) {
        fd_set readable;
        FD_ZERO(&readable);
        FD_SET(LIFELINE, &readable);
        if (pselect(LIFELINE + 1, &readable, NULL, NULL, NULL, &others) > 0) {
            return false;
        }
    }
    return true;
}

static _Noreturn void keep(pid_t subject, int lifeline)
{
    dup2(lifeline, LIFELINE);
    part_from_parent();

    fs_ending ending;
    const bool ended = watch(subject, &ending);
    kill(-subject, SIGKILL);
    if (kill(subject, SIGKILL) == 0) {
        waitpid(subject, NULL, 0);
    }
    kill_orphans();
    _exit(ended && write(LIFELINE, &ending, sizeof ending) < 0);
}

void fs_reaper_setup(void *lifeline)
{
    sigset_t signals;
    sigfillset(&signals);
    sigprocmask(SIG_SETMASK, &signals, NULL);
    signal(SIGCHLD, SIG_DFL);
    /* Out of our group, so that neither Ctrl-C nor a kill of the whole job reaches it. */
    setpgid(0, 0);
    adopt_orphans();

    const pid_t reaper = getpid();
    const pid_t subject = fork();
    if (subject > 0) {
        keep(subject, *(const int *)lifeline);
    }
    die_with_parent();
    if (subject < 0 || getppid() != reaper) {
        _exit(CANNOT_RUN);
    }
    setpgid(0, 0);
    sigemptyset(&signals);
    sigprocmask(SIG_SETMASK, &signals, NULL);
}
