#include "platform/io.h"

#include "platform/fs.h"
#include "platform/system.h"
#include "platform/windows/win32.h"

#include <fcntl.h>
#include <inttypes.h>

enum {
    LARGEST_TRANSFER = 1 << 30
};

static int descriptor_of(HANDLE file)
{
    int descriptor = file ? _open_osfhandle((intptr_t)file, _O_NOINHERIT) : -1;
    if (file && descriptor < 0)
        CloseHandle(file);
    return descriptor;
}

int io_open(const char *path, enum io_mode mode)
{
    static const struct {
        DWORD access, disposition;
    } modes[] = {[IO_READ] = {GENERIC_READ, OPEN_EXISTING},
                 [IO_APPEND] = {FILE_GENERIC_WRITE, OPEN_EXISTING},
                 [IO_CREATE] = {GENERIC_WRITE, CREATE_ALWAYS},
                 [IO_CREATE_NEW] = {GENERIC_WRITE, CREATE_NEW}};
    HANDLE file = win32_open(path, modes[mode].access, modes[mode].disposition, 0);
    if (file && mode == IO_APPEND && GetFileType(file) == FILE_TYPE_DISK)
        SetFilePointerEx(file, (LARGE_INTEGER){.QuadPart = 0}, NULL, FILE_END);
    if (!file && errno == EACCES)
        errno = fs_status(path).kind == FS_FOLDER ? EISDIR : EACCES;
    return descriptor_of(file);
}

int io_open_standard_input(void)
{
    HANDLE self = GetCurrentProcess();
    HANDLE copy;
    if (!win32_check(DuplicateHandle(self, GetStdHandle(STD_INPUT_HANDLE), self, &copy, 0, FALSE,
                                     DUPLICATE_SAME_ACCESS)))
        return -1;
    return descriptor_of(copy);
}

int io_open_scratch(void)
{
    char path[PATH_MAX];
    uint64_t secret = 0;
    system_random(&secret, sizeof secret);
    snprintf(path, sizeof path, "%s/epconform-%" PRIx64, fs_temporary_folder(), secret);
    return descriptor_of(win32_open(path, GENERIC_READ | GENERIC_WRITE, CREATE_NEW,
                                    FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE));
}

bool io_close(int descriptor)
{
    return descriptor < 0 || _close(descriptor) == 0;
}

static DWORD transfer_size(size_t size)
{
    return size < LARGEST_TRANSFER ? (DWORD)size : LARGEST_TRANSFER;
}

ssize_t io_read(int descriptor, void *buffer, size_t size)
{
    HANDLE file = win32_handle_of(descriptor);
    DWORD got;
    // A pipe hands over a write of no bytes as a read of none, which is not its end.
    do {
        if (!win32_check(ReadFile(file, buffer, transfer_size(size), &got, NULL)))
            return errno == EPIPE ? 0 : -1;
    } while (got == 0 && size > 0 && GetFileType(file) == FILE_TYPE_PIPE);
    return got;
}

bool io_write_all(int descriptor, const void *bytes, size_t size)
{
    DWORD written;
    for (size_t done = 0; done < size; done += written) {
        if (!win32_check(WriteFile(win32_handle_of(descriptor), (const char *)bytes + done,
                                   transfer_size(size - done), &written, NULL)))
            return false;
    }
    return true;
}

// Seeking in a pipe is undefined, and does not fail.
int64_t io_position(int descriptor)
{
    errno = ESPIPE;
    return GetFileType(win32_handle_of(descriptor)) == FILE_TYPE_DISK ? _telli64(descriptor) : -1;
}

bool io_seek(int descriptor, int64_t position)
{
    return io_position(descriptor) >= 0 && _lseeki64(descriptor, position, SEEK_SET) >= 0;
}

// _isatty would be true of NUL as well.
bool io_is_terminal(int descriptor)
{
    DWORD mode;
    return GetConsoleMode(win32_handle_of(descriptor), &mode);
}
