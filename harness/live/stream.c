// Reads the stream of a live session, and stops the session when its time is up.
#include "live/stream.h"

#include "base/number.h"
#include "platform/clock.h"
#include "platform/interrupt.h"
#include "platform/io.h"

#include <errno.h>

bool live_stream_start(struct live_stream *stream, const struct ipc_session *session,
                       struct error *error)
{
    struct text payload = {0};
    struct record reply = {0};
    uint16_t command = ipc_append_session(&payload, session);
    bool is_started = stream->peer->connect(stream->peer, &stream->trace, error) &&
                      peer_exchange(stream->trace, command, &payload, &reply, error);
    const char *id = record_get(&reply, "id");
    if (is_started && (!id || !number_parse_unsigned(id, &stream->session)))
        is_started = FAIL(error, "the runtime's answer has no session id");
    text_free(&payload);
    record_free(&reply);
    if (is_started)
        return true;
    channel_close(&stream->trace);
    return FAIL_WRAP(error, "cannot start a session in process %ld", stream->peer->id);
}

// The answer comes only after the rundown, which must be read meanwhile, so nothing waits for it.
// If the request cannot be sent, the process is most likely ending, and the stream with it.
static void ask_to_stop(struct live_stream *stream)
{
    struct text payload = {0};
    struct error unused;
    ipc_append_number(&payload, stream->session, sizeof stream->session);
    if (stream->peer->connect(stream->peer, &stream->stop_request, &unused))
        peer_send(stream->stop_request, IPC_STOP_TRACING, &payload, &unused);
    text_free(&payload);
    stream->is_stopping = true;
    stream->give_up_ms = clock_now_ms() + PEER_TIMEOUT_MS;
}

static ssize_t read_trace(struct live_stream *stream, void *buffer, size_t size)
{
    while (!stream->has_ended) {
        if (!stream->is_stopping && (interrupt_happened() || clock_now_ms() >= stream->stop_ms))
            ask_to_stop(stream);
        // This comes first, so that new connections are accepted even if the stream never pauses.
        stream->peer->wait(stream->peer, stream->trace);
        ssize_t got = channel_read(stream->trace, buffer, size);
        if (got > 0) {
            // Bytes extend the timeout only if StopTracing was sent, since they are then its
            // rundown.
            if (stream->stop_request)
                stream->give_up_ms = clock_now_ms() + PEER_TIMEOUT_MS;
            if (!stream->is_stopping || clock_now_ms() <= stream->give_up_ms)
                return got;
        }
        bool is_overdue = stream->is_stopping && clock_now_ms() > stream->give_up_ms;
        if (got < 0 && errno != EAGAIN)
            error_set_errno(&stream->failure, "cannot read the trace");
        else if (got != 0 && is_overdue)
            error_set(&stream->failure,
                      "process %ld did not end the session when asked; closing the stream ends it",
                      stream->peer->id);
        else if (got != 0)
            continue;
        stream->has_ended = true;
    }
    return 0;
}

ssize_t live_stream_read(struct live_stream *stream, void *buffer, size_t size)
{
    ssize_t got = read_trace(stream, buffer, size);
    if (got > 0 && stream->save_file >= 0 && !io_write_all(stream->save_file, buffer, (size_t)got))
        error_set_errno(&stream->failure, "cannot save the trace");
    errno = EIO;
    return stream->failure.message[0] ? -1 : got;
}

void live_stream_close(struct live_stream *stream)
{
    char rest[64 * 1024];
    stream->stop_ms = 0;
    while (stream->trace && !stream->has_ended)
        live_stream_read(stream, rest, sizeof rest);
    channel_close(&stream->trace);
    // The answer says that the providers are off again.
    if (stream->stop_request && !stream->failure.message[0]) {
        double due_ms;
        struct ipc_waiter waiter = peer_waiter(&due_ms);
        struct record reply = {0};
        ipc_receive(stream->stop_request, &waiter, IPC_STOP_TRACING, &reply, &(struct error){0});
        record_free(&reply);
    }
    channel_close(&stream->stop_request);
}
