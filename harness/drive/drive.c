#include "drive/drive.h"

#include "drive/case_run.h"
#include "drive/limits.h"
#include "platform/clock.h"
#include "platform/thread.h"
#include "scenario/basic_capabilities.h"
#include "target/agent.h"
#include "yaml/substitute.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    CRASH_REPORT_MS = 1000
};

// Has every wait check the size of the stream's file. The scenario names the file of a `via: env`
// session, and may use ${pid}, so its path is known only now.
static bool limit_trace_size(struct case_run *case_run, struct stream *stream, struct error *error)
{
    const struct node *file = stream->session->file;
    if (!node_substitute(&file, case_run->variables, case_run->arena, error))
        return false;
    const char *name = file ? file->text : "trace.nettrace";
    if (stream->session->via == VIA_ENV)
        stream->path = fs_is_absolute(name)
                           ? name
                           : arena_format(case_run->arena, "%s/%s", case_run->folder, name);
    return (stream->path && ARRAY_PUSH(&case_run->child.limited_files, stream->path)) ||
           FAIL_MEMORY(error);
}

// A thread that sleeps a millisecond at a time, and notes how late it wakes. This tells a timing
// check how much the machine itself delayed threads.
struct delay_meter {
    atomic_bool should_stop;
    ARRAY_OF(double) late_ms;
    double watched_ms;
};

static void measure_delays(void *context)
{
    struct delay_meter *meter = context;
    double started = clock_now_ms();
    double asleep_since = started;
    while (!atomic_load(&meter->should_stop)) {
        clock_sleep_ms(1);
        double now = clock_now_ms();
        if (!ARRAY_PUSH(&meter->late_ms, now - asleep_since - 1))
            return;
        asleep_since = now;
    }
    meter->watched_ms = asleep_since - started;
}

// If the thread cannot start, nothing is measured, and long gaps are then inconclusive.
static bool perform_measured(struct case_run *case_run, struct error *error)
{
    struct delay_meter meter = {0};
    struct thread *thread =
        case_run->test_case->timing ? thread_start(measure_delays, &meter) : NULL;
    bool performed = case_run_perform_steps(case_run, error);
    atomic_store(&meter.should_stop, true);
    thread_join(thread);
    if (arena_on_free(case_run->arena, free, meter.late_ms.items))
        case_run->recording->wake_delays =
            (struct wake_delays){meter.late_ms.items, meter.late_ms.count, meter.watched_ms};
    return performed;
}

static bool run_case(struct case_run *case_run, struct error *error)
{
    if (!case_run_start_up(case_run, error))
        return false;
    ARRAY_FOR_EACH(struct stream, stream, &case_run->streams) {
        if (!limit_trace_size(case_run, stream, error))
            return HARNESS_ERROR(case_run, false);
    }
    return perform_measured(case_run, error) && case_run_shut_down(case_run, error);
}

// A malformed line is often the first line of a crash report, so the target may finish it and exit.
static void await_crash_report(struct case_run *case_run, struct error *error)
{
    struct error wait_error;
    child_end_input(&case_run->child);
    child_set_timer(&case_run->child, CRASH_REPORT_MS * case_run->target->deadline_factor);
    if (!child_wait_for_exit(&case_run->child, &wait_error) ||
        case_run->child.exit_info.status == 0)
        return;
    child_report_exit(&case_run->child, &wait_error);
    error_set(error, "%s; then %s", error->message, wait_error.message);
}

static void record_early_end(struct case_run *case_run)
{
    static const enum early_end_kind kinds[] = {[CHILD_OK] = EARLY_END_PROTOCOL,
                                                [CHILD_ENDED] = EARLY_END_EXITED,
                                                [CHILD_TIMEOUT] = EARLY_END_TIMEOUT,
                                                [CHILD_STARVED] = EARLY_END_STARVED,
                                                [CHILD_TOO_MUCH_OUTPUT] = EARLY_END_PROTOCOL,
                                                [CHILD_HARNESS_FAULT] = EARLY_END_HARNESS};
    struct early_end *early_end = &case_run->recording->early_end;
    if (early_end->kind != EARLY_END_NONE)
        return;
    early_end->kind = kinds[case_run->child.failure];
    if (early_end->kind == EARLY_END_TIMEOUT && !case_run->target->skips_stacks)
        case_run_record_stacks(case_run);
    if (case_run->child.failure == CHILD_OK)
        await_crash_report(case_run, &early_end->cause);
}

