/* A serial port, with 8 data bits, no parity and no flow control. */
#ifndef FS_OS_SERIAL_H
#define FS_OS_SERIAL_H

#include <glib.h>
#include <stdbool.h>

typedef struct fs_serial fs_serial;

/* Keeps out other programs that ask for the port in the same way, until it is closed. The message
 * of an error is only the reason, such as "it is not a serial port". */
fs_serial *fs_serial_open(const char *device, int baud, GError **error);
void fs_serial_close(fs_serial *port);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fs_serial, fs_serial_close)

/* False if the device is gone, or has taken no byte for a few seconds. */
bool fs_serial_write(fs_serial *port, const char *bytes, size_t size);

/* Waits for the first byte. Returns how many came, which may be 0, or -1 if the device is gone. */
gssize fs_serial_read(fs_serial *port, char *bytes, size_t size, int milliseconds);

#endif
