// Connections to a runtime's diagnostics server: through the socket that it listens on (the
// default port), or through one of ours that it connects to (a connect port). Each connection
// carries one request.
#ifndef IPC_PORT_H
#define IPC_PORT_H

#include "base/record.h"
#include "base/text.h"

#include <stdint.h>

// All blocking goes through this, so that the owner can drain streams and keep a deadline.
struct ipc_waiter {
    // Returns once poll() events are ready on the descriptor; for -1, after a short pause.
    bool (*wait)(void *context, int descriptor, short events, struct error *error);
    void *context;
};

enum ipc_port_kind {
    IPC_DEFAULT_PORT,
    IPC_CONNECT_PORT,
    IPC_TCP_CONNECT_PORT
};

struct ipc_port {
    enum ipc_port_kind kind;
    char address[108]; // the folder to look in, a socket's path, or 127.0.0.1:PORT
    int listener;      // -1 if there is none
    int accepted;      // a connection that waits for its request, or -1
    uint16_t tcp_port;
};

// `path` is a folder for the default port, and is not used for TCP. A connect port starts out
// listening. Close the port even after a failure.
bool ipc_port_open(struct ipc_port *port, enum ipc_port_kind kind, const char *path,
                   struct error *error);
// Closes a connect port and its waiting connection; ipc_port_listen opens it again.
void ipc_port_close(struct ipc_port *port);
bool ipc_port_listen(struct ipc_port *port, struct error *error);
// Waits for the runtime to connect, and keeps the connection for the next ipc_port_connect.
bool ipc_port_accept(struct ipc_port *port, const struct ipc_waiter *waiter,
                     struct record *advertisement, struct error *error);
// A new connection, which the caller closes. It does not block.
bool ipc_port_connect(struct ipc_port *port, const struct ipc_waiter *waiter, int *connection,
                      struct error *error);

// A peer that has already closed the connection is no error: its reply says so.
bool ipc_send(int connection, const struct ipc_waiter *waiter, const void *bytes, size_t size,
              struct error *error);
bool ipc_receive(int connection, const struct ipc_waiter *waiter, uint16_t command,
                 struct record *reply, struct error *error);

#endif
