#include "ipc/port.h"

#include "ipc/reply.h"

#include <arpa/inet.h>
#include <dirent.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum {
    SOCKET_FLAGS = SOCK_CLOEXEC | SOCK_NONBLOCK
};

struct connection {
    int descriptor;
    const struct ipc_waiter *waiter;
};

static bool read_connection(void *context, uint8_t *bytes, size_t size, size_t *got,
                            struct error *error)
{
    const struct connection *connection = context;
    const struct ipc_waiter *waiter = connection->waiter;
    for (*got = 0; *got < size;) {
        ssize_t count = read(connection->descriptor, bytes + *got, size - *got);
        if (count > 0)
            *got += (size_t)count;
        else if (count == 0 || errno == ECONNRESET)
            return true;
        else if (errno != EAGAIN)
            return FAIL_ERRNO(error, "cannot read from the diagnostics connection");
        else if (!waiter->wait(waiter->context, connection->descriptor, POLLIN, error))
            return false;
    }
    return true;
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

static bool listen_on_loopback(struct ipc_port *port)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons(port->tcp_port),
                                  .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int reuse = 1;
    port->listener = socket(AF_INET, SOCK_STREAM | SOCKET_FLAGS, 0);
    if (port->listener < 0 ||
        setsockopt(port->listener, SOL_SOCKET, SO_REUSEADDR, &reuse, sizeof reuse) != 0 ||
        bind(port->listener, (struct sockaddr *)&address, size) != 0 ||
        getsockname(port->listener, (struct sockaddr *)&address, &size) != 0)
        return false;
    narrow_tcp_buffers(port->listener);
    port->tcp_port = ntohs(address.sin_port);
    snprintf(port->address, sizeof port->address, "127.0.0.1:%u", port->tcp_port);
    return true;
}

static bool listen_on_path(struct ipc_port *port)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    memcpy(address.sun_path, port->address, sizeof port->address);
    port->listener = socket(AF_UNIX, SOCK_STREAM | SOCKET_FLAGS, 0);
    return port->listener >= 0 &&
           bind(port->listener, (struct sockaddr *)&address, sizeof address) == 0;
}

bool ipc_port_listen(struct ipc_port *port, struct error *error)
{
    if (port->listener >= 0)
        return true;
    bool bound =
        port->kind == IPC_TCP_CONNECT_PORT ? listen_on_loopback(port) : listen_on_path(port);
    return (bound && listen(port->listener, SOMAXCONN) == 0) ||
           FAIL_ERRNO(error, "cannot listen on %s", port->address);
}

bool ipc_port_open(struct ipc_port *port, enum ipc_port_kind kind, const char *path,
                   struct error *error)
{
    *port = (struct ipc_port){.kind = kind, .listener = -1, .accepted = -1};
    if (strlen(path) >= sizeof port->address)
        return FAIL(error, "%s: the path is too long for a socket", path);
    memcpy(port->address, path, strlen(path) + 1);
    return kind == IPC_DEFAULT_PORT || ipc_port_listen(port, error);
}

void ipc_port_close(struct ipc_port *port)
{
    // The listener goes first, or the runtime would connect to it again at once.
    if (port->listener >= 0 && port->kind == IPC_CONNECT_PORT)
        unlink(port->address);
    if (port->listener >= 0)
        close(port->listener);
    if (port->accepted >= 0)
        close(port->accepted);
    port->listener = port->accepted = -1;
}

bool ipc_port_accept(struct ipc_port *port, const struct ipc_waiter *waiter,
                     struct record *advertisement, struct error *error)
{
    if (port->listener < 0)
        return FAIL(error, "the port %s is not listening", port->address);
    if (port->accepted >= 0)
        close(port->accepted);
    while ((port->accepted = accept4(port->listener, NULL, NULL, SOCKET_FLAGS)) < 0) {
        if (errno != EAGAIN && errno != ECONNABORTED)
            return FAIL_ERRNO(error, "cannot accept on %s", port->address);
        if (!waiter->wait(waiter->context, port->listener, POLLIN, error))
            return FAIL_WRAP(error, "the runtime did not connect to the port");
    }
    struct connection connection = {port->accepted, waiter};
    struct ipc_source source = {read_connection, &connection};
    return ipc_read_advertisement(&source, advertisement, error);
}

// The folder is private to one target, so any such socket is the target's, even behind a launcher
// that gives the runtime another process id.
static bool find_default_socket(const char *folder, struct sockaddr_un *address)
{
    DIR *listing = opendir(folder);
    bool found = false;
    for (struct dirent *entry; listing && !found && (entry = readdir(listing));) {
        found = text_starts_with(entry->d_name, "dotnet-diagnostic-") &&
                text_ends_with(entry->d_name, "-socket") &&
                (size_t)snprintf(address->sun_path, sizeof address->sun_path, "%s/%s", folder,
                                 entry->d_name) < sizeof address->sun_path;
    }
    if (listing)
        closedir(listing);
    return found;
}

static bool connect_to_default(const struct ipc_port *port, const struct ipc_waiter *waiter,
                               int connection, struct error *error)
{
    for (;;) {
        struct sockaddr_un address = {.sun_family = AF_UNIX};
        bool found = find_default_socket(port->address, &address);
        if (found && connect(connection, (struct sockaddr *)&address, sizeof address) == 0)
            return true;
        if (!waiter->wait(waiter->context, -1, 0, error))
            return FAIL_WRAP(error, found ? "the diagnostics socket takes no connection"
                                          : "no diagnostics socket appeared in TMPDIR");
    }
}

bool ipc_port_connect(struct ipc_port *port, const struct ipc_waiter *waiter, int *connection,
                      struct error *error)
{
    if (port->kind == IPC_DEFAULT_PORT) {
        *connection = socket(AF_UNIX, SOCK_STREAM | SOCKET_FLAGS, 0);
        if (*connection < 0)
            return FAIL_ERRNO(error, "cannot make a socket");
        if (connect_to_default(port, waiter, *connection, error))
            return true;
        close(*connection);
        *connection = -1;
        return false;
    }
    struct record advertisement = {0};
    bool accepted = port->accepted >= 0 || ipc_port_accept(port, waiter, &advertisement, error);
    record_free(&advertisement);
    if (accepted) {
        *connection = port->accepted;
        port->accepted = -1;
    }
    return accepted;
}

bool ipc_send(int connection, const struct ipc_waiter *waiter, const void *bytes, size_t size,
              struct error *error)
{
    for (size_t done = 0; done < size;) {
        ssize_t sent = send(connection, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (sent >= 0)
            done += (size_t)sent;
        else if (errno == EPIPE || errno == ECONNRESET)
            return true;
        else if (errno != EAGAIN)
            return FAIL_ERRNO(error, "cannot write to the diagnostics connection");
        else if (!waiter->wait(waiter->context, connection, POLLOUT, error))
            return false;
    }
    return true;
}

bool ipc_receive(int connection, const struct ipc_waiter *waiter, uint16_t command,
                 struct record *reply, struct error *error)
{
    struct connection context = {connection, waiter};
    struct ipc_source source = {read_connection, &context};
    return ipc_read_reply(&source, command, reply, error);
}
