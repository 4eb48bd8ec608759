#include "check/judge.h"

#include "check/inquiry.h"
#include "check/invariants.h"
#include "check/replies.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void fail_with_output(const struct hearing *hearing, struct failure failure)
{
    struct text detail = {0};
    recording_append_output(hearing->recording, &detail);
    failure.detail = text_string(&detail);
    result_fail(hearing->result, failure);
    text_free(&detail);
}

static struct failure failure_of_ending(const struct ending *ending)
{
    return (struct failure){
        .check = "process",
        .kind = ending->is_crash ? FAILURE_CRASH : FAILURE_EXIT,
        .values = {{ending->is_crash ? "signal" : "status", text_string(&ending->status)}}};
}

static void judge_trouble(const struct hearing *hearing)
{
    const struct trouble *trouble = &hearing->recording->trouble;
    struct failure failure = {.check = "protocol", .kind = FAILURE_PROTOCOL};
    const char *wish = "a well-formed answer";
    struct error expected, actual = trouble->cause;
    if (trouble->kind == TROUBLE_ENDED) {
        failure = failure_of_ending(&hearing->recording->ending);
        wish = "a target that keeps running";
    } else if (trouble->kind == TROUBLE_LATE) {
        failure = (struct failure){.check = "deadline", .kind = FAILURE_HANG};
        wish = "an answer in time";
    } else if (trouble->kind == TROUBLE_REFUSED) {
        failure = (struct failure){.check = trouble->request,
                                   .kind = FAILURE_REFUSED,
                                   .values = {{"status", trouble->cause.message}}};
        wish = "status is OK";
        error_set(&actual, "status is %s", trouble->cause.message);
    }
    error_set(&expected, "%s while %s", wish, trouble->doing);
    failure.place = trouble->place;
    failure.expected = expected.message;
    failure.actual = actual.message;
    if (trouble->kind == TROUBLE_HARNESS)
        result_error(hearing->result, EXCUSE_HARNESS, trouble->cause.message);
    else if (trouble->kind == TROUBLE_REFUSED)
        result_fail(hearing->result, failure);
    else if (trouble->kind != TROUBLE_STEP)
        fail_with_output(hearing, failure);
}

static void judge_ending(const struct hearing *hearing)
{
    const struct matcher *wanted = hearing->recording->variant->exit;
    const struct ending *ending = &hearing->recording->ending;
    const char *status = text_string(&ending->status);
    if (wanted ? !matcher_matches_text(wanted, status) : strcmp(status, "0") != 0) {
        struct text expected = {0};
        struct error actual;
        text_append(&expected, wanted ? "exit status " : "exit status 0");
        if (wanted)
            node_append_flow(&expected, matcher_node(wanted));
        error_set(&actual, "exit status %s", status);
        struct failure failure = failure_of_ending(ending);
        failure.place = wanted ? matcher_node(wanted) : NULL;
        failure.expected = text_string(&expected);
        failure.actual = actual.message;
        fail_with_output(hearing, failure);
        text_free(&expected);
    } else if (!wanted && ending->printed_more) {
        fail_with_output(hearing,
                         (struct failure){.check = "protocol",
                                          .kind = FAILURE_PROTOCOL,
                                          .expected = "nothing on standard output but answers",
                                          .actual = "the target printed more"});
    }
}

static bool has_session(const struct recording *recording, const struct selector *selector)
{
    size_t session = scenario_find_session(recording->variant, selector->session);
    for (size_t i = 0; i < recording->traces.count; i++) {
        if (recording->traces.items[i].session == session)
            return true;
    }
    return false;
}

bool judge_applies(const struct recording *recording, const struct standard *standard,
                   const struct expectation *expectation)
{
    return !gate_obstacle(&expectation->gate, standard->capabilities) &&
           has_session(recording, expectation->selectors) &&
           (!expectation->other.of || has_session(recording, &expectation->other));
}

static bool is_checked(const struct hearing *hearing, size_t session)
{
    const struct scenario_case *variant = hearing->recording->variant;
    for (size_t i = 0; i < variant->expectation_count; i++) {
        const struct expectation *check = &variant->expectations[i];
        if (judge_applies(hearing->recording, hearing->standard, check) &&
            (scenario_find_session(variant, check->selectors->session) == session ||
             (check->other.of && scenario_find_session(variant, check->other.session) == session)))
            return true;
    }
    return false;
}

