// Reads what the runtime sends on a diagnostics connection into a record, with the keys that
// docs/scenarios.md lists. It reads no byte past the reply, because a trace may follow.
#ifndef IPC_REPLY_H
#define IPC_REPLY_H

#include "base/record.h"
#include "ipc/request.h"

struct ipc_source {
    // Fills `bytes`, and comes short only at the end of the stream.
    bool (*read)(void *context, uint8_t *bytes, size_t size, size_t *got, struct error *error);
    void *context;
};

// The error codes, ending with a NULL name.
extern const struct ipc_name ipc_errors[];

// An error code, or a connection that closes with no answer, is a reply too: see "status".
bool ipc_read_reply(const struct ipc_source *source, uint16_t command, struct record *reply,
                    struct error *error);
// The 34 bytes with which a runtime opens each connection to a connect port.
bool ipc_read_advertisement(const struct ipc_source *source, struct record *advertisement,
                            struct error *error);

#endif
