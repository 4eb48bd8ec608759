// Applies a scenario's checks to a trace that was recorded elsewhere.
#include "base/suggest.h"
#include "check/judge.h"
#include "cli/outputs.h"
#include "run/expected.h"
#include "run/rows.h"
#include "scenario/suite.h"
#include "target/version.h"

#include <string.h>

struct verification {
    const struct arguments *arguments;
    const char *path;
    struct definitions definitions;
    struct suite suite;
    const struct scenario *scenario;
    const struct scenario_case *test_case;
    size_t session;
    struct target target;  // gives the capabilities and the family, and is never started
    struct record runtime; // what the trace says of it
};

static bool choose_case(struct verification *job, struct error *error)
{
    const char *wanted = arguments_value(job->arguments, "case");
    if (job->suite.scenarios.count != 1)
        return FAIL(error, "'%s' is %zu scenarios; name one", job->arguments->operands.items[0],
                    job->suite.scenarios.count);
    job->scenario = &job->suite.scenarios.items[0];
    const char **names =
        arena_allocate(&job->suite.arena, job->scenario->case_count + 1, sizeof *names);
    if (!names)
        return FAIL_MEMORY(error);
    for (size_t i = job->scenario->case_count; i-- > 0;) {
        names[i] = job->scenario->cases[i].name;
        if (!wanted || strcmp(wanted, names[i]) == 0)
            job->test_case = &job->scenario->cases[i];
    }
    // Cases that differ only in how their session starts have the same checks.
    const struct node *named = node_get(job->scenario->document, "cases");
    if (job->test_case && (wanted || !named || named->count < 2))
        return true;
    error_set(error, "say which case of %s the trace is of, with --case", job->scenario->id);
    suggest_from_list(wanted ? wanted : "", names, error);
    return false;
}

static bool choose_session(struct verification *job, struct error *error)
{
    const char *wanted = arguments_value(job->arguments, "session");
    job->session =
        scenario_find_session(job->test_case, wanted ? &(struct node){.text = wanted} : NULL);
    return job->session != SIZE_MAX || FAIL(error, "%s has no session%s%s", job->scenario->id,
                                            wanted ? " called " : "", wanted ? wanted : "");
}

static bool choose_target(struct verification *job, struct error *error)
{
    const char *name = arguments_value(job->arguments, "like");
    if (!target_load(&job->target, &job->definitions, name ? name : "dotnet", error))
        return false;
    const char *version = arguments_value(job->arguments, "runtime-version");
    if (version && !version_is_valid(version))
        return FAIL(error, "--runtime-version takes a version such as 10.0.12, not '%s'", version);
    if (version)
        job->target.version = version;
    // With no version from the user, the name or the target file, it is taken to be the newest.
    const char *named = job->target.cached_build.version;
    return target_identify_as(&job->target, "trace", named && *named ? named : "999", error);
}

// A pass must not hide checks that were not applied. Only --session sets aside those of other
// sessions.
static void report_unapplied(const struct verification *job, const struct expectation *check,
                             struct result *result)
{
    size_t own = scenario_find_session(job->test_case, check->selectors->session);
    size_t other =
        check->other.of ? scenario_find_session(job->test_case, check->other.session) : own;
    const char *needed = job->test_case->sessions[own == job->session ? other : own].name;
    bool is_shared = own == job->session || other == job->session;
    if (!is_shared && arguments_value(job->arguments, "session")) {
        fprintf(stderr, "epconform: the check '%s' is not applied: it is for the session %s\n",
                check->name, needed);
        return;
    }
    struct error reason;
    error_set(&reason, "the check '%s' needs the trace of the session %s%s", check->name, needed,
              is_shared ? "" : "; verify each session's trace with --session");
    result_inconclusive(result, reason.message);
}

