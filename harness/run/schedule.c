#include "run/schedule.h"

#include "platform/clock.h"
#include "platform/console.h"
#include "platform/interrupt.h"
#include "platform/system.h"
#include "result/result_json.h"
#include "run/artifacts.h"
#include "run/expected.h"
#include "run/pool.h"
#include "run/progress.h"
#include "run/request.h"
#include "run/selection.h"
#include "scenario/capabilities.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    // A target's first cases are taken from all over its list, so that one broken area cannot look
    // like a broken target. If they all hang, it is given up on. So it is if, later on, it has hung
    // MANY_HANGS times, and in nine cases out of ten.
    SAMPLE_CASES = 4,
    MANY_HANGS = 12,
    RAREST_FAILURE = 10,
    MOST_CONFIRMING_ATTEMPTS = 100,
    MOST_OBSERVATIONS = 12, // of a job; that many rule out chance
};

struct schedule {
    struct plan *plan;
    const struct run_options *options;
    struct artifacts_root artifacts_root;
    ARRAY_OF(struct job *) queue;
    struct progress progress;
    bool has_stopped;
    bool is_confirming; // every job has been done once, and some are run again to confirm a change
    bool has_given_up;  // since the queue was made
    const struct observer *observer;
    ARRAY_OF(size_t) places; // by the queue: each job's among the observer's
};

static void append_artifacts_folder(struct text *path, const struct schedule *schedule,
                                    const struct job *job)
{
    const struct target *target = &job->target->target;
    // The number tells two targets of one version apart.
    char label[200];
    bool has_condition = job->condition && *job->condition;
    snprintf(label, sizeof label, "%td-%s-%s%s%s",
             plan_plain(job->target) - schedule->plan->targets + 1, target->runtime,
             target->version, has_condition ? "-" : "", has_condition ? job->condition : "");
    artifacts_append_folder(path, &schedule->artifacts_root, label, job->scenario->id,
                            job->test_case->name, job->attempts.count + 1);
}

static bool write_request(void *context, size_t index, struct text *out)
{
    const struct schedule *schedule = context;
    const struct run_options *options = schedule->options;
    const struct job *job = schedule->queue.items[index];
    const struct target *target = &job->target->target;
    const struct artifacts_root *root = &schedule->artifacts_root;
    char origin[200];
    snprintf(origin, sizeof origin, "%s %s", target->runtime, target->version);
    struct text kept = {0};
    if (root->path.length > 0 && !options->keeps_none)
        append_artifacts_folder(&kept, schedule, job);
    struct text capabilities = {0};
    for (size_t i = 0; job->old_build && i < job->old_build->capabilities.count; i++)
        text_format(&capabilities, "%s\n", job->old_build->capabilities.items[i]);
    out->failed |= capabilities.failed;
    struct request request = {.hello = &job->target->hello,
                              .settings = job->target->settings,
                              .golden_origin = options->records_goldens ? origin : NULL,
                              .golden_drafts = options->golden_drafts,
                              .variant_reason = options->variant_reason,
                              .variant_versions = options->variant_versions,
                              .proves = options->proves,
                              .observes = options->observes,
                              .capabilities = job->old_build ? text_string(&capabilities) : NULL,
                              .artifacts_folder =
                                  kept.failed || kept.length == 0 ? NULL : text_string(&kept),
                              .private_root = root->is_temporary ? text_string(&root->path) : NULL,
                              .keeps_all = options->keeps_all};
    request_set_target(&request, target);
    request_set_case(&request, job->scenario, job->test_case);
    request_append(out, &request);
    text_free(&kept);
    text_free(&capabilities);
    return !out->failed;
}

// After the last job, `job` is NULL.
static void show_progress(struct schedule *schedule, const struct job *job)
{
    struct text line = {0};
    if (job)
        progress_note(&schedule->progress, job->scenario->id, clock_now_ms(), &line);
    else
        progress_end(&schedule->progress, &line);
    if (schedule->options->shows_progress)
        fputs(text_string(&line), stderr);
    text_free(&line);
}

// Of repeated attempts, the first with the highest severity is reported.
enum severity {
    SEVERITY_EXPECTED,
    SEVERITY_NO_VERDICT,
    SEVERITY_UNEXPECTED,
};

