// Connections to a runtime's diagnostics server: through the port that it listens on (the default
// port), or through one of ours that it connects to (a connect port). Each connection carries one
// request.
#ifndef IPC_PORT_H
#define IPC_PORT_H

#include "base/record.h"
#include "base/text.h"
#include "ipc/transport.h"

// All blocking goes through this, so that the owner can drain streams and keep a deadline.
struct ipc_waiter {
    // Returns once the channel can be read or written; for NULL, after a short pause.
    bool (*wait)(void *context, struct channel *channel, bool is_to_write, struct error *error);
    void *context;
};

// A zeroed struct is closed.
struct ipc_port {
    const struct ipc_transport *transport;
    const struct process *runtime;  // only a default port has one
    char address[IPC_ADDRESS_SIZE]; // of a default port: the runtime's temporary folder
    struct channel *listener;
    struct channel *accepted; // a connection that waits for its request
};

// Only for a transport that can connect. The process need not have started yet.
void ipc_port_open_default(struct ipc_port *port, const struct ipc_transport *transport,
                           const char *temporary_folder, const struct process *runtime);
// A connect port starts out listening. `path` is a file name that the transport may use.
bool ipc_port_open(struct ipc_port *port, const struct ipc_transport *transport, const char *path,
                   struct error *error);
// Closes a connect port and its waiting connection; ipc_port_listen opens it again.
void ipc_port_close(struct ipc_port *port);
bool ipc_port_listen(struct ipc_port *port, struct error *error);
// Waits for the runtime to connect, and keeps the connection for the next ipc_port_connect.
bool ipc_port_accept(struct ipc_port *port, const struct ipc_waiter *waiter,
                     struct record *advertisement, struct error *error);
// A new connection, which the caller closes.
bool ipc_port_connect(struct ipc_port *port, const struct ipc_waiter *waiter,
                      struct channel **connection, struct error *error);

// A peer that has already closed the connection is no error: its reply says so.
bool ipc_send(struct channel *connection, const struct ipc_waiter *waiter, const void *bytes,
              size_t size, struct error *error);
bool ipc_receive(struct channel *connection, const struct ipc_waiter *waiter, uint16_t command,
                 struct record *reply, struct error *error);

#endif