// False if there is nothing to judge.
static bool judge(struct verification *job, struct result *result, struct error *error)
{
    struct recorded_trace trace = {.session = job->session, .path = job->path};
    struct recording recording = {
        .test_case = job->test_case, .is_trace_only = true, .traces = {&trace, 1, 0}};
    struct judge_options options = {&job->definitions, &job->target.capabilities,
                                    .goldens = {job->target.family, .version = job->target.version},
                                    .runtime = &job->runtime};
    bool applies = false;
    FOR_EACH(const struct expectation, check, job->test_case->expectations,
             job->test_case->expectation_count) {
        if (judge_applies(&recording, &options, check))
            applies = true;
        else if (!requirements_first_unmet(&check->requirements, options.capabilities))
            report_unapplied(job, check, result);
    }
    if (!applies)
        return FAIL(error, "the scenario has no check for this trace");
    return judge_recording(&recording, &options, result) || FAIL(error, "%s", result->reason);
}

// A runtime's known violations of the semantic invariants say nothing about the scenario.
static bool mark_known_violations(struct verification *job, struct result *result,
                                  struct error *error)
{
    struct semantic_runtime runtime = {
        record_get(&job->runtime, "name"), record_get(&job->runtime, "version"),
        record_get(&job->runtime, "os"), record_get(&job->runtime, "arch")};
    if (runtime.name && runtime.version)
        return expected_cover_for_runtime(&job->definitions, &runtime, result, error);
    expected_cover_for_target(&job->target, result);
    return true;
}

static enum exit_status publish(struct verification *job, struct row *row, struct error *error)
{
    struct document document;
    document_start(&document);
    expected_apply(&(struct target){0}, job->scenario->id, job->test_case, row);
    bool is_built = rows_add(&document, &job->definitions, job->scenario, job->test_case, job->path,
                             row, error) &&
                    document_finish(&document, error);
    enum exit_status status =
        is_built ? outputs_publish(&document, job->arguments, error) : EXIT_NO_VERDICT;
    document_free(&document);
    return status;
}

static bool prepare(struct verification *job, struct error *error)
{
    string_array selector = {job->arguments->operands.items, 1, 0};
    if (!outputs_check(job->arguments, error) || !definitions_load(&job->definitions, error))
        return false;
    if (!suite_load(&job->suite, &job->definitions, check_kinds, &selector, error))
        return false;
    return choose_case(job, error) && choose_session(job, error) && choose_target(job, error);
}

static enum exit_status verify(const struct arguments *arguments, struct error *error)
{
    struct verification job = {.arguments = arguments, .path = arguments->operands.items[1]};
    struct row row = {0};
    bool judged = prepare(&job, error) && judge(&job, &row.result, error) &&
                  mark_known_violations(&job, &row.result, error);
    enum exit_status status = judged ? publish(&job, &row, error) : EXIT_BAD_INPUT;
    if (!judged)
        result_free(&row.result);
    record_free(&job.runtime);
    target_free(&job.target);
    suite_free(&job.suite);
    definitions_free(&job.definitions);
    return status;
}

const struct command verify_command = {
    .name = "verify",
    .operands = "SCENARIO TRACE",
    .summary = "Apply a scenario's checks to a trace that was recorded elsewhere",
    .description =
        "Nothing is started, and the scenario's steps are not run. In a trace without the agent's "
        "markers, checks look at the whole trace and at every thread. A check that needs a step's "
        "reply or a second trace is inconclusive, and so are sampling gaps that are too long while "
        "the header is "
        "right.",
    .options =
        {
            {"case", "NAME", "whose checks to apply, if the scenario has several cases", false},
            {"session", "NAME", "which session the trace is of, and whose checks alone count",
             false},
            {"like", "TARGET",
             "whose capabilities and golden variants to assume; the default is dotnet", false},
            {"runtime-version", "VERSION",
             "for capabilities that depend on it; the default is the newest", false},
            OUTPUT_OPTIONS,
        },
    .examples =
        {
            {"verify sampler/rate-knob windows.nettrace", "a trace from dotnet-trace"},
            {"verify my/jit.yaml phone.nettrace --like mono-like",
             "your own checks on a Mono trace"},
        },
    .run = verify,
};
