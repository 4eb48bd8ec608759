// The diagnostics side of a running case: requests, and the life of each session.
#include "drive/case_run.h"

#include "base/number.h"
#include "platform/clock.h"

#include <string.h>

enum {
    // A dying process closes its sockets before its exit can be seen.
    EXIT_DELAY_MS = 2000,
    CLOSE_DELAY_MS = 200,
};

struct ipc_port *case_run_port(struct case_run *case_run, const struct node *name)
{
    if (name)
        return &case_run->ports[scenario_find_port(case_run->test_case, name)];
    return case_run->target->transport->connect ? &case_run->default_port : &case_run->own_port;
}

bool case_run_send(struct case_run *case_run, struct ipc_port *port, const void *bytes, size_t size,
                   struct channel **connection, struct error *error)
{
    *connection = NULL;
    return ipc_port_connect(port, &case_run->waiter, connection, error) &&
           ipc_send(*connection, &case_run->waiter, bytes, size, error);
}

static bool has_status(const struct record *reply, const char *status)
{
    return record_get(reply, "status") && strcmp(record_get(reply, "status"), status) == 0;
}

bool case_run_receive(struct case_run *case_run, struct channel *connection, uint16_t command,
                      struct record *reply, struct error *error)
{
    bool received = ipc_receive(connection, &case_run->waiter, command, reply, error);
    if (received ? !has_status(reply, "closed") : case_run->child.failure != CHILD_OK)
        return received;
    for (double until = clock_now_ms() + EXIT_DELAY_MS; clock_now_ms() < until;) {
        if (!child_wait(&case_run->child, NULL, false, error))
            return false;
    }
    return received;
}

// Frees the payload. The caller closes the connection.
static bool send_request(struct case_run *case_run, struct ipc_port *port, uint16_t command,
                         struct text *payload, struct channel **connection, struct error *error)
{
    struct text message = {0};
    bool is_sent =
        ipc_append_message(&message, command, payload, error)
            ? case_run_send(case_run, port, message.bytes, message.length, connection, error)
            : HARNESS_ERROR(case_run, false);
    text_free(&message);
    text_free(payload);
    return is_sent;
}

// One request and its reply. If `connection` is not NULL, the caller gets it, or NULL.
static bool request(struct case_run *case_run, struct ipc_port *port, uint16_t command,
                    struct text *payload, struct channel **connection, struct record *reply,
                    struct error *error)
{
    struct channel *used = NULL;
    record_free(reply);
    bool replied = send_request(case_run, port, command, payload, &used, error) &&
                   case_run_receive(case_run, used, command, reply, error);
    bool is_kept = connection && replied && has_status(reply, "OK");
    if (connection)
        *connection = is_kept ? used : NULL;
    if (!is_kept)
        channel_close(&used);
    return replied;
}

static struct ipc_port *port_of(struct case_run *case_run, const struct session *session)
{
    return session->via == VIA_SUSPENDED && !session->port ? &case_run->own_port
                                                           : case_run_port(case_run, session->port);
}

// A runtime may answer CollectTracing before its providers are on. It serves one request at a time,
// so they are on once it has answered the next, whatever that answer is.
static bool await_providers(struct case_run *case_run, const struct session *session,
                            struct error *error)
{
    struct record reply = {0};
    bool replied =
        !session->barrier || request(case_run, port_of(case_run, session), IPC_PROCESS_INFO,
                                     &(struct text){0}, NULL, &reply, error);
    record_free(&reply);
    return replied;
}

bool case_run_record_trace(struct case_run *case_run, const struct stream *stream,
                           bool is_extra_trace)
{
    struct fs_status file = fs_status(stream->path);
    bool is_too_large = file.size > CHILD_TRACE_LIMIT || stream->receiver.size > CHILD_TRACE_LIMIT;
    struct recorded_trace trace = {.session =
                                       (size_t)(stream->session - case_run->test_case->sessions),
                                   .path = stream->path,
                                   .state = is_too_large           ? TRACE_TOO_LARGE
                                            : stream->is_abandoned ? TRACE_ABANDONED
                                            : !stream->was_started ? TRACE_NOT_STARTED
                                            : file.kind != FS_FILE ? TRACE_NO_FILE
                                                                   : TRACE_WRITTEN,
                                   .spans_steps = stream->step_markers_sent == 2,
                                   .is_extra_trace = is_extra_trace};
    return ARRAY_PUSH(&case_run->recording->traces, trace);
}

