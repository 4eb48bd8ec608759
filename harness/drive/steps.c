// Performs a case's steps, and records their replies.
#include "base/file.h"
#include "base/number.h"
#include "check/replies.h"
#include "drive/stage.h"
#include "drive/tail.h"
#include "platform/clock.h"
#include "target/agent.h"
#include "yaml/substitute.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool end_process(struct stage *stage, struct error *error)
{
    bool ended = child_wait_for_exit(&stage->child, error);
    child_end_input(&stage->child);
    return ended;
}

static bool perform_verb(struct stage *stage, const struct step *step, struct record *reply,
                         struct error *error)
{
    if (!stage->child.process.input)
        return STAGE_FAULT(stage,
                           NODE_FAIL(step->place, error, "an earlier step has ended the agent"));
    struct text line = {0};
    text_append(&line, step->place->text);
    if (step->code.file)
        case_code_append_keys(&stage->code, &step->code, &line);
    for (size_t i = 0; !step->code.file && step->arguments && i < step->arguments->count; i++)
        agent_append_argument(&line, step->arguments->keys[i]->text,
                              step->arguments->items[i]->text);
    bool answered = (!line.failed || STAGE_FAULT(stage, FAIL_MEMORY(error))) &&
                    stage_ask(stage, text_string(&line), reply, error);
    text_free(&line);
    bool exits = answered &&
                 (strcmp(step->place->text, "exit") == 0 || step->code.mode == CODE_LAST) &&
                 strcmp(record_get(reply, "status"), "ok") == 0;
    return exits ? end_process(stage, error) : answered;
}

static bool perform_request(struct stage *stage, const struct step *step, struct record *reply,
                            struct error *error)
{
    const struct step_request *request = &step->request;
    struct channel *connection;
    bool done = stage_send(stage, stage_port(stage, step->port), request->bytes, request->size,
                           &connection, error);
    if (done && request->hold && ARRAY_PUSH(&stage->held_connections, connection))
        return true;
    if (done && request->malformed)
        channel_end_writing(connection);
    done = done && stage_receive(stage, connection, request->command, reply, error);
    channel_close(&connection);
    return done;
}

static void change_streams(struct stage *stage, const struct step *step)
{
    size_t session = scenario_find_session(stage->variant, step->session);
    for (size_t i = 0; i < stage->streams.count; i++) {
        struct stream *stream = &stage->streams.items[i];
        if (stream->session != session)
            continue;
        stream->spool.stalled = step->kind == STEP_STALL;
        if (step->kind == STEP_ABANDON) {
            spool_close(&stream->spool);
            stream->is_open = false;
            stream->is_abandoned = true;
        }
    }
}

static bool let_time_pass(struct stage *stage, const struct step *step, struct error *error)
{
    child_set_timer(&stage->child, (double)step->ms);
    while (child_pause(&stage->child, error))
        continue;
    return stage->child.trouble == CHILD_LATE;
}

static bool expect_pause(struct stage *stage, struct recorded_step *recorded, struct error *error)
{
    // A runtime that is busy may only be slow to start, so it is watched until it rests.
    double limit_ms = stage->child.deadline.due_ms;
    for (;;) {
        child_set_timer(&stage->child, (double)recorded->step.ms);
        if (stage_await_hello(stage, error))
            break;
        if (stage->child.trouble != CHILD_LATE)
            return false;
        if (!process_is_busy(&stage->child.process) || clock_now_ms() > limit_ms)
            return true;
    }
    recorded->has_started = true;
    return true;
}

static bool perform_once(struct stage *stage, struct recorded_step *recorded, struct error *error)
{
    const struct step *step = &recorded->step;
    struct record *reply = &recorded->reply;
    size_t session = scenario_find_session(stage->variant, step->session);
    switch (step->kind) {
    case STEP_VERB:
        return perform_verb(stage, step, reply, error);
    case STEP_IPC:
        return perform_request(stage, step, reply, error);
    case STEP_START:
        return stage_start_session(stage, session, reply, error);
    case STEP_STOP:
        return stage_stop_session(stage, session, reply, error);
    case STEP_STALL:
    case STEP_DRAIN:
    case STEP_ABANDON:
        change_streams(stage, step);
        return true;
    case STEP_ACCEPT:
        return ipc_port_accept(stage_port(stage, step->port), &stage->waiter, reply, error);
    case STEP_LISTEN:
        return ipc_port_listen(stage_port(stage, step->port), error) || STAGE_FAULT(stage, false);
    case STEP_UNLISTEN:
        ipc_port_close(stage_port(stage, step->port));
        return true;
    case STEP_STILL_PAUSED:
        return expect_pause(stage, recorded, error);
    case STEP_WAIT:
        return let_time_pass(stage, step, error);
    case STEP_QUIT:
        if (!stage_await_hello(stage, error))
            return false;
        child_end_input(&stage->child);
        return end_process(stage, error);
    case STEP_FILE:
        stage_find_files(stage, step, reply);
        return true;
    case STEP_TOOL:
        return stage_run_tool(stage, step, reply, error);
    }
    return true;
}

