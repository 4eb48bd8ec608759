#include "ipc/transport.h"

#include "base/text.h"
#include "platform/fs.h"
#include "platform/system.h"

#include <errno.h>
#include <stdlib.h>

#define LOOPBACK "127.0.0.1:"

// NOLINTNEXTLINE(readability-non-const-parameter): other transports change the address
static struct channel *listen_on_socket(char address[IPC_ADDRESS_SIZE])
{
    return channel_listen_local(address);
}

// The folder is private to one target, so any such socket is the target's, even behind a launcher
// that gives the runtime another process id.
static struct channel *connect_to_socket(const char *folder, const struct process *runtime)
{
    (void)runtime;
    char path[PATH_MAX] = "";
    struct fs_listing *listing = fs_listing_open(folder);
    if (!listing)
        return NULL;
    for (const char *name; !path[0] && (name = fs_listing_next(listing));) {
        if (text_starts_with(name, "dotnet-diagnostic-") && text_ends_with(name, "-socket"))
            snprintf(path, sizeof path, "%s/%s", folder, name);
    }
    fs_listing_close(listing);
    errno = ENOENT;
    return path[0] ? channel_connect_local(path) : NULL;
}

// A port that is opened again keeps its number.
static struct channel *listen_on_tcp(char address[IPC_ADDRESS_SIZE])
{
    uint16_t port = 0;
    if (text_starts_with(address, LOOPBACK))
        port = (uint16_t)strtoul(address + strlen(LOOPBACK), NULL, 10);
    struct channel *listener = channel_listen_tcp(&port);
    if (listener)
        snprintf(address, IPC_ADDRESS_SIZE, LOOPBACK "%u", port);
    return listener;
}

// Pipe names are global to the machine, so the name of the case's folder is part of it.
static struct channel *listen_on_pipe(char address[IPC_ADDRESS_SIZE])
{
    char *start = strrchr(address, '/');
    if (start) {
        *start = '-';
        start = strrchr(address, '/');
    }
    if (start)
        memmove(address, start + 1, strlen(start + 1) + 1);
    return channel_listen_local(address);
}

// Behind a launcher, the runtime is one of the processes that it has started.
static struct channel *connect_to_pipe(const char *folder, const struct process *runtime)
{
    (void)folder;
    long ids[PROCESS_TREE_LIMIT];
    size_t count = process_tree_ids(runtime, ids);
    errno = ENOENT;
    for (size_t i = 0; i < count && errno == ENOENT; i++) {
        char name[64];
        snprintf(name, sizeof name, "dotnet-diagnostic-%ld", ids[i]);
        struct channel *connection = channel_connect_local(name);
        if (connection)
            return connection;
    }
    return NULL;
}

enum {
    SOCKET_TRANSPORT,
    TCP_TRANSPORT,
    PIPE_TRANSPORT
};

const struct ipc_transport ipc_transports[] = {
    [SOCKET_TRANSPORT] = {"in TMPDIR", NULL, listen_on_socket, connect_to_socket, true},
    [TCP_TRANSPORT] = {"over TCP", NULL, listen_on_tcp, NULL, false},
    [PIPE_TRANSPORT] = {"as a named pipe", "ipc.named-pipe", listen_on_pipe, connect_to_pipe,
                        false},
};
const char *const ipc_transport_names[] = {"socket", "tcp", "pipe", NULL};

const struct ipc_transport *ipc_transport_local(void)
{
    return &ipc_transports[system_traits.is_windows ? PIPE_TRANSPORT : SOCKET_TRANSPORT];
}
