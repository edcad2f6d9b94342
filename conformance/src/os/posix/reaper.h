/* The reaper: a small process between this program and a subject, which sees to it that nothing
 * the subject started outlives it or us, even if we are killed outright. With plain POSIX,
 * that covers the subject's process group. On Linux it also covers whatever left the group. */
#ifndef FS_OS_POSIX_REAPER_H
#define FS_OS_POSIX_REAPER_H

/* How the subject ended. */
typedef struct fs_ending {
    int signal; /* 0 if it exited */
    int status;
} fs_ending;

/* A GSpawnChildSetupFunc whose data points to an int, one end of a socket pair: the lifeline.
 *
 * The spawned process becomes the reaper, and a child of it goes on to run the command. When that
 * ends, or the other end of the lifeline shuts, the reaper kills every descendant and exits. In the
 * first case it sends an fs_ending before it does. */
void fs_reaper_setup(void *lifeline);

#endif
