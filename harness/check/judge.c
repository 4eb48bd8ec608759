#include "check/judge.h"

#include "check/invariants.h"
#include "check/proof.h"
#include "check/replies.h"
#include "scenario/pattern.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void fail_with_output(const struct judge_context *judge, struct failure failure)
{
    struct text detail = {0};
    recording_append_output(judge->recording, &detail);
    failure.detail = text_string(&detail);
    failure_add_number(&failure, "steps_done", (double)judge->recording->steps.count);
    result_fail(judge->result, failure);
    text_free(&detail);
}

static struct failure failure_of_exit(const struct recorded_exit *exit_info)
{
    struct failure failure = {"process",
                              .kind = exit_info->is_crash ? FAILURE_CRASH : FAILURE_EXIT};
    failure_add_text(&failure, exit_info->is_crash ? "signal" : "status",
                     text_string(&exit_info->status));
    // Unlike the signal, this is the same on every system.
    if (exit_info->crash_kind)
        failure_add_text(&failure, "crash", exit_info->crash_kind);
    return failure;
}

static void judge_early_end(const struct judge_context *judge)
{
    const struct early_end *early_end = &judge->recording->early_end;
    struct failure failure = {.check = "protocol", .kind = FAILURE_PROTOCOL};
    const char *wanted = "a well-formed answer";
    struct error expected, actual = early_end->cause;
    if (early_end->kind == EARLY_END_EXITED) {
        failure = failure_of_exit(&judge->recording->exit_info);
        wanted = "a target that keeps running";
    } else if (early_end->kind == EARLY_END_TIMEOUT) {
        failure = (struct failure){.check = "deadline", .kind = FAILURE_HANG};
        wanted = "an answer in time";
    } else if (early_end->kind == EARLY_END_REFUSED) {
        failure = (struct failure){.check = early_end->request,
                                   .kind = FAILURE_REFUSED,
                                   .values = {{"status", .text = early_end->cause.message}}};
        wanted = "status is OK";
        error_set(&actual, "status is %s", early_end->cause.message);
    }
    error_set(&expected, "%s while %s", wanted, early_end->doing);
    if (failure.kind == FAILURE_PROTOCOL)
        failure_add_text(&failure, "message", early_end->cause.message);
    failure.place = early_end->place;
    failure.expected = expected.message;
    failure.actual = actual.message;
    if (early_end->kind == EARLY_END_STARVED) {
        error_set(&actual, "no answer while %s; %s", early_end->doing, early_end->cause.message);
        result_inconclusive(judge->result, actual.message);
    } else if (early_end->kind == EARLY_END_HARNESS)
        result_error(judge->result, ERROR_CAUSE_HARNESS, early_end->cause.message);
    else if (early_end->kind == EARLY_END_REFUSED)
        result_fail(judge->result, failure);
    else if (early_end->kind != EARLY_END_STEP)
        fail_with_output(judge, failure);
}

static bool matches_exit(const struct matcher *wanted, const struct recorded_exit *exit_info)
{
    struct names crash = {(const char *[]){"crash", exit_info->crash_kind},
                          exit_info->crash_kind ? 2 : 1};
    return matcher_matches(wanted,
                           &(struct actual_value){.text = text_string(&exit_info->status),
                                                  .aliases = exit_info->is_crash ? &crash : NULL,
                                                  .is_untyped = true});
}

static void judge_exit(const struct judge_context *judge)
{
    const struct matcher *wanted = judge->recording->test_case->exit;
    const struct recorded_exit *exit_info = &judge->recording->exit_info;
    const char *status = text_string(&exit_info->status);
    if (wanted ? !matches_exit(wanted, exit_info) : strcmp(status, "0") != 0) {
        struct text expected = {0};
        struct error actual;
        text_append(&expected, wanted ? "exit status " : "exit status 0");
        if (wanted)
            node_append_flow(&expected, matcher_node(wanted));
        error_set(&actual, "exit status %s", status);
        struct failure failure = failure_of_exit(exit_info);
        failure.place = wanted ? matcher_node(wanted) : NULL;
        failure.expected = text_string(&expected);
        failure.actual = actual.message;
        fail_with_output(judge, failure);
        text_free(&expected);
    } else if (!wanted && exit_info->printed_more) {
        fail_with_output(judge,
                         (struct failure){.check = "protocol",
                                          .kind = FAILURE_PROTOCOL,
                                          .expected = "nothing on standard output but answers",
                                          .actual = "the target printed more"});
    }
}