static enum severity severity(const struct row *row)
{
    if (row->expected)
        return SEVERITY_EXPECTED;
    enum row_status row_status = row_status_of(row);
    return row_status == ROW_INCONCLUSIVE || row_status == ROW_ERROR ? SEVERITY_NO_VERDICT
                                                                     : SEVERITY_UNEXPECTED;
}

// For traces that no report will point to, unless the user asked for them all.
static void discard_artifacts(const struct schedule *schedule, struct result *result)
{
    if (!result->kept || schedule->options->keeps_all)
        return;
    artifacts_discard(result->kept);
    result->kept = NULL;
}

static void drop_attempt(const struct schedule *schedule, struct row *row)
{
    discard_artifacts(schedule, &row->result);
    result_free(&row->result);
}

static bool hangs_in_every_case(const struct planned_target *target)
{
    return (target->hangs >= SAMPLE_CASES && target->hangs == target->cases_done) ||
           (target->hangs >= MANY_HANGS && target->hangs * 10 >= target->cases_done * 9);
}

static void give_up(struct schedule *schedule, const struct planned_target *target)
{
    char reason[200];
    snprintf(reason, sizeof reason,
             "not run: the target hung in %zu of its first %zu cases; --keep-going runs them all",
             target->hangs, target->cases_done);
    for (size_t i = 0; i < schedule->plan->jobs.count; i++) {
        struct job *job = &schedule->plan->jobs.items[i];
        if (plan_plain(job->target) != target || job->is_done)
            continue;
        if (!job->has_row)
            result_error(&job->row.result, ERROR_CAUSE_NOT_RUN, reason);
        job->has_row = job->is_done = schedule->has_given_up = true;
        schedule->progress.done++;
    }
}

static enum pool_action finish_job(struct schedule *schedule, struct job *job)
{
    const struct run_options *options = schedule->options;
    job->is_done = true;
    if (schedule->is_confirming)
        return POOL_NEXT;
    schedule->progress.done++;
    schedule->progress.unexpected += !job->row.expected;
    show_progress(schedule, job);
    struct planned_target *plain = plan_plain(job->target);
    plain->cases_done++;
    plain->hangs += !job->row.expected && result_has_hung(&job->row.result);
    if (!options->never_gives_up && hangs_in_every_case(plain))
        give_up(schedule, plain);
    schedule->has_stopped = options->stops_at_first && severity(&job->row) == SEVERITY_UNEXPECTED;
    return schedule->has_stopped || schedule->has_given_up ? POOL_STOP : POOL_NEXT;
}

static void keep_observation(struct plan *plan, struct job *job, struct result *result)
{
    if (!result->observation || job->observations.count == MOST_OBSERVATIONS)
        return;
    const char *copy =
        arena_copy(&plan->suite.arena, result->observation, strlen(result->observation));
    result_check_memory(result, copy && ARRAY_PUSH(&job->observations, copy));
}

// A race that can crash the target corrupts its memory, so now and then it does damage that no
// known failure can list. In such a case, a new failure counts only if the next attempt has one
// too.
static bool deserves_retry(const struct job *job, const struct row *row)
{
    if (row_status_of(row) == ROW_INCONCLUSIVE)
        return true;
    return row_status_of(row) == ROW_FAILED && job->retries_done == 0 &&
           expected_to_crash_at_times(&job->target->target, job->scenario->id,
                                      job->test_case->name);
}

