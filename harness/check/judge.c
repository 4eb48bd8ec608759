#include "check/judge.h"

#include "check/invariants.h"
#include "check/proof.h"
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
        .values = {{ending->is_crash ? "signal" : "status", .text = text_string(&ending->status)}}};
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
                                   .values = {{"status", .text = trouble->cause.message}}};
        wish = "status is OK";
        error_set(&actual, "status is %s", trouble->cause.message);
    }
    error_set(&expected, "%s while %s", wish, trouble->doing);
    failure.place = trouble->place;
    failure.expected = expected.message;
    failure.actual = actual.message;
    if (trouble->kind == TROUBLE_STARVED) {
        error_set(&actual, "no answer while %s; %s", trouble->doing, trouble->cause.message);
        result_inconclusive(hearing->result, actual.message);
    } else if (trouble->kind == TROUBLE_HARNESS)
        result_error(hearing->result, EXCUSE_HARNESS, trouble->cause.message);
    else if (trouble->kind == TROUBLE_REFUSED)
        result_fail(hearing->result, failure);
    else if (trouble->kind != TROUBLE_STEP)
        fail_with_output(hearing, failure);
}

static bool matches_ending(const struct matcher *wanted, const struct ending *ending)
{
    struct names crash = {(const char *[]){"crash", ending->manner}, ending->manner ? 2 : 1};
    return matcher_matches(wanted, &(struct subject){.text = text_string(&ending->status),
                                                     .aliases = ending->is_crash ? &crash : NULL,
                                                     .is_untyped = true});
}

