#include "run/attempt.h"

#include "base/file.h"
#include "base/number.h"
#include "drive/stage.h"
#include "drive/watcher.h"
#include "platform/interrupt.h"
#include "yaml/substitute.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    LAST_WORDS_MS = 1000
};

static void append_last_output(const struct stage *stage, struct text *text)
{
    const struct text *output = &stage->child.last_output;
    text_append(text, output->length > 0 ? "its last output:\n" : "it printed nothing");
    for (size_t i = 0; i < output->length; i++)
        text_append_char(text, output->bytes[i] ? output->bytes[i] : '?');
}

static void fail_with_output(struct stage *stage, struct failure failure)
{
    struct text detail = {0};
    append_last_output(stage, &detail);
    failure.detail = text_string(&detail);
    findings_fail(stage->findings, failure);
    text_free(&detail);
}

// Rubbish is often the first line of a crash report, so the target may finish it and exit.
static void hear_out(struct stage *stage, struct error *error)
{
    struct error unused;
    child_end_input(&stage->child);
    child_set_deadline(&stage->child, LAST_WORDS_MS * stage->target->deadline_factor);
    if (!child_wait_for_exit(&stage->child, &unused) || stage->child.ending.status == 0)
        return;
    struct text ending = {0};
    child_append_ending(&stage->child, &ending);
    error_set(error, "%s; then %s", error->message, text_string(&ending));
    text_free(&ending);
}

static void report_trouble(struct stage *stage, struct error *error)
{
    enum child_trouble trouble = stage->child.trouble;
    if (stage->blames_harness || trouble == CHILD_HARNESS_FAULT) {
        findings_error(stage->findings, error->message);
        return;
    }
    if (stage->refusal_is_reported)
        return;
    if (trouble == CHILD_FINE)
        hear_out(stage, error);
    struct error expected;
    error_set(&expected, "%s while %s",
              trouble == CHILD_ENDED  ? "a target that keeps running"
              : trouble == CHILD_LATE ? "an answer in time"
                                      : "a well-formed answer",
              stage->doing);
    const char *check = trouble == CHILD_ENDED  ? "process"
                        : trouble == CHILD_LATE ? "deadline"
                                                : "protocol";
    fail_with_output(stage,
                     (struct failure){check, stage->place, expected.message, error->message, NULL});
}

static void check_exit(struct stage *stage)
{
    const struct matcher *wanted = stage->variant->exit;
    const struct text *unread = &stage->child.unread;
    struct text status = {0};
    struct text expected = {0};
    text_append(&status, "exit status ");
    text_append(&expected, "exit status ");
    size_t start = status.length;
    text_append(&status, stage->child.ending.name);
    if (wanted)
        node_append_flow(&expected, matcher_node(wanted));
    else
        text_append(&expected, "0");
    stage->findings->out_of_memory |= status.failed;
    if (!status.failed && (wanted ? !matcher_matches_text(wanted, status.bytes + start)
                                  : stage->child.ending.status != 0))
        fail_with_output(stage,
                         (struct failure){"process", wanted ? matcher_node(wanted) : NULL,
                                          text_string(&expected), text_string(&status), NULL});
    else if (!wanted && strspn(text_string(unread), " \r\n") < unread->length)
        fail_with_output(stage, (struct failure){"protocol", NULL,
                                                 "nothing on standard output but answers",
                                                 "the target printed more", NULL});
    text_free(&status);
    text_free(&expected);
}

// The scenario's own variables name the file of a `via: env` session, and may use ${pid}.
static bool locate_trace(struct stage *stage, struct stream *stream, struct error *error)
{
    const struct session *session = &stage->variant->sessions[stream->session];
    const struct node *file = session->file;
    if (session->via != VIA_ENV)
        return true;
    if (!node_substitute(&file, &stage->variables, &stage->arena, error))
        return false;
    const char *name = file ? file->text : "trace.nettrace";
    stream->path =
        name[0] == '/' ? name : arena_format(&stage->arena, "%s/%s", stage->folder, name);
    return stream->path || FAIL_MEMORY(error);
}

static bool is_checked(const struct scenario_case *variant, size_t session,
                       const struct names *capabilities)
{
    for (size_t i = 0; i < variant->expectation_count; i++) {
        const struct expectation *expectation = &variant->expectations[i];
        bool compares = expectation->kind == EXPECT_COUNT && expectation->count.same_as.of;
        if (!gate_obstacle(&expectation->gate, capabilities) &&
            (scenario_find_session(variant, expectation->selector.session) == session ||
             (compares &&
              scenario_find_session(variant, expectation->count.same_as.session) == session)))
            return true;
    }
    return false;
}

static bool load_evidence(struct stage *stage, const struct stream *stream,
                          struct nettrace_trace *trace, struct evidence *evidence,
                          struct error *error)
{
    const struct session *session = &stage->variant->sessions[stream->session];
    *evidence =
        (struct evidence){.session = session, .spans_steps = stream->step_markers_sent == 2};
    struct stat status;
    const char *problem = NULL;
    if (!stream->was_started || stream->is_abandoned) {
        if (!is_checked(stage->variant, stream->session, &stage->target->capabilities))
            return true;
        problem = stream->is_abandoned ? "the session was abandoned" : "the session did not start";
    } else if (stat(stream->path, &status) != 0 || !S_ISREG(status.st_mode)) {
        problem = "the target wrote no trace file";
    } else if (status.st_size > CHILD_TRACE_LIMIT) {
        problem = "the target wrote a trace of over 256 MiB";
    }
    if (problem) {
        fail_with_output(stage, (struct failure){"trace.missing", session->place,
                                                 "a trace to check", problem, NULL});
        return true;
    }
    if (!nettrace_trace_load(trace, stream->path, &stage->loader.glossary->catalogue, error))
        return false;
    evidence->trace = trace;
    evidence->agent_thread = check_find_agent_thread(trace);
    const char *thread = record_get(&stage->variables, "thread");
    if (evidence->agent_thread == 0 && thread)
        number_parse_unsigned(thread, &evidence->agent_thread);
    check_invariants(evidence, true, stage->findings);
    return true;
}