static bool has_session(const struct recording *recording, const struct selector *selector)
{
    size_t session = scenario_find_session(recording->test_case, selector->session);
    for (size_t i = 0; i < recording->traces.count; i++) {
        if (recording->traces.items[i].session == session)
            return true;
    }
    return false;
}

bool judge_applies(const struct recording *recording, const struct judge_options *options,
                   const struct expectation *expectation)
{
    return !requirements_first_unmet(&expectation->requirements, options->capabilities) &&
           has_session(recording, expectation->selectors) &&
           (!expectation->other.of || has_session(recording, &expectation->other));
}

static bool is_checked(const struct judge_context *judge, size_t session)
{
    const struct scenario_case *test_case = judge->recording->test_case;
    for (size_t i = 0; i < test_case->expectation_count; i++) {
        const struct expectation *check = &test_case->expectations[i];
        if (judge_applies(judge->recording, judge->options, check) &&
            (scenario_find_session(test_case, check->selectors->session) == session ||
             (check->other.of &&
              scenario_find_session(test_case, check->other.session) == session)))
            return true;
    }
    return false;
}

static void note_runtime(struct record *noted, const struct semantic_runtime *runtime)
{
    const char *const keys[] = {"name", "version", "os", "arch"};
    const char *const values[] = {runtime->name, runtime->version, runtime->os, runtime->arch};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (values[i])
            record_format(noted, keys[i], "%s", values[i]);
    }
}

static bool judge_trace(const struct judge_context *judge, const struct recorded_trace *trace,
                        struct session_trace *session_trace, struct error *error)
{
    static const struct {
        const char *name, *problem;
    } states[] = {[TRACE_NOT_STARTED] = {"not-started", "the session did not start"},
                  [TRACE_ABANDONED] = {"abandoned", "the session was abandoned"},
                  [TRACE_NO_FILE] = {"no-file", "the target wrote no trace file"},
                  [TRACE_TOO_LARGE] = {"too-large", "the target wrote a trace of over 256 MiB"}};
    const struct recording *recording = judge->recording;
    session_trace->session = &recording->test_case->sessions[trace->session];
    if (trace->state == TRACE_WRITTEN) {
        if (!session_trace_open(session_trace, recording, trace, judge->options->definitions,
                                error))
            return false;
        invariants_judge(session_trace, !recording->is_trace_only, judge->result);
        invariants_judge_semantic(session_trace, judge->result);
        if (judge->options->runtime)
            note_runtime(judge->options->runtime, &session_trace->semantic.runtime);
    } else if (trace->state >= TRACE_NO_FILE || is_checked(judge, trace->session)) {
        fail_with_output(
            judge, (struct failure){.check = "trace.missing",
                                    .kind = FAILURE_NO_TRACE,
                                    .place = session_trace->session->place,
                                    .expected = "a trace to check",
                                    .actual = states[trace->state].problem,
                                    .values = {{"session", .text = session_trace->session->name},
                                               {"trace", .text = states[trace->state].name}}});
    }
    return true;
}

// Without a process there is no hello line, so ${pid} and ${thread} come from the trace.
static void variables_from_trace(const struct judge_context *judge, struct record *variables)
{
    const struct session_trace *session_trace =
        &judge->session_trace[judge->recording->traces.items->session];
    if (session_trace->summary)
        record_format(variables, "pid", "%" PRIu32, session_trace->summary->header.process);
    if (session_trace->knows_agent_thread)
        record_format(variables, "thread", "%" PRIu64, session_trace->agent_thread);
}

static bool counts_lost_events(const struct judge_context *judge, size_t session)
{
    const struct scenario_case *test_case = judge->recording->test_case;
    for (size_t i = 0; i < test_case->expectation_count; i++) {
        const struct expectation *check = &test_case->expectations[i];
        const struct node *body = node_get(check->source, check->kind->key);
        if ((node_get(body, "lost") || node_get(body, "plus-lost")) &&
            scenario_find_session(test_case, check->selectors->session) == session &&
            judge_applies(judge->recording, judge->options, check))
            return true;
    }
    return false;
}

