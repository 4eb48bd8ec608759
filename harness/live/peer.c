// Sends diagnostics requests to a live runtime, with a timeout.
#include "live/peer.h"

#include "platform/clock.h"
#include "platform/interrupt.h"

#include <math.h>
#include <string.h>

enum {
    TIMEOUT_AFTER_INTERRUPT_MS = 5000
};

// An interrupt only shortens the wait: a session that was asked for must be known, to be stopped.
static bool wait_until_due(void *context, struct channel *channel, bool is_to_write,
                           struct error *error)
{
    double *due_ms = context;
    if (interrupt_happened())
        *due_ms = fmin(*due_ms, clock_now_ms() + TIMEOUT_AFTER_INTERRUPT_MS);
    if (clock_now_ms() > *due_ms)
        return FAIL(error, "the runtime does not answer; is it stopped, or held by a debugger?");
    return channel_wait(&(struct channel_interest){channel, is_to_write, false}, 1, PEER_POLL_MS) ||
           FAIL_ERRNO(error, "cannot wait for the runtime");
}

struct ipc_waiter peer_waiter(double *due_ms)
{
    *due_ms = clock_now_ms() + PEER_TIMEOUT_MS;
    return (struct ipc_waiter){wait_until_due, due_ms};
}

bool peer_send(struct channel *connection, uint16_t command, const struct text *payload,
               struct error *error)
{
    double due_ms;
    struct ipc_waiter waiter = peer_waiter(&due_ms);
    struct text message = {0};
    bool is_sent = ipc_append_message(&message, command, payload, error) &&
                   ipc_send(connection, &waiter, message.bytes, message.length, error);
    text_free(&message);
    return is_sent;
}

bool peer_exchange(struct channel *connection, uint16_t command, const struct text *payload,
                   struct record *reply, struct error *error)
{
    double due_ms;
    struct ipc_waiter waiter = peer_waiter(&due_ms);
    if (!peer_send(connection, command, payload, error) ||
        !ipc_receive(connection, &waiter, command, reply, error))
        return false;
    const char *status = record_get(reply, "status");
    if (!status)
        return FAIL_MEMORY(error);
    if (strcmp(status, "closed") == 0)
        return FAIL(error, "the runtime closed the connection without an answer");
    return strcmp(status, "OK") == 0 || FAIL(error, "the runtime answers %s", status);
}

bool peer_ask(struct peer *peer, uint16_t command, const struct text *payload, struct record *reply,
              struct error *error)
{
    struct channel *connection = NULL;
    bool is_answered = peer->connect(peer, &connection, error) &&
                       peer_exchange(connection, command, payload, reply, error);
    channel_close(&connection);
    return is_answered;
}