static bool has_printed_more(const struct text *unread)
{
    for (const char *line = text_string(unread); *line; line = strchrnul(line, '\n')) {
        line += strspn(line, " \r\n");
        if (*line && !agent_is_log_line(line))
            return true;
    }
    return strlen(text_string(unread)) < unread->length;
}

// Completes the recording, and ends the target.
static void finish_recording(struct case_run *case_run, bool has_run)
{
    struct recording *recording = case_run->recording;
    const struct child *child = &case_run->child;
    if (!has_run)
        record_early_end(case_run);
    if (child->has_ended)
        text_append(&recording->exit_info.status, child->exit_info.name);
    recording->exit_info.is_crash = child->exit_info.crashed;
    recording->exit_info.printed_more = has_printed_more(&child->unread);
    recording->exit_info.crash_kind = child->exit_info.crash_kind;
    text_append_bytes(&recording->last_output, text_string(&child->last_output),
                      child->last_output.length);
    bool is_whole = !recording->exit_info.status.failed;
    for (size_t i = 0; is_whole && i < case_run->streams.count; i++) {
        const struct stream *stream = &case_run->streams.items[i];
        is_whole =
            case_run_record_trace(case_run, stream, i > 0 && stream[-1].session == stream->session);
    }
    if (!is_whole)
        (void)HARNESS_ERROR(case_run, FAIL_MEMORY(&recording->early_end.cause));
    case_run_close(case_run);
}

void drive_case(const struct definitions *definitions, const struct target *target,
                const struct scenario_case *test_case, struct recording *recording)
{
    struct case_run case_run;
    struct error *error = &recording->early_end.cause;
    *recording = (struct recording){.test_case = test_case};
    finish_recording(&case_run, case_run_open(&case_run, definitions, target, recording, error) &&
                                    run_case(&case_run, error));
}

// Whether the target can load the user_events stand-in. This is tried in a separate process,
// because a preloaded library keeps some programs from starting.
static bool loads_stand_in(const struct definitions *definitions, const struct target *target)
{
    bool is_wanted = false;
    ARRAY_FOR_EACH(const struct capability_entry, entry, &target->declared) {
        if (strcmp(entry->name, USER_EVENTS_CAPABILITY) == 0)
            is_wanted = !entry->is_removed || (is_wanted && entry->conditions);
    }
    if (!is_wanted || !target->transport->passes_descriptors)
        return false;
    struct session unstarted = {.name = "probe", .via = VIA_STEP, .request.user_events = true};
    struct scenario_case probe = {.name = "hello", .sessions = &unstarted, .session_count = 1};
    struct recording recording = {.test_case = &probe};
    struct case_run case_run;
    struct error *cause = &recording.early_end.cause;
    bool is_loaded = case_run_open(&case_run, definitions, target, &recording, cause) &&
                     case_run_start_up(&case_run, cause) && case_run_has_stand_in(&case_run);
    case_run_close(&case_run);
    recording_free(&recording);
    return is_loaded;
}

bool drive_hello(const struct definitions *definitions, const struct target *target,
                 struct record *hello, struct error *error)
{
    static const struct scenario_case nothing = {.name = "hello", .is_hello_only = true};
    struct recording recording = {.test_case = &nothing};
    struct case_run case_run;
    struct error *cause = &recording.early_end.cause;
    bool has_hello = case_run_open(&case_run, definitions, target, &recording, cause) &&
                     case_run_start_up(&case_run, cause);
    enum child_failure failure = case_run.child.failure;
    record_merge(hello, "", &case_run.hello);
    if (has_hello)
        case_run_identify(&case_run, hello);
    finish_recording(&case_run, has_hello);
    if (has_hello && loads_stand_in(definitions, target))
        record_set(hello, STAND_IN_CAPABILITY, "loaded");
    if (!has_hello) {
        struct text reason = {0};
        text_format(&reason, "%s%s",
                    failure == CHILD_ENDED || failure == CHILD_TIMEOUT ? "no hello line: " : "",
                    cause->message);
        if (target->hint && failure != CHILD_OK)
            text_format(&reason, ". %s", target->hint);
        if (recording.last_output.length > 0) {
            text_append_char(&reason, '\n');
            recording_append_output(&recording, &reason);
        }
        error_set(error, "%s", text_string(&reason));
        limits_explain(error);
        text_free(&reason);
    }
    recording_free(&recording);
    return has_hello;
}
