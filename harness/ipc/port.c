#include "ipc/port.h"

#include "ipc/reply.h"

#include <errno.h>

struct connection {
    struct channel *channel;
    const struct ipc_waiter *waiter;
};

static bool read_connection(void *context, uint8_t *bytes, size_t size, size_t *got,
                            struct error *error)
{
    const struct connection *connection = context;
    const struct ipc_waiter *waiter = connection->waiter;
    for (*got = 0; *got < size;) {
        ssize_t count = channel_read(connection->channel, bytes + *got, size - *got);
        if (count > 0)
            *got += (size_t)count;
        else if (count == 0)
            return true;
        else if (errno != EAGAIN)
            return FAIL_ERRNO(error, "cannot read from the diagnostics connection");
        else if (!waiter->wait(waiter->context, connection->channel, false, error))
            return false;
    }
    return true;
}

void ipc_port_open_default(struct ipc_port *port, const struct ipc_transport *transport,
                           const char *temporary_folder, const struct process *runtime)
{
    *port = (struct ipc_port){.transport = transport, .runtime = runtime};
    snprintf(port->address, sizeof port->address, "%s", temporary_folder);
}

bool ipc_port_open(struct ipc_port *port, const struct ipc_transport *transport, const char *path,
                   struct error *error)
{
    ipc_port_open_default(port, transport, path, NULL);
    return ipc_port_listen(port, error);
}

bool ipc_port_listen(struct ipc_port *port, struct error *error)
{
    if (!port->listener)
        port->listener = port->transport->listen(port->address);
    return port->listener || FAIL_ERRNO(error, "cannot listen on %s", port->address);
}

void ipc_port_close(struct ipc_port *port)
{
    // The listener goes first, or the runtime would connect to it again at once.
    channel_close(&port->listener);
    channel_close(&port->accepted);
}

bool ipc_port_accept(struct ipc_port *port, const struct ipc_waiter *waiter,
                     struct record *advertisement, struct error *error)
{
    if (!port->listener)
        return FAIL(error, "the port %s is not listening", port->address);
    channel_close(&port->accepted);
    while (!(port->accepted = channel_accept(port->listener))) {
        if (errno != EAGAIN)
            return FAIL_ERRNO(error, "cannot accept on %s", port->address);
        if (!waiter->wait(waiter->context, port->listener, false, error))
            return FAIL_WRAP(error, "the runtime did not connect to the port");
    }
    struct connection connection = {port->accepted, waiter};
    struct ipc_source source = {read_connection, &connection};
    return ipc_read_advertisement(&source, advertisement, error);
}

static bool connect_to_default(const struct ipc_port *port, const struct ipc_waiter *waiter,
                               struct channel **connection, struct error *error)
{
    while (!(*connection = port->transport->connect(port->address, port->runtime))) {
        bool is_there = errno != ENOENT;
        if (errno == EMFILE)
            return FAIL_ERRNO(error, "cannot make a socket");
        if (waiter->wait(waiter->context, NULL, false, error))
            continue;
        return is_there
                   ? FAIL_WRAP(error, "the diagnostics socket takes no connection")
                   : FAIL_WRAP(error, "no diagnostics socket appeared %s", port->transport->place);
    }
    return true;
}

bool ipc_port_connect(struct ipc_port *port, const struct ipc_waiter *waiter,
                      struct channel **connection, struct error *error)
{
    if (port->runtime)
        return connect_to_default(port, waiter, connection, error);
    struct record advertisement = {0};
    bool accepted = port->accepted || ipc_port_accept(port, waiter, &advertisement, error);
    record_free(&advertisement);
    if (accepted) {
        *connection = port->accepted;
        port->accepted = NULL;
    }
    return accepted;
}

bool ipc_send(struct channel *connection, const struct ipc_waiter *waiter, const void *bytes,
              size_t size, struct error *error)
{
    for (size_t done = 0; done < size;) {
        ssize_t sent = channel_write(connection, (const char *)bytes + done, size - done);
        if (sent >= 0)
            done += (size_t)sent;
        else if (errno == EPIPE)
            return true;
        else if (errno != EAGAIN)
            return FAIL_ERRNO(error, "cannot write to the diagnostics connection");
        else if (!waiter->wait(waiter->context, connection, true, error))
            return false;
    }
    return true;
}

bool ipc_receive(struct channel *connection, const struct ipc_waiter *waiter, uint16_t command,
                 struct record *reply, struct error *error)
{
    struct connection context = {connection, waiter};
    struct ipc_source source = {read_connection, &context};
    return ipc_read_reply(&source, command, reply, error);
}
