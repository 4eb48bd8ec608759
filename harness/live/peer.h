// The peer is the runtime that a live check traces, whether it was attached to or launched.
#ifndef LIVE_PEER_H
#define LIVE_PEER_H

#include "ipc/port.h"
#include "ipc/request.h"

enum {
    PEER_TIMEOUT_MS = 30000, // for a runtime that says nothing
    PEER_POLL_MS = 100,      // the longest wait before an interrupt is noticed
};

struct peer {
    long id;
    // A connection for one request, which the caller closes.
    bool (*connect)(struct peer *peer, struct channel **connection, struct error *error);
    // Waits up to PEER_POLL_MS for the channel, which may be NULL, and accepts new connections.
    void (*wait)(struct peer *peer, struct channel *channel);
};

// Gives up at `*due_ms`, which must outlive it.
struct ipc_waiter peer_waiter(double *due_ms);
// `payload` may be NULL.
bool peer_send(struct channel *connection, uint16_t command, const struct text *payload,
               struct error *error);
// Sends the request and reads its reply. A status other than OK is an error.
bool peer_exchange(struct channel *connection, uint16_t command, const struct text *payload,
                   struct record *reply, struct error *error);
// The same on a connection of its own.
bool peer_ask(struct peer *peer, uint16_t command, const struct text *payload, struct record *reply,
              struct error *error);

#endif