static enum pool_action finish_attempt(void *context, size_t index, const char *reply,
                                       const char *failure, double seconds)
{
    struct schedule *schedule = context;
    const struct run_options *options = schedule->options;
    struct job *job = schedule->queue.items[index];
    struct row row = {.seconds = round(seconds * 1000) / 1000};
    if (failure)
        result_error(&row.result, ERROR_CAUSE_HARNESS, failure);
    else
        result_parse(&row.result, reply);
    keep_observation(schedule->plan, job, &row.result);
    result_check_memory(&row.result, ARRAY_PUSH(&job->attempts, outcome_names[row.result.outcome]));
    expected_apply(&job->target->target, job->scenario->id, job->test_case, &row);
    // While goldens are recorded, their checks cannot fail, and so cannot show an entry to be
    // stale.
    if (options->records_goldens && row.stale_count > 0) {
        row.stale_count = 0;
        row.expected = true;
    }
    // A run that goes well must not leave a little more in TMPDIR each time.
    if (row.expected && schedule->artifacts_root.is_temporary)
        discard_artifacts(schedule, &row.result);
    if (deserves_retry(job, &row) && job->retries_done++ < options->retries) {
        drop_attempt(schedule, &row);
        return POOL_AGAIN;
    }
    job->retries_done = 0;
    size_t failed_attempts = job->row.failed_attempts + (row_status_of(&row) == ROW_FAILED);
    bool is_worse = !job->has_row || severity(&row) > severity(&job->row);
    drop_attempt(schedule, is_worse ? &job->row : &row);
    if (is_worse)
        job->row = row;
    job->row.attempt_count = (size_t)job->repeats_done + 1;
    job->row.failed_attempts = failed_attempts;
    job->has_row = true;
    bool needs_confirming = options->is_backport && job->repeats_done == 0 && !job->row.expected &&
                            result_only_hung(&job->row.result);
    return job->repeats_done++ < options->repeats || needs_confirming ? POOL_AGAIN
                                                                      : finish_job(schedule, job);
}

// A case must not pass just because all that it checks is left out.
static const char *find_missing_capability(const struct scenario_case *test_case,
                                           const struct names *capabilities)
{
    const char *missing = requirements_first_unmet(&test_case->requirements, capabilities);
    if (missing || test_case->exit)
        return missing;
    // Where no step has a `reply`, the check is that the steps succeed.
    bool has_replies = false;
    for (size_t i = 0; i < test_case->step_count; i++)
        has_replies |= test_case->steps[i].reply.count > 0;
    for (size_t i = 0; i < test_case->step_count; i++) {
        const struct step *step = &test_case->steps[i];
        if (step->reply.count == 0 && (has_replies || test_case->expectation_count > 0))
            continue;
        missing = requirements_first_unmet(&step->requirements, capabilities);
        if (!missing)
            return NULL;
    }
    // With no step to cause them, it says nothing that there are no events.
    const char *missing_for_steps = NULL;
    for (size_t i = 0; i < test_case->step_count && (i == 0 || missing_for_steps); i++)
        missing_for_steps =
            requirements_first_unmet(&test_case->steps[i].requirements, capabilities);
    for (size_t i = 0; i < test_case->expectation_count; i++) {
        const struct expectation *check = &test_case->expectations[i];
        missing = requirements_first_unmet(&check->requirements, capabilities);
        if (!missing && check->allows_none)
            missing = missing_for_steps;
        if (!missing)
            break;
    }
    return missing;
}

static void skip_for_capability(struct job *job, const struct definitions *definitions,
                                const char *capability)
{
    struct text reason = {0};
    capability_explain_unmet(&reason, definitions, &job->target->target.capabilities, capability);
    plan_skip_job(job, text_string(&reason), true);
    text_free(&reason);
}

// Code is compiled here, before any case, so that a compile error is bad input and no case's
// failure.
static bool prepare_code(struct job *job, struct error *error)
{
    struct case_code code;
    bool prepared = case_code_prepare(&code, &job->target->target, job->test_case, error);
    if (code.why_unsupported)
        plan_skip_job(job, code.why_unsupported, true);
    case_code_free(&code);
    return prepared;
}

static bool is_waiting(const struct job *job, bool timing)
{
    return !job->is_done && !job->target->error && job->test_case->timing == timing;
}

// The sample cases of every target, and then the rest in the plan's order.
static bool fill_queue(struct schedule *schedule, bool timing)
{
    const struct plan *plan = schedule->plan;
    struct counter {
        size_t count, seen;
    } *counters = calloc(plan->target_count, sizeof *counters);
    ARRAY_OF(struct job *) rest = {0};
    bool filled = counters != NULL;
    schedule->queue.count = 0;
    for (size_t i = 0; filled && i < plan->jobs.count; i++)
        counters[plan_plain(plan->jobs.items[i].target) - plan->targets].count +=
            is_waiting(&plan->jobs.items[i], timing);
    for (size_t i = 0; filled && i < plan->jobs.count; i++) {
        struct job *job = &plan->jobs.items[i];
        struct counter *counter = &counters[plan_plain(job->target) - plan->targets];
        if (!is_waiting(job, timing))
            continue;
        bool is_sample = counter->seen++ * SAMPLE_CASES % counter->count < SAMPLE_CASES;
        filled = is_sample ? ARRAY_PUSH(&schedule->queue, job) : ARRAY_PUSH(&rest, job);
    }
    for (size_t i = 0; filled && i < rest.count; i++)
        filled = ARRAY_PUSH(&schedule->queue, rest.items[i]);
    free(rest.items);
    free(counters);
    return filled;
}

