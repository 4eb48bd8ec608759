// The diagnostics side of a running case: requests, and the life of each session.
#include "drive/stage.h"

#include "base/file.h"
#include "base/number.h"

#include "platform/clock.h"
#include <string.h>

enum {
    // A dying process closes its sockets before its exit can be seen.
    DYING_MS = 2000
};

struct ipc_port *stage_port(struct stage *stage, const struct node *name)
{
    if (name)
        return &stage->ports[scenario_find_port(stage->variant, name)];
    return stage->target->transport->connect ? &stage->default_port : &stage->own_port;
}

bool stage_send(struct stage *stage, struct ipc_port *port, const void *bytes, size_t size,
                struct channel **connection, struct error *error)
{
    *connection = NULL;
    return ipc_port_connect(port, &stage->waiter, connection, error) &&
           ipc_send(*connection, &stage->waiter, bytes, size, error);
}

static bool has_status(const struct record *reply, const char *status)
{
    return record_get(reply, "status") && strcmp(record_get(reply, "status"), status) == 0;
}

bool stage_receive(struct stage *stage, struct channel *connection, uint16_t command,
                   struct record *reply, struct error *error)
{
    bool received = ipc_receive(connection, &stage->waiter, command, reply, error);
    if (received ? !has_status(reply, "closed") : stage->child.trouble != CHILD_FINE)
        return received;
    for (double until = clock_now_ms() + DYING_MS; clock_now_ms() < until;) {
        if (!child_wait(&stage->child, NULL, false, error))
            return false;
    }
    return received;
}

// One request and its reply. If `connection` is not NULL, the caller gets it, or NULL.
static bool request(struct stage *stage, struct ipc_port *port, uint16_t command,
                    struct text *payload, struct channel **connection, struct record *reply,
                    struct error *error)
{
    struct text message = {0};
    struct channel *used = NULL;
    record_free(reply);
    bool replied =
        (ipc_append_message(&message, command, payload, error) || STAGE_FAULT(stage, false)) &&
        stage_send(stage, port, message.bytes, message.length, &used, error) &&
        stage_receive(stage, used, command, reply, error);
    text_free(&message);
    text_free(payload);
    bool is_kept = connection && replied && has_status(reply, "OK");
    if (connection)
        *connection = is_kept ? used : NULL;
    if (!is_kept)
        channel_close(&used);
    return replied;
}

static struct ipc_port *port_of(struct stage *stage, const struct session *session)
{
    return session->via == VIA_SUSPENDED && !session->port ? &stage->own_port
                                                           : stage_port(stage, session->port);
}

// A runtime may answer CollectTracing before its providers are on. It serves one request at a time,
// so they are on once it has answered the next, whatever that answer is.
static bool await_server(struct stage *stage, struct ipc_port *port, struct error *error)
{
    struct record reply = {0};
    bool replied = request(stage, port, IPC_PROCESS_INFO, &(struct text){0}, NULL, &reply, error);
    record_free(&reply);
    return replied;
}

bool stage_record_trace(struct stage *stage, const struct stream *stream, bool is_further)
{
    struct fs_status file = fs_status(stream->path);
    bool is_too_large = file.size > CHILD_TRACE_LIMIT || stream->spool.size > CHILD_TRACE_LIMIT;
    struct recorded_trace trace = {.session = stream->session,
                                   .path = stream->path,
                                   .fate = is_too_large           ? TRACE_TOO_LARGE
                                           : stream->is_abandoned ? TRACE_ABANDONED
                                           : !stream->was_started ? TRACE_NOT_STARTED
                                           : file.kind != FS_FILE ? TRACE_NO_FILE
                                                                  : TRACE_WRITTEN,
                                   .spans_steps = stream->step_markers_sent == 2,
                                   .is_further = is_further};
    return ARRAY_PUSH(&stage->recording->traces, trace);
}

// A session that starts again gets a new file, and its earlier trace is judged too.
static bool set_trace_aside(struct stage *stage, struct stream *stream, struct error *error)
{
    const char *path = arena_format(stage->arena, "%s/again-%zu.nettrace", stage->recording->folder,
                                    stage->recording->traces.count);
    if (!path || !stage_record_trace(stage, stream, true))
        return STAGE_FAULT(stage, FAIL_MEMORY(error));
    stage->recording->traces.items[stage->recording->traces.count - 1].is_earlier = true;
    spool_close(&stream->spool);
    stream->path = path;
    return true;
}

static bool start_stream(struct stage *stage, struct stream *stream, struct record *reply,
                         struct error *error)
{
    const struct session *session = &stage->variant->sessions[stream->session];
    if (stream->is_open)
        return STAGE_FAULT(stage, FAIL(error, "the session '%s' is already open", session->name));
    struct text payload = {0};
    uint16_t command = ipc_append_session(&payload, &session->request);
    struct channel *connection;
    if (!request(stage, port_of(stage, session), command, &payload, &connection, reply, error))
        return false;
    if (!connection)
        return true;
    if (stream->was_started && !set_trace_aside(stage, stream, error)) {
        channel_close(&connection);
        return false;
    }
    *stream = (struct stream){
        .session = stream->session, .path = stream->path, .was_started = true, .is_open = true};
    number_parse_unsigned(record_get(reply, "id"), &stream->id);
    return child_begin_spool(&stage->child, &stream->spool, connection, stream->path, error) &&
           (!session->barrier || await_server(stage, port_of(stage, session), error));
}