static struct tail make_tail(const struct stage *stage, const struct step *step)
{
    struct tail tail = {.catalogue = &stage->loader.glossary->catalogue,
                        .selector = &step->until,
                        .in_order = step->until_in_order};
    size_t session = scenario_find_session(stage->variant, step->until.session);
    const char *thread = record_get(stage->variables, "thread");
    for (size_t i = stage->streams.count; i-- > 0;) {
        if (stage->streams.items[i].session == session) {
            tail.path = stage->streams.items[i].path;
            tail.markers_sent = stage->streams.items[i].markers_sent;
        }
    }
    if (thread)
        number_parse_unsigned(thread, &tail.agent_thread);
    return tail;
}

static void begin_step(struct stage *stage, const struct step *step)
{
    const struct node *duration = node_get(step->arguments, "ms");
    double extra_ms = 0;
    if (duration)
        number_parse_real(duration->text, &extra_ms);
    stage_begin(stage, step->place, extra_ms, "performing the step '%s'", step_name(step));
}

static bool perform_patiently(struct stage *stage, struct recorded_step *recorded,
                              struct error *error)
{
    const struct step *step = &recorded->step;
    double give_up = clock_now_ms() + (double)step->eventually_ms * stage->target->deadline_factor;
    for (;;) {
        record_free(&recorded->reply);
        begin_step(stage, step);
        if (!perform_once(stage, recorded, error))
            return false;
        if (!step->eventually_ms || replies_accept(step, &recorded->reply) ||
            clock_now_ms() > give_up)
            return true;
        if (!child_pause(&stage->child, error))
            return false;
    }
}

// Stops early at a reply that is wrong, or when the live stream has shown enough.
static bool repeat_step(struct stage *stage, struct recorded_step *recorded, struct error *error)
{
    const struct step *step = &recorded->step;
    struct tail tail = make_tail(stage, step);
    bool performed = true;
    for (uint64_t done = 0; done < step->repeat; done++) {
        performed = perform_patiently(stage, recorded, error);
        if (!performed || !replies_accept(step, &recorded->reply) ||
            (step->until.of && (recorded->seen = tail_count(&tail)) >= step->until_count))
            break;
    }
    tail_close(&tail);
    return performed;
}

static bool perform_step(struct stage *stage, const struct step *step, struct error *error)
{
    bool has_markers = step->kind == STEP_VERB && step->name;
    begin_step(stage, step);
    if (has_markers && !stage_mark(stage, step->name, "begin", error))
        return false;
    struct recorded_step recorded = {.step = *step};
    bool performed =
        repeat_step(stage, &recorded, error) &&
        (ARRAY_PUSH(&stage->recording->steps, recorded) || STAGE_FAULT(stage, FAIL_MEMORY(error)));
    if (!performed) {
        record_free(&recorded.reply);
        return false;
    }
    // A wrong value is only a failure, but a refusal ends the case: later steps build on this one.
    if (replies_is_refusal(step, &recorded.reply) && !replies_accept(step, &recorded.reply) &&
        (step->kind != STEP_IPC || step->name)) {
        stage->recording->trouble.kind = TROUBLE_STEP;
        return false;
    }
    char prefix[128];
    snprintf(prefix, sizeof prefix, "%s.", step_name(step));
    if (step->name)
        record_merge(stage->variables, prefix, &recorded.reply);
    return !has_markers || stage_mark(stage, step->name, "end", error);
}

bool stage_perform_steps(struct stage *stage, struct error *error)
{
    const struct scenario_case *variant = stage->variant;
    stage_begin(stage, NULL, 0, "writing the first marker");
    if (!variant->paused && !stage_mark(stage, RECORDING_ALL_STEPS, "begin", error))
        return false;
    for (size_t i = 0; i < variant->step_count; i++) {
        const struct node *source = variant->steps[i].source;
        struct step step;
        if (gate_obstacle(&variant->steps[i].gate, &stage->target->capabilities))
            continue;
        // The scenario has been checked, so what is wrong now is a value that the target gave.
        stage_begin(stage, variant->steps[i].place, 0, "using an earlier reply");
        if (!node_substitute(&source, stage->variables, stage->arena, error) ||
            !step_parse(&stage->loader, source, &step, error) || !perform_step(stage, &step, error))
            return false;
    }
    stage_begin(stage, NULL, 0, "writing the last marker");
    return variant->paused || stage_mark(stage, RECORDING_ALL_STEPS, "end", error);
}
