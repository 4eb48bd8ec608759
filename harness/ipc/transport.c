#include "ipc/transport.h"

#include "base/text.h"
#include "platform/fs.h"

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

const struct ipc_transport ipc_transports[] = {
    {"in TMPDIR", listen_on_socket, connect_to_socket},
    {"over TCP", listen_on_tcp, NULL},
};
const char *const ipc_transport_names[] = {"socket", "tcp", NULL};