// A forbidden event may be among the lost ones, unless the case checks how many those are. With
// `where`, the check is about the values of the events that came, as `fields` is.
static void check_for_hidden_events(const struct judge_context *judge,
                                    const struct expectation *check)
{
    if (!check->forbids || !check->needs_lossless_trace || check->selectors->where.count > 0)
        return;
    size_t session = scenario_find_session(judge->recording->test_case, check->selectors->session);
    const struct session_trace *trace = &judge->session_trace[session];
    if (!trace->summary || trace->summary->lost == 0 ||
        !names_contain(&trace->session->tolerated, "loss") || counts_lost_events(judge, session))
        return;
    struct error message;
    error_set(&message,
              "%s: a forbidden event may be among the %" PRIu64 " lost; raise `buffer-mb`, or "
              "check their number with `trace: {lost: ...}` or `plus-lost`",
              check->name, trace->summary->lost);
    result_inconclusive(judge->result, message.message);
}

static void judge_expectation(struct judge_context *judge, const struct expectation *planned,
                              const struct record *variables)
{
    struct arena arena = {0};
    struct loader loader = {judge->options->definitions, &arena, check_kinds};
    struct expectation expectation;
    struct error error;
    if (expectation_bind(&loader, planned, variables, &expectation, &error)) {
        if (!check_run(judge, &expectation))
            check_for_hidden_events(judge, planned);
        if (judge->options->proves && !judge->is_extra_trace)
            proof_of_expectation(judge, &expectation);
    } else if (judge->recording->is_trace_only) {
        error_wrap(&error, "the check '%s' needs a live run", planned->name);
        result_inconclusive(judge->result, error.message);
    } else {
        result_fail(judge->result,
                    (struct failure){planned->name, FAILURE_MISMATCH, planned->place,
                                     "replies that the check can use", .actual = error.message,
                                     .values = {{"unusable", .text = "reply"}}});
    }
    arena_free(&arena);
}

static void judge_expectations(struct judge_context *judge)
{
    const struct recording *recording = judge->recording;
    struct record from_trace = {0};
    if (recording->is_trace_only)
        variables_from_trace(judge, &from_trace);
    for (size_t i = 0; i < recording->test_case->expectation_count; i++) {
        const struct expectation *planned = &recording->test_case->expectations[i];
        if (judge_applies(recording, judge->options, planned))
            judge_expectation(judge, planned,
                              recording->is_trace_only ? &from_trace : &recording->variables);
    }
    record_free(&from_trace);
}

// Adds the failure's check and values to `seen`, with `trace` if they are new. Returns the trace in
// which they were first seen.
static size_t note_failure(struct map *seen, const struct failure *failure, size_t trace,
                           struct result *result)
{
    struct text key = {0};
    text_format(&key, "%s%c", failure->check, '\0');
    for (size_t i = 0; i < FAILURE_MOST_VALUES && failure->values[i].name; i++) {
        const struct named_value *value = &failure->values[i];
        text_format(&key, "%s%c%a %s%c", value->name, '\0', value->number,
                    value->text ? value->text : "", '\0');
    }
    const size_t *first = key.failed ? NULL : map_insert(seen, key.bytes, key.length, trace);
    text_free(&key);
    result_check_memory(result, first != NULL);
    return first ? *first : trace;
}

// Copies of a session tend to fail the same way, which is reported once. One that fails in another
// way is kept, or a known failure of the first copy would cover it.
static void add_new_failures(struct result *result, const struct result *found, size_t trace,
                             struct map *seen)
{
    ARRAY_FOR_EACH(const struct failure, failure, &found->failures) {
        if (note_failure(seen, failure, trace, result) == trace)
            result_fail(result, *failure);
    }
    if (found->outcome == OUTCOME_ERROR)
        result_error(result, found->error_cause, found->reason);
}