// A session that starts again gets a new file, and its earlier trace is judged too.
static bool keep_earlier_trace(struct case_run *case_run, struct stream *stream,
                               struct error *error)
{
    const char *path = arena_format(case_run->arena, "%s/again-%zu.nettrace",
                                    case_run->recording->folder, case_run->recording->traces.count);
    if (!path || !case_run_record_trace(case_run, stream, true))
        return HARNESS_ERROR(case_run, FAIL_MEMORY(error));
    case_run->recording->traces.items[case_run->recording->traces.count - 1].is_earlier = true;
    trace_receiver_close(&stream->receiver);
    stream->path = path;
    return true;
}

static bool ask_for_user_events(struct case_run *case_run, struct stream *stream,
                                struct record *reply, struct error *error)
{
    struct channel *passed = NULL;
    struct text payload = {0};
    uint16_t command = ipc_append_session(&payload, &stream->session->request);
    bool is_sent = case_run_begin_tracepoints(case_run, stream, &passed, error) &&
                   send_request(case_run, port_of(case_run, stream->session), command, &payload,
                                &stream->connection, error) &&
                   case_run_pass_descriptor(case_run, stream, passed, error);
    text_free(&payload);
    channel_close(&passed);
    record_free(reply);
    if (!is_sent || !stream->session->vanishes)
        return is_sent && case_run_receive(case_run, stream->connection, command, reply, error);
    channel_close(&stream->connection);
    record_set(reply, "status", "OK");
    return true;
}

// A runtime may refuse a request first and close the descriptor afterwards, on any thread.
static bool await_descriptor_close(struct case_run *case_run, const struct stream *stream,
                                   struct error *error)
{
    double timeout_at = clock_now_ms() + CLOSE_DELAY_MS * case_run->target->deadline_factor;
    while (stream->receiver.socket &&
           (clock_now_ms() < timeout_at || process_is_busy(&case_run->child.process))) {
        if (!child_wait(&case_run->child, NULL, false, error))
            return false;
    }
    return true;
}

// Even a refused request has a trace: what the runtime did with the descriptor.
static bool start_user_events(struct case_run *case_run, struct stream *stream,
                              struct record *reply, struct error *error)
{
    const struct session *session = stream->session;
    if (stream->was_started &&
        (!child_end_tracepoint_trace(&case_run->child, &stream->receiver, error) ||
         !keep_earlier_trace(case_run, stream, error)))
        return false;
    *stream =
        (struct stream){.session = stream->session, .path = stream->path, .was_started = true};
    if (!ask_for_user_events(case_run, stream, reply, error) ||
        !await_providers(case_run, session, error))
        return false;
    if (!has_status(reply, "OK")) {
        channel_close(&stream->connection);
        return await_descriptor_close(case_run, stream, error) &&
               case_run_end_tracepoints(case_run, stream, reply, error);
    }
    stream->is_open = !session->vanishes;
    if (stream->is_open)
        number_parse_unsigned(record_get(reply, "id"), &stream->id);
    return true;
}

static bool start_stream(struct case_run *case_run, struct stream *stream, struct record *reply,
                         struct error *error)
{
    const struct session *session = stream->session;
    if (stream->is_open)
        return HARNESS_ERROR(case_run,
                             FAIL(error, "the session '%s' is already open", session->name));
    if (session->request.user_events)
        return start_user_events(case_run, stream, reply, error);
    struct text payload = {0};
    uint16_t command = ipc_append_session(&payload, &session->request);
    struct channel *connection;
    if (!request(case_run, port_of(case_run, session), command, &payload, &connection, reply,
                 error))
        return false;
    if (!connection)
        return true;
    if (stream->was_started && !keep_earlier_trace(case_run, stream, error)) {
        channel_close(&connection);
        return false;
    }
    *stream = (struct stream){
        .session = stream->session, .path = stream->path, .was_started = true, .is_open = true};
    number_parse_unsigned(record_get(reply, "id"), &stream->id);
    return child_start_receiving(&case_run->child, &stream->receiver, connection, stream->path,
                                 error) &&
           await_providers(case_run, session, error);
}

