// What user_events sessions need of a running case: the stand-in, and the descriptor.
#include "drive/case_run.h"

#include "base/file.h"
#include "base/number.h"
#include "drive/tracepoint_trace.h"
#include "ipc/stand_in.h"

#include <errno.h>
#include <string.h>

enum {
    MAPS_LIMIT = 16 * 1024 * 1024
};

static const char *control_path(struct case_run *case_run)
{
    return arena_format(case_run->arena, "%s/tracepoints.port", case_run->recording->folder);
}

void case_run_preload_stand_in(struct case_run *case_run, struct record *environment)
{
    const struct scenario_case *test_case = case_run->test_case;
    bool is_needed = false;
    bool is_controlled = false;
    for (size_t i = 0; i < test_case->session_count; i++)
        is_needed |= test_case->sessions[i].request.user_events;
    FOR_EACH(const struct step, step, test_case->steps, test_case->step_count)
        is_controlled |= step->tracepoint != NULL;
    if (!is_needed)
        return;
    // LD_PRELOAD cannot hold a path with a space or a colon, as the library's own may have.
    const char *library = arena_format(case_run->arena, "%s/" STAND_IN_LIBRARY,
                                       record_get(case_run->variables, "lib"));
    const char *link =
        arena_format(case_run->arena, "%s/" STAND_IN_LIBRARY, case_run->recording->folder);
    const char *control = control_path(case_run);
    if (!library || !link || !control) {
        environment->failed = true;
        return;
    }
    const char *others = record_get(environment, "LD_PRELOAD");
    record_format(environment, "LD_PRELOAD", "%s%s%s", others ? others : "", others ? ":" : "",
                  strpbrk(library, " :") && fs_make_link(library, link) ? link : library);
    if (is_controlled)
        record_set(environment, STAND_IN_CONTROL_VARIABLE, control);
}

bool case_run_has_stand_in(const struct case_run *case_run)
{
    char path[64];
    struct text maps = {0};
    snprintf(path, sizeof path, "/proc/%s/maps", record_get(case_run->variables, "pid"));
    bool is_loaded = file_read(path, MAPS_LIMIT, &maps, &(struct error){0}) &&
                     strstr(text_string(&maps), "/" STAND_IN_LIBRARY);
    text_free(&maps);
    return is_loaded;
}

bool case_run_begin_tracepoints(struct case_run *case_run, struct stream *stream,
                                struct channel **passed, struct error *error)
{
    struct channel *kept;
    uint64_t process = 0;
    number_parse_unsigned(record_get(case_run->variables, "pid"), &process);
    // The stand-in answers for no other kind of socket.
    if (!channel_pair(stream->session->descriptor != DESCRIPTOR_OTHER, &kept, passed))
        return HARNESS_ERROR(case_run, FAIL_ERRNO(error, "cannot make a socket"));
    if (!child_start_receiving(&case_run->child, &stream->receiver, kept, stream->path, error))
        return false;
    stream->receiver.tracepoints = tracepoint_trace_create(
        &stream->session->request, &case_run->loader.definitions->catalogue, (uint32_t)process);
    return stream->receiver.tracepoints || HARNESS_ERROR(case_run, FAIL_MEMORY(error));
}

bool case_run_pass_descriptor(struct case_run *case_run, const struct stream *stream,
                              struct channel *passed, struct error *error)
{
    enum session_descriptor how = stream->session->descriptor;
    if (how == DESCRIPTOR_WITHHELD) {
        channel_end_writing(stream->connection);
        return true;
    }
    size_t copies = how == DESCRIPTOR_NONE ? 0 : how == DESCRIPTOR_TWO ? 2 : 1;
    // A runtime that refuses the request may have closed the connection already.
    while (!channel_pass(stream->connection, passed, copies) && errno != EPIPE) {
        if (errno != EAGAIN)
            return HARNESS_ERROR(case_run, FAIL_ERRNO(error, "cannot pass the descriptor"));
        if (!child_wait(&case_run->child, stream->connection, true, error))
            return false;
    }
    return true;
}

bool case_run_end_tracepoints(struct case_run *case_run, struct stream *stream,
                              struct record *reply, struct error *error)
{
    char byte;
    if (!child_end_tracepoint_trace(&case_run->child, &stream->receiver, error))
        return false;
    record_set(reply, "descriptor", stream->receiver.was_closed ? "closed" : "open");
    if (stream->connection)
        record_set(reply, "connection",
                   channel_read(stream->connection, &byte, 1) == 0 ? "closed" : "open");
    channel_close(&stream->connection);
    return true;
}

bool case_run_switch_tracepoint(struct case_run *case_run, const struct step *step,
                                struct error *error)
{
    if (!case_run->was_paused && !case_run_await_hello(case_run, error))
        return false;
    const char *path = control_path(case_run);
    const char *request = arena_format(case_run->arena, "%d%s",
                                       step->kind == STEP_ENABLE_TRACEPOINT, step->tracepoint);
    if (!path || !request)
        return HARNESS_ERROR(case_run, FAIL_MEMORY(error));
    struct channel *connection;
    while (!(connection = channel_connect_local(path))) {
        if (!child_wait(&case_run->child, NULL, false, error))
            return FAIL_WRAP(error, "the user_events stand-in takes no connection");
    }
    bool is_done = ipc_send(connection, &case_run->waiter, request, strlen(request), error);
    channel_end_writing(connection);
    is_done = is_done && child_wait(&case_run->child, connection, false, error);
    channel_close(&connection);
    return is_done;
}
