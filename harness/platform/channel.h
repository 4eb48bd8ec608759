// A channel is a pipe, a socket or a listener. Only channel_wait blocks. A function
// that fails returns -1 or NULL and leaves the cause in errno, where EAGAIN means "not yet".
#ifndef PLATFORM_CHANNEL_H
#define PLATFORM_CHANNEL_H

#include "platform/libc.h"

#include <stdbool.h>
#include <stdint.h>

struct channel;

// Returns 0 at the end, however the peer has left.
ssize_t channel_read(struct channel *channel, void *buffer, size_t size);
// Takes as much as it can. If the peer has left, errno is EPIPE.
ssize_t channel_write(struct channel *channel, const void *bytes, size_t size);
// The peer reads an end, and can still answer. A named pipe cannot do this.
void channel_end_writing(struct channel *channel);
// Sets the pointer to NULL, which it may be already.
void channel_close(struct channel **channel);

struct channel_interest {
    struct channel *channel; // NULL is never ready
    bool is_to_write;        // otherwise to read or accept
    bool is_ready;
};

// Returns when a channel is ready or the time is up, and sometimes sooner.
bool channel_wait(struct channel_interest *interests, size_t count, int longest_ms);

// A local address is the path of a socket, which goes when its listener is closed. On Windows it
// is the name of a pipe.
struct channel *channel_listen_local(const char *address);
struct channel *channel_connect_local(const char *address);
// On the loopback address. A port of 0 is replaced with a free one.
struct channel *channel_listen_tcp(uint16_t *port);
struct channel *channel_accept(struct channel *listener);

// Two connected local sockets, which keep packets apart or carry a stream. `passed` is for another
// process, and blocks. Windows has neither this function nor the next.
bool channel_pair(bool has_packets, struct channel **kept, struct channel **passed);
// Sends one byte over a local socket, with up to two copies of the descriptor of `passed`.
bool channel_pass(struct channel *connection, const struct channel *passed, size_t copies);

#endif
