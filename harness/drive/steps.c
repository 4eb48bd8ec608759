// Performs a case's steps, and records their replies.
#include "base/number.h"
#include "check/replies.h"
#include "drive/case_run.h"
#include "drive/live_counter.h"
#include "platform/clock.h"
#include "target/agent.h"
#include "yaml/substitute.h"

#include <stdlib.h>
#include <string.h>

enum {
    STREAM_DELAY_MS = 2000
};

static bool end_process(struct case_run *case_run, struct error *error)
{
    bool ended = child_wait_for_exit(&case_run->child, error);
    child_end_input(&case_run->child);
    return ended;
}

static bool perform_verb(struct case_run *case_run, const struct step *step, struct record *reply,
                         struct error *error)
{
    if (!case_run->child.process.input)
        return HARNESS_ERROR(case_run,
                             NODE_FAIL(step->place, error, "an earlier step has ended the agent"));
    struct text line = {0};
    text_append(&line, step->place->text);
    if (step->code.file)
        case_code_append_keys(&case_run->code, &step->code, &line);
    for (size_t i = 0; !step->code.file && step->arguments && i < step->arguments->count; i++)
        agent_append_argument(&line, step->arguments->keys[i]->text,
                              step->arguments->items[i]->text);
    bool answered = line.failed ? HARNESS_ERROR(case_run, FAIL_MEMORY(error))
                                : case_run_ask(case_run, text_string(&line), reply, error);
    text_free(&line);
    bool exits = answered &&
                 (strcmp(step->place->text, "exit") == 0 || step->code.mode == CODE_LAST) &&
                 strcmp(record_get(reply, "status"), "ok") == 0;
    return exits ? end_process(case_run, error) : answered;
}

static bool perform_request(struct case_run *case_run, const struct step *step,
                            struct record *reply, struct error *error)
{
    const struct step_request *request = &step->request;
    struct channel *connection;
    bool done = case_run_send(case_run, case_run_port(case_run, step->port), request->bytes,
                              request->size, &connection, error);
    if (done && request->hold && ARRAY_PUSH(&case_run->held_connections, connection))
        return true;
    if (done && request->malformed)
        channel_end_writing(connection);
    done = done && case_run_receive(case_run, connection, request->command, reply, error);
    channel_close(&connection);
    return done;
}

static void change_streams(struct case_run *case_run, const struct session *session,
                           const struct step *step)
{
    ARRAY_FOR_EACH(struct stream, stream, &case_run->streams) {
        if (stream->session != session)
            continue;
        stream->receiver.stalled = step->kind == STEP_STALL;
        if (step->kind != STEP_ABANDON)
            continue;
        // Tracepoints outlast the client, so their trace goes on, and is judged.
        stream->is_open = false;
        stream->is_abandoned = !session->request.user_events;
        channel_close(&stream->connection);
        if (stream->is_abandoned)
            trace_receiver_close(&stream->receiver);
    }
}

static bool perform_wait(struct case_run *case_run, const struct step *step, struct error *error)
{
    child_set_timer(&case_run->child, (double)step->ms);
    while (child_pause(&case_run->child, error))
        continue;
    return case_run->child.failure == CHILD_TIMEOUT;
}

static bool expect_pause(struct case_run *case_run, struct recorded_step *recorded,
                         struct error *error)
{
    // A runtime that is busy may only be slow to start, so it is watched until it is idle.
    double limit_ms = case_run->child.deadline.due_ms;
    do {
        child_set_timer(&case_run->child, (double)recorded->step.ms);
        recorded->has_started = case_run_await_hello(case_run, error);
        if (recorded->has_started || case_run->child.failure != CHILD_TIMEOUT)
            return recorded->has_started;
    } while (process_is_busy(&case_run->child.process) && clock_now_ms() <= limit_ms);
    return true;
}