static void judge_ending(const struct hearing *hearing)
{
    const struct matcher *wanted = hearing->recording->variant->exit;
    const struct ending *ending = &hearing->recording->ending;
    const char *status = text_string(&ending->status);
    if (wanted ? !matches_ending(wanted, ending) : strcmp(status, "0") != 0) {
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

// A trace on its own can stand in for the hello line.
static void recall_hello(const struct hearing *hearing, struct record *variables)
{
    const struct evidence *evidence = &hearing->evidence[hearing->recording->traces.items->session];
    if (evidence->summary)
        record_format(variables, "pid", "%" PRIu32, evidence->summary->header.process);
    if (evidence->knows_agent_thread)
        record_format(variables, "thread", "%" PRIu64, evidence->agent_thread);
}

static void judge_expectation(struct hearing *hearing, const struct expectation *planned,
                              const struct record *variables)
{
    struct arena arena = {0};
    struct loader loader = {hearing->standard->glossary, &arena, check_kinds};
    struct expectation expectation;
    struct error error;
    if (expectation_bind(&loader, planned, variables, &expectation, &error)) {
        inquiry_conduct(hearing, &expectation);
        if (hearing->standard->proves && !hearing->is_further)
            proof_of_expectation(hearing, &expectation);
    } else if (hearing->recording->is_trace_only) {
        error_wrap(&error, "the check '%s' needs a live run", planned->name);
        result_inconclusive(hearing->result, error.message);
    } else {
        result_fail(hearing->result,
                    (struct failure){planned->name, FAILURE_MISMATCH, planned->place,
                                     "replies that the check can use", .actual = error.message});
    }
    arena_free(&arena);
}

static void judge_expectations(struct hearing *hearing)
{
    const struct recording *recording = hearing->recording;
    struct record recalled = {0};
    if (recording->is_trace_only)
        recall_hello(hearing, &recalled);
    for (size_t i = 0; i < recording->variant->expectation_count; i++) {
        const struct expectation *planned = &recording->variant->expectations[i];
        if (judge_applies(recording, hearing->standard, planned))
            judge_expectation(hearing, planned,
                              recording->is_trace_only ? &recalled : &recording->variables);
    }
    record_free(&recalled);
}

// Copies of a session tend to fail alike, and once says enough.
static void add_new_failures(struct result *result, const struct result *found)
{
    size_t known = result->failures.count;
    for (size_t i = 0; i < found->failures.count; i++) {
        bool is_new = true;
        for (size_t j = 0; j < known; j++)
            is_new &= strcmp(result->failures.items[j].check, found->failures.items[i].check) != 0;
        if (is_new)
            result_fail(result, found->failures.items[i]);
    }
    if (found->outcome == OUTCOME_ERROR)
        result_error(result, found->excuse, found->reason);
}

// Such a trace takes the place of its session's first, for the checks that hold of any.
static bool judge_further_trace(const struct hearing *first, const struct recorded_trace *trace,
                                struct error *error)
{
    const struct recording *recording = first->recording;
    struct result found = {0};
    struct hearing hearing = {recording, first->standard, first->evidence, &found,
                              .is_further = true};
    struct evidence *evidence = &hearing.evidence[trace->session];
    struct evidence kept = *evidence;
    *evidence = (struct evidence){0};
    bool is_read = trace->fate == TRACE_NOT_STARTED || trace->fate == TRACE_ABANDONED ||
                   judge_trace(&hearing, trace, evidence, error);
    for (size_t i = 0; evidence->summary && i < recording->variant->expectation_count; i++) {
        const struct expectation *check = &recording->variant->expectations[i];
        if (check->is_universal && judge_applies(recording, hearing.standard, check) &&
            scenario_find_session(recording->variant, check->selectors->session) == trace->session)
            judge_expectation(&hearing, check, &recording->variables);
    }
    evidence_close(evidence);
    *evidence = kept;
    add_new_failures(first->result, &found);
    result_free(&found);
    return is_read;
}

static bool judge_traces(struct hearing *hearing, struct error *error)
{
    const struct recording *recording = hearing->recording;
    const struct recorded_trace *traces = recording->traces.items;
    bool is_read = true;
    for (size_t i = 0; is_read && i < recording->traces.count; i++) {
        if (!traces[i].is_further)
            is_read =
                judge_trace(hearing, &traces[i], &hearing->evidence[traces[i].session], error);
    }
    if (is_read)
        judge_expectations(hearing);
    for (size_t i = 0; is_read && i < recording->traces.count; i++)
        is_read = !traces[i].is_further || judge_further_trace(hearing, &traces[i], error);
    return is_read;
}

static void judge_steps(const struct hearing *hearing)
{
    for (size_t i = 0; i < hearing->recording->steps.count; i++) {
        const struct recorded_step *recorded = &hearing->recording->steps.items[i];
        const struct step *step = &recorded->step;
        struct error slip;
        if (step->kind == STEP_VERB && replies_is_refusal(step, &recorded->reply) &&
            !replies_accept(step, &recorded->reply) &&
            !step_check_spelling(hearing->standard->glossary, step, &slip))
            result_error(hearing->result, EXCUSE_SCENARIO, slip.message);
        else
            replies_judge(recorded, hearing->result);
        if (hearing->standard->proves)
            proof_of_step(recorded, hearing->result);
    }
}

bool judge_recording(const struct recording *recording, const struct standard *standard,
                     struct result *result)
{
    struct hearing hearing = {.recording = recording, .standard = standard, .result = result};
    judge_steps(&hearing);
    if (recording->trouble.kind != TROUBLE_NONE) {
        judge_trouble(&hearing);
        return true;
    }
    if (!recording->is_trace_only)
        judge_ending(&hearing);
    if (standard->proves)
        proof_of_exit(recording, result);
    size_t session_count = recording->variant->session_count;
    struct error error;
    hearing.evidence = calloc(session_count + 1, sizeof *hearing.evidence);
    if (!hearing.evidence)
        return result_check_memory(result, false);
    bool is_read = judge_traces(&hearing, &error);
    if (!is_read)
        result_error(result, EXCUSE_HARNESS, error.message);
    for (size_t i = 0; i < session_count; i++)
        evidence_close(&hearing.evidence[i]);
    free(hearing.evidence);
    return is_read;
}