static void check_expectations(struct stage *stage, const struct inquiry *inquiry)
{
    for (size_t i = 0; i < stage->variant->expectation_count; i++) {
        const struct expectation *planned = &stage->variant->expectations[i];
        struct expectation expectation;
        struct error error;
        if (gate_obstacle(&planned->gate, &stage->target->capabilities))
            continue;
        if (expectation_bind(&stage->loader, planned, &stage->variables, &expectation, &error)) {
            check_expectation(inquiry, &expectation);
        } else {
            findings_fail(stage->findings,
                          (struct failure){planned->name, planned->place,
                                           "replies that the check can use", error.message, NULL});
        }
    }
}

static bool judge_traces(struct stage *stage, struct inquiry *inquiry, struct error *error)
{
    size_t count = stage->streams.count;
    struct nettrace_trace *traces = arena_allocate(&stage->arena, count, sizeof *traces);
    struct evidence *evidence =
        arena_allocate(&stage->arena, stage->variant->session_count, sizeof *evidence);
    if (!traces || !evidence)
        return FAIL_MEMORY(error);
    bool loaded = true;
    for (size_t i = 0; loaded && i < count; i++) {
        const struct stream *stream = &stage->streams.items[i];
        struct evidence of_copy;
        bool is_first = !evidence[stream->session].session;
        // One bad copy says enough.
        if (is_first || (stream->was_started && findings_are_clean(stage->findings)))
            loaded = load_evidence(stage, stream, &traces[i],
                                   is_first ? &evidence[stream->session] : &of_copy, error);
    }
    inquiry->evidence = evidence;
    if (loaded)
        check_expectations(stage, inquiry);
    for (size_t i = 0; i < count; i++)
        nettrace_trace_free(&traces[i]);
    return loaded;
}

static bool play(struct stage *stage, struct watcher *watcher, struct error *error)
{
    if (!stage_start_up(stage, error))
        return false;
    for (size_t i = 0; i < stage->streams.count; i++) {
        struct stream *stream = &stage->streams.items[i];
        if (!locate_trace(stage, stream, error) ||
            !child_limit_file(&stage->child, stream->path, error))
            return STAGE_FAULT(stage, false);
    }
    if (stage->variant->timing)
        watcher_start(watcher);
    bool performed = stage_perform_steps(stage, error);
    watcher_stop(watcher);
    return performed && stage_wind_down(stage, error);
}

json_t *attempt_case(const struct attempt *attempt)
{
    struct findings findings = {0};
    struct watcher watcher = {0};
    struct stage stage;
    struct error error;
    if (stage_open(&stage, attempt->glossary, attempt->target, attempt->variant, &findings,
                   &error) &&
        play(&stage, &watcher, &error)) {
        struct inquiry inquiry = {.variant = attempt->variant,
                                  .lateness = watcher_stop(&watcher),
                                  .is_slow_machine = attempt->target->deadline_factor > 1,
                                  .goldens = attempt->goldens,
                                  .findings = &findings};
        check_exit(&stage);
        if (!judge_traces(&stage, &inquiry, &error))
            findings_error(&findings, error.message);
    } else {
        report_trouble(&stage, &error);
    }
    if (!findings_are_clean(&findings) && stage.child.process.id > 0 &&
        !stage_had_room(&stage, &error))
        findings_error(&findings, error.message);
    // Beside a failure, this would otherwise go unsaid.
    if (findings.inconclusive.length > 0)
        findings_attach(&findings, "reason", findings_string(text_string(&findings.inconclusive)));
    if (attempt->kept_folder && stage.child.process.id > 0 && !interrupt_happened() &&
        (attempt->keeps_all || !findings_are_clean(&findings)) &&
        kept_store(attempt->kept_root, attempt->kept_folder, &stage))
        findings_attach(&findings, "kept", findings_string(attempt->kept_folder));
    stage_close(&stage);
    watcher_free(&watcher);
    return findings_finish(&findings);
}

json_t *attempt_hello(const struct glossary *glossary, const struct target *target)
{
    static const struct scenario_case nothing = {.name = "hello"};
    struct stage stage;
    struct error error;
    json_t *answer;
    if (stage_open(&stage, glossary, target, &nothing, NULL, &error) &&
        stage_start_up(&stage, &error)) {
        const char *runtime = record_get(&stage.variables, "runtime");
        const char *version = record_get(&stage.variables, "version");
        answer = json_pack("{s:o, s:o}", "runtime", findings_string(runtime ? runtime : "unknown"),
                           "version", findings_string(version ? version : "unknown"));
    } else {
        enum child_trouble trouble = stage.child.trouble;
        if (trouble == CHILD_FINE && !stage.blames_harness)
            hear_out(&stage, &error);
        struct text reason = {0};
        text_append(&reason,
                    trouble == CHILD_ENDED || trouble == CHILD_LATE ? "no hello line: " : "");
        text_append(&reason, error.message);
        if (target->hint && trouble != CHILD_FINE)
            text_format(&reason, ". %s", target->hint);
        if (stage.child.last_output.length > 0) {
            text_append_char(&reason, '\n');
            append_last_output(&stage, &reason);
        }
        answer = json_pack("{s:o}", "reason", findings_string(text_string(&reason)));
        text_free(&reason);
    }
    stage_close(&stage);
    return answer;
}
