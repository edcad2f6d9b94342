#include "os/serial.h"

#include "os/win32/native.h"

enum { MILLISECONDS_TO_WRITE = 3000 };

struct fs_serial {
    HANDLE handle;
};

static const char *why_not_open(void)
{
    return GetLastError() == ERROR_ACCESS_DENIED || GetLastError() == ERROR_SHARING_VIOLATION
               ? "another program is using it"
               : "there is no such port";
}

/* With these limits, a read returns as soon as there is one byte. */
static bool set_patience(HANDLE handle, int milliseconds)
{
    COMMTIMEOUTS limits = {.ReadIntervalTimeout = MAXDWORD,
                           .ReadTotalTimeoutMultiplier = MAXDWORD,
                           .ReadTotalTimeoutConstant = (DWORD)MAX(milliseconds, 1),
                           .WriteTotalTimeoutConstant = MILLISECONDS_TO_WRITE};
    return SetCommTimeouts(handle, &limits);
}

/* Returns NULL, or what is wrong. */
static const char *set_up(HANDLE handle, int baud)
{
    if (!set_patience(handle, 1)) {
        return "it is not a serial port";
    }
    /* A board on USB sends nothing until it sees DTR. */
    DCB modes = {.DCBlength = sizeof modes,
                 .BaudRate = (DWORD)baud,
                 .fBinary = TRUE,
                 .fDtrControl = DTR_CONTROL_ENABLE,
                 .fRtsControl = RTS_CONTROL_ENABLE,
                 .ByteSize = 8,
                 .Parity = NOPARITY,
                 .StopBits = ONESTOPBIT,
                 .XonChar = 0x11,
                 .XoffChar = 0x13};
    return SetCommState(handle, &modes) ? NULL : "it cannot be set to that baud rate";
}

fs_serial *fs_serial_open(const char *device, int baud, GError **error)
{
    /* Only COM1 to COM9 are found without this prefix. */
    g_autofree char *path = g_strconcat(strpbrk(device, "\\/") ? "" : "\\\\.\\", device, NULL);
    g_autofree wchar_t *wide = fs_wide(path);
    HANDLE handle =
        CreateFileW(wide, GENERIC_READ | GENERIC_WRITE, 0, NULL, OPEN_EXISTING, 0, NULL);
    const char *problem = handle == INVALID_HANDLE_VALUE ? why_not_open() : set_up(handle, baud);
    if (problem != NULL) {
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, problem);
        if (handle != INVALID_HANDLE_VALUE) {
            CloseHandle(handle);
        }
        return NULL;
    }
    return g_memdup2(&(fs_serial){handle}, sizeof(fs_serial));
}

void fs_serial_close(fs_serial *port)
{
    CloseHandle(port->handle);
    g_free(port);
}

bool fs_serial_write(fs_serial *port, const char *bytes, size_t size)
{
    DWORD count = 0;
    return WriteFile(port->handle, bytes, (DWORD)size, &count, NULL) && count == size;
}

gssize fs_serial_read(fs_serial *port, char *bytes, size_t size, int milliseconds)
{
    DWORD count = 0;
    const bool is_there = set_patience(port->handle, milliseconds) &&
                          ReadFile(port->handle, bytes, (DWORD)size, &count, NULL);
    return is_there ? (gssize)count : -1;
}