static bool judge_trace(const struct hearing *hearing, const struct recorded_trace *trace,
                        struct evidence *evidence, struct error *error)
{
    static const char *const problems[] = {[TRACE_NOT_STARTED] = "the session did not start",
                                           [TRACE_ABANDONED] = "the session was abandoned",
                                           [TRACE_NO_FILE] = "the target wrote no trace file",
                                           [TRACE_TOO_LARGE] =
                                               "the target wrote a trace of over 256 MiB"};
    const struct recording *recording = hearing->recording;
    evidence->session = &recording->variant->sessions[trace->session];
    if (trace->fate == TRACE_WRITTEN) {
        if (!evidence_open(evidence, recording, trace, &hearing->standard->glossary->catalogue,
                           error))
            return false;
        invariants_judge(evidence, !recording->is_trace_only, hearing->result);
    } else if (trace->fate >= TRACE_NO_FILE || is_checked(hearing, trace->session)) {
        fail_with_output(hearing, (struct failure){.check = "trace.missing",
                                                   .kind = FAILURE_NO_TRACE,
                                                   .place = evidence->session->place,
                                                   .expected = "a trace to check",
                                                   .actual = problems[trace->fate]});
    }
    return true;
}

static bool judge_traces(struct hearing *hearing, struct error *error)
{
    bool read = true;
    for (size_t i = 0; read && i < hearing->recording->traces.count; i++) {
        const struct recorded_trace *trace = &hearing->recording->traces.items[i];
        struct evidence *first = &hearing->evidence[trace->session];
        struct evidence of_copy = {0};
        // One bad copy says enough.
        if (!first->session)
            read = judge_trace(hearing, trace, first, error);
        else if (trace->fate != TRACE_NOT_STARTED && hearing->result->outcome == OUTCOME_PASS)
            read = judge_trace(hearing, trace, &of_copy, error);
        evidence_close(&of_copy);
    }
    return read;
}

// A trace on its own can stand in for the hello line.
static void recall_hello(const struct hearing *hearing, struct record *variables)
{
    const struct evidence *evidence = &hearing->evidence[hearing->recording->traces.items->session];
    if (evidence->summary)
        record_format(variables, "pid", "%" PRIu32, evidence->summary->header.process);
    if (evidence->agent_thread != 0)
        record_format(variables, "thread", "%" PRIu64, evidence->agent_thread);
}

static void judge_expectations(struct hearing *hearing)
{
    const struct recording *recording = hearing->recording;
    struct arena arena = {0};
    struct loader loader = {hearing->standard->glossary, &arena, check_kinds};
    struct record variables = {0};
    record_merge(&variables, "", &recording->variables);
    if (recording->is_trace_only)
        recall_hello(hearing, &variables);
    for (size_t i = 0; i < recording->variant->expectation_count; i++) {
        const struct expectation *planned = &recording->variant->expectations[i];
        struct expectation expectation;
        struct error error;
        if (!judge_applies(recording, hearing->standard, planned))
            continue;
        if (expectation_bind(&loader, planned, &variables, &expectation, &error)) {
            inquiry_conduct(hearing, &expectation);
        } else if (recording->is_trace_only) {
            error_wrap(&error, "the check '%s' needs a live run", planned->name);
            result_inconclusive(hearing->result, error.message);
        } else {
            result_fail(hearing->result,
                        (struct failure){planned->name, FAILURE_MISMATCH, planned->place,
                                         "replies that the check can use",
                                         .actual = error.message});
        }
    }
    record_free(&variables);
    arena_free(&arena);
}

bool judge_recording(const struct recording *recording, const struct standard *standard,
                     struct result *result)
{
    struct hearing hearing = {.recording = recording, .standard = standard, .result = result};
    for (size_t i = 0; i < recording->steps.count; i++)
        replies_judge(&recording->steps.items[i], result);
    if (recording->trouble.kind != TROUBLE_NONE) {
        judge_trouble(&hearing);
        return true;
    }
    if (!recording->is_trace_only)
        judge_ending(&hearing);
    size_t session_count = recording->variant->session_count;
    struct error error;
    hearing.evidence = calloc(session_count + 1, sizeof *hearing.evidence);
    if (!hearing.evidence)
        return result_check_memory(result, false);
    bool is_read = judge_traces(&hearing, &error);
    if (is_read)
        judge_expectations(&hearing);
    else
        result_error(result, EXCUSE_HARNESS, error.message);
    for (size_t i = 0; i < session_count; i++)
        evidence_close(&hearing.evidence[i]);
    free(hearing.evidence);
    return is_read;
}
