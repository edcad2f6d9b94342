/* All of this runs between fork and exec in the copy of a threaded program, so it only makes system
 * calls: no allocation and no locks. */
#include "subject/reaper.h"

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdalign.h>
#include <stdbool.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LIFELINE = 0, CANNOT_RUN = 126 };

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

/* Reaps adopted orphans. The subject is left a zombie, which keeps its group's id reserved. */
static bool has_ended(pid_t subject, fs_ending *ending)
{
    for (;;) {
        siginfo_t info = {0};
        if (waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0) {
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

/* True if the subject ended, false if the lifeline shut first. */
static bool watch(pid_t subject, fs_ending *ending)
{
    sigset_t child_ended;
    sigemptyset(&child_ended);
    sigaddset(&child_ended, SIGCHLD);
    const int signals = signalfd(-1, &child_ended, SFD_NONBLOCK);
    while (!has_ended(subject, ending)) {
        struct pollfd events[] = {{LIFELINE, POLLIN, 0}, {signals, POLLIN, 0}};
        struct signalfd_siginfo ignored;
        poll(events, 2, -1);
        if (events[0].revents != 0 ||
            (events[1].revents != 0 && read(signals, &ignored, sizeof ignored) < 0)) {
            return false;
        }
    }
    return true;
}

static _Noreturn void keep(pid_t subject, int lifeline)
{
    /* Under a name of its own, it survives `killall -9 floatspec` to do its work. */
    prctl(PR_SET_NAME, "subject-reaper");
    dup2(lifeline, LIFELINE);
    closefrom(LIFELINE + 1);

    fs_ending ending;
    const bool ended = watch(subject, &ending);
    kill(-subject, SIGKILL);
    kill_if_child(subject);
    /* Whatever left the group becomes our child as its parents die, a generation at a time. */
    while (kill_children()) {
    }
    if (ended) {
        send(LIFELINE, &ending, sizeof ending, MSG_NOSIGNAL);
    }
    _exit(0);
}

void fs_reaper_setup(void *lifeline)
{
    sigset_t signals;
    sigfillset(&signals);
    sigprocmask(SIG_SETMASK, &signals, NULL);
    signal(SIGCHLD, SIG_DFL);
    /* Out of our group, so that neither Ctrl-C nor a kill of the whole job reaches it. */
    setpgid(0, 0);
    prctl(PR_SET_CHILD_SUBREAPER, 1);

    const pid_t reaper = getpid();
    const pid_t subject = fork();
    if (subject > 0) {
        keep(subject, *(const int *)lifeline);
    }
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (subject < 0 || getppid() != reaper) {
        _exit(CANNOT_RUN);
    }
    setpgid(0, 0);
    sigemptyset(&signals);
    sigprocmask(SIG_SETMASK, &signals, NULL);
}
