#include "run/schedule.h"

#include "run/attempt.h"
#include "run/expected.h"
#include "run/pool.h"

#include <math.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

struct schedule {
    struct plan *plan;
    const struct run_options *options;
    struct kept_root kept_root;
    ARRAY_OF(struct job *) queue;
    size_t done, total, unexpected;
    bool has_stopped;
};

static json_t *work_on_job(void *context, size_t index)
{
    const struct schedule *schedule = context;
    const struct run_options *options = schedule->options;
    const struct job *job = schedule->queue.items[index];
    const struct target *target = &job->target->target;
    char origin[200];
    snprintf(origin, sizeof origin, "%s %s", target->runtime, target->version);
    struct text kept = {0};
    kept_append_folder(&kept, &schedule->kept_root, schedule->plan, job);
    struct attempt attempt = {.glossary = &schedule->plan->glossary,
                              .target = target,
                              .variant = job->variant,
                              .goldens = {target->family, options->records_goldens ? origin : NULL,
                                          options->variant_reason},
                              .kept_root = &schedule->kept_root,
                              .kept_folder = kept.failed ? NULL : text_string(&kept),
                              .keeps_all = options->keeps_all};
    json_t *result = attempt_case(&attempt);
    text_free(&kept);
    return result;
}

static void show_progress(const struct schedule *schedule, const struct job *job)
{
    if (!schedule->options->shows_progress)
        return;
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    struct text line = {0};
    if (job) {
        text_format(&line, "[%zu/%zu] ", schedule->done, schedule->total);
        if (schedule->unexpected > 0)
            text_format(&line, "%zu unexpected; ", schedule->unexpected);
        text_append_printable(&line, job->scenario->id, strlen(job->scenario->id));
    }
    fprintf(stderr, "\r%.*s\033[K", window.ws_col > 1 ? window.ws_col - 1 : 79, text_string(&line));
    text_free(&line);
}

// How much an attempt matters: of repeated ones, the first that matters most speaks for the job.
static int gravity(const json_t *result)
{
    if (!result)
        return 0;
    if (json_is_true(json_object_get(result, "expected")))
        return 1;
    return expected_lacks_verdict(result) ? 2 : 3;
}

// For traces that no report will point to, unless the user asked for them all.
static void discard_kept(const struct schedule *schedule, json_t *result)
{
    const char *folder = json_string_value(json_object_get(result, "kept"));
    if (!folder || schedule->options->keeps_all)
        return;
    kept_discard(folder);
    rmdir(folder);
    json_object_del(result, "kept");
}

static void drop_attempt(const struct schedule *schedule, json_t *result)
{
    discard_kept(schedule, result);
    json_decref(result);
}

static enum pool_sequel finish_attempt(void *context, size_t index, json_t *result, double seconds)
{
    struct schedule *schedule = context;
    const struct run_options *options = schedule->options;
    struct job *job = schedule->queue.items[index];
    if (!job->attempts)
        job->attempts = json_array();
    json_array_append(job->attempts, json_object_get(result, "outcome"));
    json_object_set_new(result, "seconds", json_real(round(seconds * 1000) / 1000));
    expected_apply(&job->target->target, job->scenario->id, job->variant->name, result);
    // While goldens are recorded, their checks cannot fail, and so cannot show an entry to be
    // stale.
    if (options->records_goldens && json_object_del(result, "stale") == 0)
        json_object_set_new(result, "expected", json_true());
    // A run that goes well must not leave a little more in TMPDIR each time.
    if (gravity(result) == 1 && schedule->kept_root.is_temporary)
        discard_kept(schedule, result);
    if (expected_is_inconclusive(result) && job->retries_done++ < options->retries) {
        drop_attempt(schedule, result);
        return POOL_AGAIN;
    }
    job->retries_done = 0;
    bool matters_more = gravity(result) > gravity(job->result);
    drop_attempt(schedule, matters_more ? job->result : result);
    if (matters_more)
        job->result = result;
    if (job->repeats_done++ < options->repeats)
        return POOL_AGAIN;
    job->is_done = true;
    schedule->done++;
    schedule->unexpected += gravity(job->result) > 1;
    show_progress(schedule, job);
    schedule->has_stopped = options->stops_at_first && gravity(job->result) == 3;
    return schedule->has_stopped ? POOL_STOP : POOL_NEXT;
}

// A case must not pass just because all that it checks is left out.
static const char *find_obstacle(const struct scenario_case *variant,
                                 const struct names *capabilities)
{
    const char *obstacle = gate_obstacle(&variant->gate, capabilities);
    if (obstacle || variant->exit)
        return obstacle;
    for (size_t i = 0; i < variant->step_count; i++) {
        const struct step *step = &variant->steps[i];
        if (step->reply.count > 0 && !gate_obstacle(&step->gate, capabilities))
            return NULL;
    }
    for (size_t i = 0; i < variant->expectation_count; i++) {
        obstacle = gate_obstacle(&variant->expectations[i].gate, capabilities);
        if (!obstacle)
            break;
    }
    return obstacle;
}

static bool settle_unsupported(struct job *job, const char *capability, struct error *error)
{
    const struct target *target = &job->target->target;
    bool has_it = names_contain(&target->capabilities, capability);
    job->result = json_pack("{s:s, s:b, s:s+}", "outcome", "unsupported", "expected", true,
                            "reason", has_it ? "only for targets without " : "needs ", capability);
    job->is_done = true;
    return job->result || FAIL_MEMORY(error);
}

static bool run_phase(struct schedule *schedule, bool timing, size_t width, struct error *error)
{
    schedule->queue.count = 0;
    for (size_t i = 0; i < schedule->plan->jobs.count && !schedule->has_stopped; i++) {
        struct job *job = &schedule->plan->jobs.items[i];
        if (!job->is_done && !job->target->error && job->variant->timing == timing &&
            !ARRAY_PUSH(&schedule->queue, job))
            return FAIL_MEMORY(error);
    }
    struct pool_tasks tasks = {schedule->queue.count, work_on_job, finish_attempt, schedule};
    return pool_run(&tasks, width, error);
}

static size_t count_cores(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}

bool schedule_jobs(struct plan *plan, const struct run_options *options, struct error *error)
{
    struct schedule schedule = {.plan = plan, .options = options};
    bool ran = kept_root_open(&schedule.kept_root, options->out_folder, error);
    for (size_t i = 0; ran && i < plan->jobs.count; i++) {
        struct job *job = &plan->jobs.items[i];
        if (job->target->error)
            continue;
        const char *obstacle = find_obstacle(job->variant, &job->target->target.capabilities);
        if (obstacle)
            ran = settle_unsupported(job, obstacle, error);
        else
            schedule.total++;
    }
    // Most cases wait on the target about as long as they compute. A timing case gets two cores.
    size_t cores = count_cores();
    size_t width = options->jobs > 0 ? (size_t)options->jobs : 2 * cores;
    size_t timing_width = cores < 4 ? 1 : cores / 2 < width ? cores / 2 : width;
    ran = ran && run_phase(&schedule, false, width, error) &&
          run_phase(&schedule, true, timing_width, error);
    show_progress(&schedule, NULL);
    kept_root_close(&schedule.kept_root);
    free(schedule.queue.items);
    return ran;
}
