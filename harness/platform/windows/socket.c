// TCP on the loopback address.
#include "platform/windows/channel_kind.h"

struct tcp {
    struct channel channel;
    SOCKET socket;
};

static SOCKET socket_of(struct channel *channel)
{
    return ((struct tcp *)channel)->socket;
}

static bool is_socket_ready(struct channel *channel, bool is_to_write)
{
    fd_set set = {1, {socket_of(channel)}};
    return select(0, is_to_write ? NULL : &set, is_to_write ? &set : NULL, NULL,
                  &(TIMEVAL){0, 0}) != 0;
}

static int transfer_size(size_t size)
{
    return size < INT_MAX ? (int)size : INT_MAX;
}

static ssize_t read_socket(struct channel *channel, void *buffer, size_t size)
{
    int got = recv(socket_of(channel), buffer, transfer_size(size), 0);
    return win32_check(got >= 0) ? got : -1;
}

static ssize_t write_socket(struct channel *channel, const void *bytes, size_t size)
{
    int sent = send(socket_of(channel), bytes, transfer_size(size), 0);
    return win32_check(sent >= 0) ? sent : -1;
}

static void end_writing(struct channel *channel)
{
    shutdown(socket_of(channel), SD_SEND);
}

static void close_socket(struct channel *channel)
{
    closesocket(socket_of(channel));
}

static struct channel *accept_socket(struct channel *listener);

// Takes over the socket, even after a failure.
static struct channel *wrap(SOCKET socket)
{
    static const struct channel_kind kind = {
        NULL, is_socket_ready, read_socket, write_socket, end_writing, accept_socket, close_socket};
    if (!win32_check(socket != INVALID_SOCKET))
        return NULL;
    // This also keeps the socket from blocking.
    bool is_watched = win32_check(
        WSAEventSelect(socket, channel_wakeup(), FD_READ | FD_WRITE | FD_ACCEPT | FD_CLOSE) == 0);
    struct tcp *tcp = is_watched ? malloc(sizeof *tcp) : NULL;
    if (!tcp) {
        closesocket(socket);
        return NULL;
    }
    *tcp = (struct tcp){{&kind}, socket};
    return &tcp->channel;
}

static struct channel *accept_socket(struct channel *listener)
{
    struct channel *connection = wrap(accept(socket_of(listener), NULL, NULL));
    if (!connection && errno == EPIPE)
        errno = EAGAIN;
    return connection;
}

// SO_REUSEADDR is not set: here it would let two listeners share a port.
struct channel *channel_listen_tcp(uint16_t *port)
{
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int size = sizeof address;
    // A fixed window, as on an ordinary network, lets a stalled stream hold the runtime back.
    int window = 64 * 1024;
    WSAStartup(MAKEWORD(2, 2), &(WSADATA){0});
    struct channel *listener = wrap(socket(AF_INET, SOCK_STREAM, 0));
    if (!listener)
        return NULL;
    SOCKET handle = socket_of(listener);
    setsockopt(handle, SOL_SOCKET, SO_RCVBUF, (const char *)&window, sizeof window);
    if (bind(handle, (struct sockaddr *)&address, size) != 0 ||
        getsockname(handle, (struct sockaddr *)&address, &size) != 0 ||
        listen(handle, SOMAXCONN) != 0) {
        win32_set_errno();
        channel_close(&listener);
    }
    *port = ntohs(address.sin_port);
    return listener;
}