static bool perform_once(struct case_run *case_run, struct recorded_step *recorded,
                         struct error *error)
{
    const struct step *step = &recorded->step;
    struct record *reply = &recorded->reply;
    const struct session *session = scenario_session(case_run->test_case, step->session);
    switch (step->kind) {
    case STEP_VERB:
        return perform_verb(case_run, step, reply, error);
    case STEP_IPC:
        return perform_request(case_run, step, reply, error);
    case STEP_START:
    case STEP_STOP:
        return case_run_switch_session(case_run, session, step->kind == STEP_START, reply, error);
    case STEP_STALL:
    case STEP_DRAIN:
    case STEP_ABANDON:
        change_streams(case_run, session, step);
        return true;
    case STEP_ACCEPT:
        return ipc_port_accept(case_run_port(case_run, step->port), &case_run->waiter, reply,
                               error);
    case STEP_LISTEN:
        return ipc_port_listen(case_run_port(case_run, step->port), error) ||
               HARNESS_ERROR(case_run, false);
    case STEP_UNLISTEN:
        ipc_port_close(case_run_port(case_run, step->port));
        return true;
    case STEP_STILL_PAUSED:
        return expect_pause(case_run, recorded, error);
    case STEP_WAIT:
        return perform_wait(case_run, step, error);
    case STEP_QUIT:
        if (!case_run_await_hello(case_run, error))
            return false;
        child_end_input(&case_run->child);
        return end_process(case_run, error);
    case STEP_FILE:
        case_run_find_files(case_run, step, reply);
        return true;
    case STEP_ENABLE_TRACEPOINT:
    case STEP_DISABLE_TRACEPOINT:
        return case_run_switch_tracepoint(case_run, step, error);
    case STEP_TOOL:
        return case_run_run_tool(case_run, step, reply, error);
    case STEP_LEAKS:
        return case_run_find_leaks(case_run, step, reply, error);
    }
    return true;
}

static struct live_counter make_counter(const struct case_run *case_run, const struct step *step)
{
    struct live_counter counter = {.catalogue = &case_run->loader.definitions->catalogue,
                                   .selector = &step->until,
                                   .in_order = step->until_in_order};
    const struct session *session = scenario_session(case_run->test_case, step->until.session);
    const char *thread = record_get(case_run->variables, "thread");
    for (size_t i = case_run->streams.count; i-- > 0;) {
        if (case_run->streams.items[i].session == session) {
            counter.path = case_run->streams.items[i].path;
            counter.markers_sent = case_run->streams.items[i].markers_sent;
        }
    }
    if (thread)
        number_parse_unsigned(thread, &counter.agent_thread);
    return counter;
}

static void begin_step(struct case_run *case_run, const struct step *step)
{
    const struct node *duration = node_get(step->arguments, "ms");
    double extra_ms = 0;
    if (duration)
        number_parse_real(duration->text, &extra_ms);
    case_run_begin(case_run, step->place, extra_ms, "performing the step '%s'", step_name(step));
}

static bool perform_with_retries(struct case_run *case_run, struct recorded_step *recorded,
                                 struct error *error)
{
    const struct step *step = &recorded->step;
    double timeout_at =
        clock_now_ms() + (double)step->eventually_ms * case_run->target->deadline_factor;
    for (;;) {
        record_free(&recorded->reply);
        begin_step(case_run, step);
        if (!perform_once(case_run, recorded, error))
            return false;
        if (!step->eventually_ms || replies_accept(step, &recorded->reply) ||
            clock_now_ms() > timeout_at)
            return true;
        if (!child_pause(&case_run->child, error))
            return false;
    }
}

// On a fast machine the repeats can be over before the runtime first flushes its buffers.
static bool await_live_events(struct case_run *case_run, struct recorded_step *recorded,
                              struct live_counter *counter, struct error *error)
{
    struct child *child = &case_run->child;
    child_set_deadline(child, STREAM_DELAY_MS * case_run->target->deadline_factor);
    while (recorded->seen < recorded->step.until_count) {
        if (!child_pause(child, error))
            return child->failure == CHILD_TIMEOUT || child->failure == CHILD_STARVED;
        recorded->seen = live_counter_read(counter);
    }
    return true;
}