// Most cases wait on the target about as long as they compute. A timing case gets two cores.
static size_t count_workers(const struct run_options *options, bool timing)
{
    size_t cores = system_core_count();
    size_t workers = options->jobs > 0 ? (size_t)options->jobs : 2 * cores;
    size_t core_pairs = cores < 4 ? 1 : cores / 2;
    return timing && core_pairs < workers ? core_pairs : workers;
}

// Giving up on a target stops every case that is under way; those of other targets start again.
static bool run_phase(struct schedule *schedule, bool timing, struct error *error)
{
    for (bool has_more = true; has_more && !schedule->has_stopped && !interrupt_happened();
         has_more = schedule->has_given_up) {
        schedule->has_given_up = false;
        if (!fill_queue(schedule, timing))
            return FAIL_MEMORY(error);
        struct pool_tasks tasks = {REQUEST_SERVICE, schedule->queue.count, write_request,
                                   finish_attempt, schedule};
        if (!pool_work(schedule->plan->pool, &tasks, count_workers(schedule->options, timing),
                       error))
            return false;
    }
    return true;
}

// A failure that is rarer than one in RAREST_FAILURE attempts would take too long to confirm.
static bool is_worth_repeating(size_t failures, size_t attempts)
{
    return attempts < failures * RAREST_FAILURE && attempts < MOST_CONFIRMING_ATTEMPTS;
}

// One failure on one build and one pass on the other could be chance.
static bool needs_more_attempts(const struct job *failing, const struct job *passing,
                                bool (*is_proof)(const struct names *bad, const struct names *good))
{
    const struct names bad = {failing->attempts.items, failing->attempts.count};
    const struct names good = {passing->attempts.items, passing->attempts.count};
    if (!failing->is_done || !passing->is_done || passing->row.result.outcome != OUTCOME_PASS ||
        attempts_count(&good, OUTCOME_FAIL) > 0)
        return false;
    return is_worth_repeating(attempts_count(&bad, OUTCOME_FAIL), bad.count) &&
           !is_proof(&bad, &good);
}

// A case that passed must not count as regressed just because the new build's target file, or its
// version, no longer promises what the case needs.
static bool reopen_undeclared(struct plan *plan, struct job *jobs)
{
    if (jobs[1].old_build || !jobs[0].is_done || jobs[0].row.result.outcome != OUTCOME_PASS ||
        jobs[1].target->error || jobs[1].target->conditions != jobs[0].target->conditions ||
        !find_missing_capability(jobs[1].test_case, &jobs[1].target->target.capabilities))
        return false;
    jobs[1].undeclared = arena_format(&plan->suite.arena, "%s", jobs[1].row.result.reason);
    jobs[1].old_build = &jobs[0].target->target;
    result_free(&jobs[1].row.result);
    jobs[1].row = (struct row){0};
    jobs[1].has_row = jobs[1].is_done = false;
    return true;
}

// In a backport there are two targets, so each case has two jobs in a row.
static bool reopen_unconfirmed_changes(struct schedule *schedule)
{
    const struct run_options *options = schedule->options;
    schedule->is_confirming = false;
    for (size_t i = 0; options->is_backport && i + 1 < schedule->plan->jobs.count; i += 2) {
        struct job *jobs = &schedule->plan->jobs.items[i];
        if (reopen_undeclared(schedule->plan, jobs)) {
            schedule->is_confirming = true;
            continue;
        }
        bool may_be_fixed = options->must_fix.count > 0 &&
                            selection_includes(&options->must_fix, jobs->scenario->id) &&
                            needs_more_attempts(&jobs[0], &jobs[1], attempts_prove_fix);
        bool may_be_worse = jobs[0].row.intermittent.count > 0 && jobs[1].row.expected &&
                            needs_more_attempts(&jobs[1], &jobs[0], attempts_prove_worse_race);
        may_be_worse |= jobs[0].is_done && jobs[1].is_done &&
                        attempts_leave_regression_open(&jobs[0].row, &jobs[1].row) &&
                        is_worth_repeating(jobs[1].row.failed_attempts, jobs[1].row.attempt_count);
        if (may_be_fixed || may_be_worse) {
            jobs[0].is_done = jobs[1].is_done = false;
            schedule->is_confirming = true;
        }
    }
    return schedule->is_confirming;
}