// An extra trace replaces its session's first one while the checks that apply to every trace run.
static bool judge_extra_trace(const struct judge_context *first, const struct recorded_trace *trace,
                              struct map *seen, struct error *error)
{
    const struct recording *recording = first->recording;
    struct result found = {0};
    struct judge_context judge = {recording, first->options, first->session_trace, &found,
                                  .is_extra_trace = true};
    struct session_trace *session_trace = &judge.session_trace[trace->session];
    struct session_trace kept = *session_trace;
    *session_trace = (struct session_trace){0};
    bool is_read = trace->state == TRACE_NOT_STARTED || trace->state == TRACE_ABANDONED ||
                   judge_trace(&judge, trace, session_trace, error);
    for (size_t i = 0; session_trace->summary && i < recording->test_case->expectation_count; i++) {
        const struct expectation *check = &recording->test_case->expectations[i];
        if (check->applies_to_every_trace && judge_applies(recording, judge.options, check) &&
            scenario_find_session(recording->test_case, check->selectors->session) ==
                trace->session)
            judge_expectation(&judge, check, &recording->variables);
    }
    session_trace_close(session_trace);
    *session_trace = kept;
    add_new_failures(first->result, &found, (size_t)(trace - recording->traces.items), seen);
    result_free(&found);
    return is_read;
}

static bool judge_traces(struct judge_context *judge, struct error *error)
{
    const struct recording *recording = judge->recording;
    const struct recorded_trace *traces = recording->traces.items;
    bool is_read = true;
    for (size_t i = 0; is_read && i < recording->traces.count; i++) {
        if (!traces[i].is_extra_trace)
            is_read =
                judge_trace(judge, &traces[i], &judge->session_trace[traces[i].session], error);
    }
    if (is_read)
        judge_expectations(judge);
    struct map seen = {0};
    for (size_t i = 0; i < judge->result->failures.count; i++)
        note_failure(&seen, &judge->result->failures.items[i], SIZE_MAX, judge->result);
    for (size_t i = 0; is_read && i < recording->traces.count; i++)
        is_read = !traces[i].is_extra_trace || judge_extra_trace(judge, &traces[i], &seen, error);
    map_free(&seen);
    return is_read;
}

static void judge_steps(const struct judge_context *judge)
{
    for (size_t i = 0; i < judge->recording->steps.count; i++) {
        const struct recorded_step *recorded = &judge->recording->steps.items[i];
        const struct step *step = &recorded->step;
        struct error typo;
        if (step->kind == STEP_VERB && replies_is_refusal(step, &recorded->reply) &&
            !replies_accept(step, &recorded->reply) &&
            !step_check_spelling(judge->options->definitions, step, &typo))
            result_error(judge->result, ERROR_CAUSE_SCENARIO, typo.message);
        else
            replies_judge(recorded, judge->result);
        if (judge->options->proves)
            proof_of_step(recorded, judge->result);
    }
}

static bool judge_everything(const struct recording *recording, const struct judge_options *options,
                             struct result *result)
{
    struct judge_context judge = {.recording = recording, .options = options, .result = result};
    judge_steps(&judge);
    if (recording->early_end.kind != EARLY_END_NONE) {
        judge_early_end(&judge);
        return true;
    }
    if (!recording->is_trace_only)
        judge_exit(&judge);
    if (options->proves)
        proof_of_exit(recording, result);
    size_t session_count = recording->test_case->session_count;
    struct error error;
    judge.session_trace = calloc(session_count + 1, sizeof *judge.session_trace);
    if (!judge.session_trace)
        return result_check_memory(result, false);
    bool is_read = judge_traces(&judge, &error);
    if (!is_read)
        result_error(result, ERROR_CAUSE_HARNESS, error.message);
    for (size_t i = 0; i < session_count; i++)
        session_trace_close(&judge.session_trace[i]);
    free(judge.session_trace);
    return is_read;
}

bool judge_recording(const struct recording *recording, const struct judge_options *options,
                     struct result *result)
{
    struct error error;
    bool is_judged = judge_everything(recording, options, result);
    if (!pattern_check_limits(&error))
        result_error(result, ERROR_CAUSE_SCENARIO, error.message);
    return is_judged;
}