// Stops early at a reply that is wrong, or when the live stream has shown enough.
static bool repeat_step(struct case_run *case_run, struct recorded_step *recorded,
                        struct error *error)
{
    const struct step *step = &recorded->step;
    struct live_counter counter = make_counter(case_run, step);
    bool performed = true;
    for (uint64_t done = 0; done < step->repeat; done++) {
        performed = perform_with_retries(case_run, recorded, error);
        if (!performed || !replies_accept(step, &recorded->reply) ||
            (step->until.of && (recorded->seen = live_counter_read(&counter)) >= step->until_count))
            break;
    }
    if (performed && step->until_is_required && replies_accept(step, &recorded->reply))
        performed = await_live_events(case_run, recorded, &counter, error);
    live_counter_close(&counter);
    return performed;
}

static bool perform_step(struct case_run *case_run, const struct step *step, struct error *error)
{
    bool has_markers = step->kind == STEP_VERB && step->name;
    begin_step(case_run, step);
    if (has_markers && !case_run_mark(case_run, step->name, "begin", error))
        return false;
    struct recorded_step recorded = {.step = *step};
    bool performed = repeat_step(case_run, &recorded, error);
    if (performed && !ARRAY_PUSH(&case_run->recording->steps, recorded))
        performed = HARNESS_ERROR(case_run, FAIL_MEMORY(error));
    if (!performed) {
        record_free(&recorded.reply);
        return false;
    }
    // A wrong value is only a failure, but a refusal ends the case: later steps build on this one.
    if (replies_is_refusal(step, &recorded.reply) && !replies_accept(step, &recorded.reply) &&
        (step->kind != STEP_IPC || step->name)) {
        case_run->recording->early_end.kind = EARLY_END_STEP;
        return false;
    }
    char prefix[NAME_LENGTH_LIMIT + sizeof "."];
    snprintf(prefix, sizeof prefix, "%s.", step_name(step));
    if (step->name)
        record_merge(case_run->variables, prefix, &recorded.reply);
    return !has_markers || case_run_mark(case_run, step->name, "end", error);
}

static bool bind_and_perform(struct case_run *case_run, const struct step *planned,
                             struct error *error)
{
    const struct node *source = planned->source;
    struct step step;
    if (requirements_first_unmet(&planned->requirements, &case_run->target->capabilities))
        return true;
    // The scenario has been checked, so what is wrong now is a value that the target gave.
    case_run_begin(case_run, planned->place, 0, "using an earlier reply");
    return node_substitute(&source, case_run->variables, case_run->arena, error) &&
           step_parse(&case_run->loader, source, &step, error) &&
           perform_step(case_run, &step, error);
}

bool case_run_repeat_steps(struct case_run *case_run, size_t count, struct error *error)
{
    struct recording *recording = case_run->recording;
    size_t end = case_run->current_step, recorded_before = recording->steps.count;
    for (size_t i = count > 0 ? end - count : 0; i < end; i++) {
        const struct step *planned = &case_run->test_case->steps[i];
        if (planned->kind != STEP_LEAKS && !bind_and_perform(case_run, planned, error))
            return false;
        if (recording->steps.count == recorded_before)
            continue;
        struct recorded_step *again = &recording->steps.items[recorded_before];
        bool lacks_events = again->step.until_is_required && again->seen < again->step.until_count;
        if (lacks_events || !replies_accept(&again->step, &again->reply)) {
            recording->early_end.kind = EARLY_END_STEP;
            return false;
        }
        record_free(&again->reply);
        recording->steps.count--;
    }
    return true;
}

bool case_run_perform_steps(struct case_run *case_run, struct error *error)
{
    const struct scenario_case *test_case = case_run->test_case;
    case_run_begin(case_run, NULL, 0, "writing the first marker");
    if (!test_case->paused && !case_run_mark(case_run, RECORDING_ALL_STEPS, "begin", error))
        return false;
    for (size_t i = 0; i < test_case->step_count; i++) {
        case_run->current_step = i;
        if (!bind_and_perform(case_run, &test_case->steps[i], error))
            return false;
    }
    case_run_begin(case_run, NULL, 0, "writing the last marker");
    return test_case->paused || case_run_mark(case_run, RECORDING_ALL_STEPS, "end", error);
}