// What an earlier run kept of the case would pass for this run's.
static void discard_earlier(const struct schedule *schedule, const struct job *job)
{
    struct text folder = {0};
    append_artifacts_folder(&folder, schedule, job);
    if (!folder.failed && !schedule->artifacts_root.is_temporary)
        artifacts_discard_attempts(text_string(&folder));
    text_free(&folder);
}

bool schedule_jobs(struct plan *plan, const struct run_options *options, struct error *error)
{
    struct schedule schedule = {
        .plan = plan, .options = options, .progress.shown_ms = clock_now_ms()};
    if (console_takes_escapes(stderr))
        schedule.progress.width = console_width(stderr) > 1 ? console_width(stderr) : 80;
    bool ran = artifacts_root_open(&schedule.artifacts_root, options->out_folder, error);
    for (size_t i = 0; ran && i < plan->jobs.count; i++) {
        struct job *job = &plan->jobs.items[i];
        if (job->target->error)
            continue;
        discard_earlier(&schedule, job);
        if (job->is_done)
            continue;
        const char *missing =
            find_missing_capability(job->test_case, &job->target->target.capabilities);
        if (missing)
            skip_for_capability(job, &plan->definitions, missing);
        else
            ran = prepare_code(job, error);
        schedule.progress.total += !job->is_done;
    }
    do {
        ran = ran && run_phase(&schedule, false, error) && run_phase(&schedule, true, error);
    } while (ran && !interrupt_happened() && reopen_unconfirmed_changes(&schedule));
    show_progress(&schedule, NULL);
    artifacts_root_close(&schedule.artifacts_root);
    free(schedule.queue.items);
    return ran;
}

static enum pool_action finish_observing(void *context, size_t index, const char *reply,
                                         const char *failure, double seconds)
{
    (void)seconds;
    const struct schedule *schedule = context;
    struct result result = {0};
    if (!failure)
        result_parse(&result, reply);
    if (result.observation)
        schedule->observer->note(schedule->observer->context, schedule->places.items[index],
                                 result.observation);
    result_free(&result);
    return POOL_NEXT;
}

bool schedule_observe(struct plan *plan, const struct run_options *options,
                      const struct observer *observer, struct error *error)
{
    struct schedule schedule = {.plan = plan, .options = options, .observer = observer};
    bool ran = true;
    for (int timing = 0; ran && timing < 2 && !interrupt_happened(); timing++) {
        schedule.queue.count = schedule.places.count = 0;
        for (size_t i = 0; ran && i < observer->job_count; i++) {
            struct job *job = &plan->jobs.items[observer->jobs[i]];
            if (job->test_case->timing == timing)
                ran = (ARRAY_PUSH(&schedule.queue, job) && ARRAY_PUSH(&schedule.places, i)) ||
                      FAIL_MEMORY(error);
        }
        struct pool_tasks tasks = {REQUEST_SERVICE, schedule.queue.count, write_request,
                                   finish_observing, &schedule};
        ran = ran && pool_work(plan->pool, &tasks, count_workers(options, timing), error);
    }
    free(schedule.queue.items);
    free(schedule.places.items);
    return ran;
}

bool schedule_more_jobs(const struct plan *plan, job_array *jobs, const struct run_options *options,
                        struct error *error)
{
    struct plan more = *plan;
    more.jobs = *jobs;
    struct run_options plain = {.jobs = options->jobs,
                                .never_gives_up = true,
                                .keeps_none = true,
                                .shows_progress = options->shows_progress};
    return schedule_jobs(&more, &plain, error);
}
