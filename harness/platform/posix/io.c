#include "platform/io.h"

#include "platform/fs.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int io_open(const char *path, enum io_mode mode)
{
    static const int flags[] = {[IO_READ] = O_RDONLY,
                                [IO_APPEND] = O_WRONLY | O_APPEND,
                                [IO_CREATE] = O_WRONLY | O_CREAT | O_TRUNC,
                                [IO_CREATE_NEW] = O_WRONLY | O_CREAT | O_EXCL};
    return open(path, flags[mode] | O_CLOEXEC, 0666);
}

int io_open_standard_input(void)
{
    return fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
}

int io_open_scratch(void)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/epconform-XXXXXX", fs_temporary_folder());
    int descriptor = mkostemp(path, O_CLOEXEC);
    if (descriptor >= 0)
        unlink(path);
    return descriptor;
}

bool io_close(int descriptor)
{
    return descriptor < 0 || close(descriptor) == 0;
}

ssize_t io_read(int descriptor, void *buffer, size_t size)
{
    for (;;) {
        ssize_t got = read(descriptor, buffer, size);
        if (got >= 0 || (errno != EAGAIN && errno != EINTR))
            return got;
        // Whoever made the pipe may have left it non-blocking.
        poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, -1);
    }
}

bool io_write_all(int descriptor, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t written = write(descriptor, (const char *)bytes + done, size - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

int64_t io_position(int descriptor)
{
    return lseek(descriptor, 0, SEEK_CUR);
}

bool io_seek(int descriptor, int64_t position)
{
    return lseek(descriptor, position, SEEK_SET) >= 0;
}

bool io_is_terminal(int descriptor)
{
    return isatty(descriptor);
}