static bool stop_stream(struct case_run *case_run, struct stream *stream, struct record *reply,
                        struct error *error)
{
    const struct session *session = stream->session;
    if (!stream->was_started)
        return HARNESS_ERROR(case_run,
                             FAIL(error, "the session '%s' has not started", session->name));
    struct text payload = {0};
    ipc_append_number(&payload, stream->id, 8);
    stream->receiver.stalled = false;
    stream->is_open = false;
    if (!request(case_run, port_of(case_run, session), IPC_STOP_TRACING, &payload, NULL, reply,
                 error))
        return false;
    if (session->request.user_events)
        return case_run_end_tracepoints(case_run, stream, reply, error);
    return !has_status(reply, "OK") ||
           child_receive_to_end(&case_run->child, &stream->receiver, error);
}

bool case_run_switch_session(struct case_run *case_run, const struct session *session, bool starts,
                             struct record *reply, struct error *error)
{
    ARRAY_FOR_EACH(struct stream, stream, &case_run->streams) {
        if (stream->session != session)
            continue;
        if (!(starts ? start_stream : stop_stream)(case_run, stream, reply, error))
            return false;
        if (!has_status(reply, "OK"))
            break;
    }
    return true;
}

// For the requests that the harness makes by itself. Frees the reply.
static bool require_ok(struct case_run *case_run, const char *name, bool replied,
                       struct record *reply)
{
    struct early_end *early_end = &case_run->recording->early_end;
    bool is_ok = replied && has_status(reply, "OK");
    if (replied && !is_ok) {
        early_end->kind = EARLY_END_REFUSED;
        early_end->request = name;
        error_set(&early_end->cause, "%s", record_get(reply, "status"));
    }
    record_free(reply);
    return is_ok;
}

static bool start_sessions(struct case_run *case_run, enum session_via via, struct error *error)
{
    FOR_EACH(const struct session, session, case_run->test_case->sessions,
             case_run->test_case->session_count) {
        struct record reply = {0};
        if (session->via != via)
            continue;
        case_run_begin(case_run, session->place, 0, "starting the session '%s'", session->name);
        if (!require_ok(case_run, "start",
                        case_run_switch_session(case_run, session, true, &reply, error), &reply))
            return false;
    }
    return true;
}

bool case_run_start_up(struct case_run *case_run, struct error *error)
{
    if (!start_sessions(case_run, VIA_SUSPENDED, error))
        return false;
    if (case_run->starts_suspended) {
        struct record reply = {0};
        case_run_begin(case_run, NULL, 0, "resuming the runtime");
        bool replied = request(case_run, &case_run->own_port, IPC_RESUME_RUNTIME, &(struct text){0},
                               NULL, &reply, error);
        if (!require_ok(case_run, "resume", replied, &reply))
            return false;
    }
    case_run_begin(case_run, NULL, 0, "waiting for the hello line");
    if (!case_run->test_case->paused && !case_run_await_hello(case_run, error))
        return false;
    return start_sessions(case_run, VIA_IPC, error);
}

bool case_run_shut_down(struct case_run *case_run, struct error *error)
{
    struct child *child = &case_run->child;
    while (case_run->held_connections.count > 0)
        channel_close(&case_run->held_connections.items[--case_run->held_connections.count]);
    // No input is left once a step has ended the process on purpose.
    for (size_t i = 0; i < case_run->streams.count && child->process.input; i++) {
        struct stream *stream = &case_run->streams.items[i];
        const struct session *session = stream->session;
        struct record reply = {0};
        // The exit closes every descriptor, which must not count as the runtime's doing.
        if (!stream->is_open && !child_end_tracepoint_trace(child, &stream->receiver, error))
            return false;
        if (!stream->is_open || session_writes_file(session))
            continue;
        case_run_begin(case_run, session->place, 0, "stopping the session '%s'", session->name);
        if (!require_ok(case_run, "stop", stop_stream(case_run, stream, &reply, error), &reply))
            return false;
    }
    case_run_begin(case_run, NULL, 0, "waiting for the exit at the end of input");
    if (child->process.input && !case_run_await_hello(case_run, error))
        return false;
    child_end_input(child);
    ARRAY_FOR_EACH(struct stream, stream, &case_run->streams)
        stream->receiver.stalled = false;
    bool ended = child_wait_for_exit(child, error);
    for (size_t i = 0; ended && i < case_run->streams.count; i++)
        ended = child_receive_to_end(child, &case_run->streams.items[i].receiver, error);
    return ended;
}
