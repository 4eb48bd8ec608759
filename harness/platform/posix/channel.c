// Channels on POSIX: non-blocking descriptors, and poll.
#include "platform/posix/posix.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

struct channel {
    int descriptor;
    struct sockaddr_un bound; // a local listener's address
};

struct channel *channel_of_descriptor(int descriptor)
{
    if (descriptor < 0)
        return NULL;
    struct channel *channel = calloc(1, sizeof *channel);
    if (!channel) {
        close(descriptor);
        return NULL;
    }
    channel->descriptor = descriptor;
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    fcntl(descriptor, F_SETFL, O_NONBLOCK);
    return channel;
}

ssize_t channel_read(struct channel *channel, void *buffer, size_t size)
{
    ssize_t got = read(channel->descriptor, buffer, size);
    return got < 0 && errno == ECONNRESET ? 0 : got;
}

// interrupt_catch has made SIGPIPE harmless.
ssize_t channel_write(struct channel *channel, const void *bytes, size_t size)
{
    ssize_t written = write(channel->descriptor, bytes, size);
    if (written < 0 && errno == ECONNRESET)
        errno = EPIPE;
    return written;
}

void channel_end_writing(struct channel *channel)
{
    shutdown(channel->descriptor, SHUT_WR);
}

void channel_close(struct channel **channel)
{
    if (!*channel)
        return;
    int cause = errno;
    if ((*channel)->bound.sun_path[0])
        unlink((*channel)->bound.sun_path);
    close((*channel)->descriptor);
    free(*channel);
    *channel = NULL;
    errno = cause;
}

bool channel_wait(struct channel_interest *interests, size_t count, int longest_ms)
{
    struct pollfd *polled = calloc(count + 1, sizeof *polled);
    if (!polled)
        return false;
    // poll refuses more entries than the process may have files, even unused ones.
    nfds_t used = 0;
    for (size_t i = 0; i < count; i++) {
        if (interests[i].channel)
            polled[used++] = (struct pollfd){interests[i].channel->descriptor,
                                             interests[i].is_to_write ? POLLOUT : POLLIN, 0};
    }
    bool waited = poll(polled, used, longest_ms) >= 0 || errno == EINTR;
    for (size_t i = 0, next = 0; i < count; i++)
        interests[i].is_ready = interests[i].channel && polled[next++].revents != 0;
    free(polled);
    return waited;
}

static struct channel *open_local(const char *path, struct sockaddr_un *address)
{
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    if (strlen(path) >= sizeof address->sun_path) {
        errno = ENAMETOOLONG;
        return NULL;
    }
    memcpy(address->sun_path, path, strlen(path));
    return channel_of_descriptor(socket(AF_UNIX, SOCK_STREAM, 0));
}

struct channel *channel_listen_local(const char *address)
{
    struct sockaddr_un local;
    struct channel *listener = open_local(address, &local);
    if (listener && bind(listener->descriptor, (struct sockaddr *)&local, sizeof local) == 0) {
        listener->bound = local;
        if (listen(listener->descriptor, SOMAXCONN) == 0)
            return listener;
    }
    channel_close(&listener);
    return NULL;
}

struct channel *channel_connect_local(const char *address)
{
    struct sockaddr_un local;
    struct channel *connection = open_local(address, &local);
    if (connection && connect(connection->descriptor, (struct sockaddr *)&local, sizeof local) != 0)
        channel_close(&connection);
    return connection;
}

// Loopback would buffer megabytes, so that a stalled stream never held the runtime back. These are
// the sizes of an ordinary network.
static void narrow_tcp_buffers(int listener)
{
    int segment = 1460;
    int window = 64 * 1024;
    setsockopt(listener, IPPROTO_TCP, TCP_MAXSEG, &segment, sizeof segment);
    setsockopt(listener, SOL_SOCKET, SO_RCVBUF, &window, sizeof window);
}

struct channel *channel_listen_tcp(uint16_t *port)
{
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int reuse = 1;
    struct channel *listener = channel_of_descriptor(socket(AF_INET, SOCK_STREAM, 0));
    if (!listener)
        return NULL;
    int descriptor = listener->descriptor;
    narrow_tcp_buffers(descriptor);
    if (setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &reuse, sizeof reuse) != 0 ||
        bind(descriptor, (struct sockaddr *)&address, size) != 0 ||
        getsockname(descriptor, (struct sockaddr *)&address, &size) != 0 ||
        listen(descriptor, SOMAXCONN) != 0)
        channel_close(&listener);
    *port = ntohs(address.sin_port);
    return listener;
}

struct channel *channel_accept(struct channel *listener)
{
    int descriptor = accept(listener->descriptor, NULL, NULL);
    if (descriptor < 0 && errno == ECONNABORTED)
        errno = EAGAIN;
    return channel_of_descriptor(descriptor);
}

bool channel_pair(bool has_packets, struct channel **kept, struct channel **passed)
{
    int ends[2];
    if (socketpair(AF_UNIX, has_packets ? SOCK_SEQPACKET : SOCK_STREAM, 0, ends) != 0)
        return false;
    *kept = channel_of_descriptor(ends[0]);
    *passed = channel_of_descriptor(ends[1]);
    if (*kept && *passed && fcntl(ends[1], F_SETFL, 0) == 0)
        return true;
    channel_close(kept);
    channel_close(passed);
    return false;
}

bool channel_pass(struct channel *connection, const struct channel *passed, size_t copies)
{
    int descriptors[] = {passed->descriptor, passed->descriptor};
    size_t size = copies * sizeof *descriptors;
    union {
        char bytes[CMSG_SPACE(sizeof descriptors)];
        struct cmsghdr header;
    } control = {{0}};
    control.header.cmsg_len = (socklen_t)CMSG_LEN(size);
    control.header.cmsg_level = SOL_SOCKET;
    control.header.cmsg_type = SCM_RIGHTS;
    memcpy(CMSG_DATA(&control.header), descriptors, size);
    struct msghdr message = {.msg_iov = &(struct iovec){(char[]){0}, 1},
                             .msg_iovlen = 1,
                             .msg_control = copies > 0 ? &control : NULL,
                             .msg_controllen = copies > 0 ? (socklen_t)CMSG_SPACE(size) : 0};
    bool is_sent = sendmsg(connection->descriptor, &message, 0) == 1;
    if (!is_sent && errno == ECONNRESET)
        errno = EPIPE;
    return is_sent;
}
