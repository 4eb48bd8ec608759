// Open files, as descriptors that no child inherits. Bytes pass unchanged. A function that fails
// returns -1 or false, and leaves the cause in errno.
#ifndef PLATFORM_IO_H
#define PLATFORM_IO_H

#include "platform/libc.h"

#include <stdbool.h>
#include <stdint.h>

enum io_mode {
    IO_READ,
    IO_APPEND,     // to something that exists
    IO_CREATE,     // or empty the file that is there
    IO_CREATE_NEW, // fails if there is one
};

int io_open(const char *path, enum io_mode mode);
// A copy, which the caller closes.
int io_open_standard_input(void);
// A file in the temporary folder to write and read, which goes when it is closed.
int io_open_scratch(void);
// Takes -1 too.
bool io_close(int descriptor);

// Waits for at least one byte, and returns 0 at the end.
ssize_t io_read(int descriptor, void *buffer, size_t size);
bool io_write_all(int descriptor, const void *bytes, size_t size);
// -1 for what cannot be read twice, such as a pipe.
int64_t io_position(int descriptor);
bool io_seek(int descriptor, int64_t position);
bool io_is_terminal(int descriptor);

#endif
