#include "os/serial.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <termios.h>
#include <unistd.h>

enum { MILLISECONDS_TO_WRITE = 3000 };

struct fs_serial {
    int descriptor;
};

/* B0 if the system has no such speed. */
static speed_t speed_of(int baud)
{
    static const struct {
        int baud;
        speed_t speed;
    } speeds[] = {
        {9600, B9600},     {19200, B19200},   {38400, B38400},     {57600, B57600},
        {115200, B115200}, {230400, B230400},
#ifdef B2000000
        {460800, B460800}, {921600, B921600}, {1000000, B1000000}, {2000000, B2000000},
#endif
    };
    for (size_t i = 0; i < G_N_ELEMENTS(speeds); i++) {
        if (speeds[i].baud == baud) {
            return speeds[i].speed;
        }
    }
    return B0;
}

/* Returns NULL, or what is wrong. */
static const char *set_up(int descriptor, speed_t speed)
{
    struct termios modes;
    if (tcgetattr(descriptor, &modes) != 0) {
        return "it is not a serial port";
    }
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        return "another program is using it";
    }
    modes.c_iflag = modes.c_oflag = modes.c_lflag = 0;
    modes.c_cflag = CS8 | CREAD | CLOCAL;
    modes.c_cc[VMIN] = 1;
    modes.c_cc[VTIME] = 0;
    const bool is_set = speed != B0 && cfsetispeed(&modes, speed) == 0 &&
                        cfsetospeed(&modes, speed) == 0 &&
                        tcsetattr(descriptor, TCSANOW, &modes) == 0;
    return is_set ? NULL : "it cannot be set to that baud rate";
}

fs_serial *fs_serial_open(const char *device, int baud, GError **error)
{
    const int descriptor = open(device, O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    const char *problem = descriptor < 0 ? g_strerror(errno) : set_up(descriptor, speed_of(baud));
    if (problem != NULL) {
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, problem);
        if (descriptor >= 0) {
            close(descriptor);
        }
        return NULL;
    }
    return g_memdup2(&(fs_serial){descriptor}, sizeof(fs_serial));
}

void fs_serial_close(fs_serial *port)
{
    close(port->descriptor);
    g_free(port);
}

static bool is_ready(const fs_serial *port, short event, int milliseconds)
{
    return poll(&(struct pollfd){port->descriptor, event, 0}, 1, milliseconds) > 0;
}

static bool is_passing(ssize_t result)
{
    return result < 0 && (errno == EAGAIN || errno == EINTR);
}

bool fs_serial_write(fs_serial *port, const char *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t count = write(port->descriptor, bytes + done, size - done);
        if (count > 0) {
            done += (size_t)count;
        } else if (!is_passing(count) || !is_ready(port, POLLOUT, MILLISECONDS_TO_WRITE)) {
            return false;
        }
    }
    return true;
}

gssize fs_serial_read(fs_serial *port, char *bytes, size_t size, int milliseconds)
{
    if (!is_ready(port, POLLIN, milliseconds)) {
        return 0;
    }
    const ssize_t count = read(port->descriptor, bytes, size);
    return count > 0 ? count : is_passing(count) ? 0 : -1;
}
