// Windows has no one way to wait for pipes, sockets and processes, so each is a kind of channel.
//
// All of them set one event, the wakeup event, when something may have changed. channel_wait resets
// it, asks each channel, and only then waits, so no change is missed and any number of channels
// will do.
#ifndef PLATFORM_WINDOWS_CHANNEL_KIND_H
#define PLATFORM_WINDOWS_CHANNEL_KIND_H

#include "platform/channel.h"
#include "platform/windows/win32.h"

// The first member of each kind's struct. What a kind cannot do is NULL.
struct channel {
    const struct channel_kind *kind;
};

struct channel_kind {
    // Sees to it that the wakeup event will be set. This may reset it.
    void (*watch)(struct channel *channel, bool is_to_write);
    bool (*is_ready)(struct channel *channel, bool is_to_write);
    ssize_t (*read)(struct channel *channel, void *buffer, size_t size);
    ssize_t (*write)(struct channel *channel, const void *bytes, size_t size);
    void (*end_writing)(struct channel *channel);
    struct channel *(*accept)(struct channel *listener);
    void (*close)(struct channel *channel);
};

HANDLE channel_wakeup(void);
// Ready once the process has ended. It borrows the handle.
struct channel *channel_of_process(HANDLE process);
// A pipe to a child, whose end of it blocks and can be inherited.
struct channel *channel_open_pipe(HANDLE *child_end);

#endif