static bool stop_stream(struct stage *stage, struct stream *stream, struct record *reply,
                        struct error *error)
{
    const struct session *session = &stage->variant->sessions[stream->session];
    if (!stream->was_started)
        return STAGE_FAULT(stage, FAIL(error, "the session '%s' has not started", session->name));
    struct text payload = {0};
    ipc_append_number(&payload, stream->id, 8);
    stream->spool.stalled = false;
    stream->is_open = false;
    return request(stage, port_of(stage, session), IPC_STOP_TRACING, &payload, NULL, reply,
                   error) &&
           (!has_status(reply, "OK") || child_finish_spool(&stage->child, &stream->spool, error));
}

typedef bool stream_action(struct stage *, struct stream *, struct record *, struct error *);

static bool act_on_copies(struct stage *stage, size_t session, stream_action *action,
                          struct record *reply, struct error *error)
{
    for (size_t i = 0; i < stage->streams.count; i++) {
        if (stage->streams.items[i].session != session)
            continue;
        if (!action(stage, &stage->streams.items[i], reply, error))
            return false;
        if (!has_status(reply, "OK"))
            break;
    }
    return true;
}

bool stage_start_session(struct stage *stage, size_t session, struct record *reply,
                         struct error *error)
{
    return act_on_copies(stage, session, start_stream, reply, error);
}

bool stage_stop_session(struct stage *stage, size_t session, struct record *reply,
                        struct error *error)
{
    return act_on_copies(stage, session, stop_stream, reply, error);
}

// For the requests that the harness makes by itself. Frees the reply.
static bool require_ok(struct stage *stage, const char *name, bool replied, struct record *reply)
{
    struct trouble *trouble = &stage->recording->trouble;
    bool is_ok = replied && has_status(reply, "OK");
    if (replied && !is_ok) {
        trouble->kind = TROUBLE_REFUSED;
        trouble->request = name;
        error_set(&trouble->cause, "%s", record_get(reply, "status"));
    }
    record_free(reply);
    return is_ok;
}

static bool start_sessions(struct stage *stage, enum session_via via, bool *any,
                           struct error *error)
{
    for (size_t i = 0; i < stage->variant->session_count; i++) {
        const struct session *session = &stage->variant->sessions[i];
        struct record reply = {0};
        if (session->via != via)
            continue;
        *any = true;
        stage_begin(stage, session->place, 0, "starting the session '%s'", session->name);
        if (!require_ok(stage, "start", stage_start_session(stage, i, &reply, error), &reply))
            return false;
    }
    return true;
}

bool stage_start_up(struct stage *stage, struct error *error)
{
    bool suspends = false;
    bool attaches = false;
    if (!start_sessions(stage, VIA_SUSPENDED, &suspends, error))
        return false;
    if (suspends) {
        struct record reply = {0};
        stage_begin(stage, NULL, 0, "resuming the runtime");
        bool replied = request(stage, &stage->own_port, IPC_RESUME_RUNTIME, &(struct text){0}, NULL,
                               &reply, error);
        if (!require_ok(stage, "resume", replied, &reply))
            return false;
    }
    stage_begin(stage, NULL, 0, "waiting for the hello line");
    return (stage->variant->paused || stage_await_hello(stage, error)) &&
           start_sessions(stage, VIA_IPC, &attaches, error);
}

bool stage_wind_down(struct stage *stage, struct error *error)
{
    struct child *child = &stage->child;
    while (stage->held_connections.count > 0)
        channel_close(&stage->held_connections.items[--stage->held_connections.count]);
    // No input is left once a step has ended the process on purpose.
    for (size_t i = 0; i < stage->streams.count && child->process.input; i++) {
        struct stream *stream = &stage->streams.items[i];
        const struct session *session = &stage->variant->sessions[stream->session];
        struct record reply = {0};
        if (!stream->is_open || stage_goes_to_a_file(session))
            continue;
        stage_begin(stage, session->place, 0, "stopping the session '%s'", session->name);
        if (!require_ok(stage, "stop", stop_stream(stage, stream, &reply, error), &reply))
            return false;
    }
    stage_begin(stage, NULL, 0, "waiting for the exit at the end of input");
    if (child->process.input && !stage_await_hello(stage, error))
        return false;
    child_end_input(child);
    for (size_t i = 0; i < stage->streams.count; i++)
        stage->streams.items[i].spool.stalled = false;
    bool ended = child_wait_for_exit(child, error);
    for (size_t i = 0; ended && i < stage->streams.count; i++)
        ended = child_finish_spool(child, &stage->streams.items[i].spool, error);
    return ended;
}
