// One session on a live runtime, as a stream of bytes that ends once the session is stopped.
#ifndef LIVE_STREAM_H
#define LIVE_STREAM_H

#include "live/peer.h"

struct live_stream {
    struct peer *peer;
    double stop_ms; // when the session is to be stopped, unless an interrupt comes sooner
    int save_file;  // a file that gets the bytes too, or -1

    struct channel *trace, *stop_request;
    uint64_t session;
    bool is_stopping, has_ended;
    double give_up_ms;
    struct error failure; // why the stream was cut short, or the copy is; empty if neither
};

// Set the first three members before. Close it even after a failure.
bool live_stream_start(struct live_stream *stream, const struct ipc_session *session,
                       struct error *error);
// Waits for at least one byte. Returns 0 at the end, and -1 after a failure.
ssize_t live_stream_read(struct live_stream *stream, void *buffer, size_t size);
// Stops the session if it is still on, and waits until it has.
void live_stream_close(struct live_stream *stream);

#endif
