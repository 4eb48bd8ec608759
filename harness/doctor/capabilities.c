// Tries each capability that a target declares, with the simplest case of the suite that uses it.
#include "scenario/capabilities.h"
#include "doctor/doctor.h"
#include "platform/interrupt.h"
#include "run/schedule.h"
#include "scenario/basic_capabilities.h"

#include <stdlib.h>

// The cheapest case is chosen. A step costs 1.
enum {
    COST_OF_SESSION = 3,
    COST_OF_OTHER_NEED = 10,
    COST_OF_KNOWN_FAILURE = 1000,
    COST_OF_TIMING = 2000,
};

static bool asks_for(const struct requirements *gate, const char *capability,
                     const struct target *target)
{
    return names_contain(&gate->needed, capability) &&
           !requirements_first_unmet(gate, &target->capabilities);
}

static bool uses(const struct job *job, const char *capability)
{
    const struct scenario_case *test_case = job->test_case;
    const struct target *target = &job->target->target;
    bool does = names_contain(&test_case->requirements.needed, capability);
    for (size_t i = 0; i < test_case->step_count; i++)
        does |= asks_for(&test_case->steps[i].requirements, capability, target);
    for (size_t i = 0; i < test_case->expectation_count; i++)
        does |= asks_for(&test_case->expectations[i].requirements, capability, target);
    return does && !requirements_first_unmet(&test_case->requirements, &target->capabilities);
}

static size_t cost_of(const struct job *job)
{
    const struct scenario_case *test_case = job->test_case;
    const struct target *target = &job->target->target;
    size_t cost = test_case->step_count +
                  test_case->requirements.needed.count * COST_OF_OTHER_NEED +
                  (test_case->timing ? COST_OF_TIMING : 0);
    for (size_t i = 0; i < test_case->session_count; i++)
        cost += test_case->sessions[i].copies * COST_OF_SESSION;
    for (size_t i = 0; i < target->known.count; i++) {
        if (known_fits_case(&target->known.items[i], job->scenario->id, test_case->name))
            return cost + COST_OF_KNOWN_FAILURE;
    }
    return cost;
}

// Leaves only the chosen jobs in the plan, and gives each capability the index of its job, or
// SIZE_MAX if it is not tried.
static void choose_jobs(struct plan *plan, const struct names *capabilities, size_t *job_indexes)
{
    struct job *jobs = plan->jobs.items;
    size_t chosen = 0;
    for (size_t i = 0; i < capabilities->count; i++) {
        size_t best = SIZE_MAX;
        // Every target has the basic ones without declaring them.
        bool is_declared = !names_contain(&basic_capabilities, capabilities->items[i]);
        for (size_t j = 0; is_declared && j < plan->jobs.count; j++) {
            if (uses(&jobs[j], capabilities->items[i]) &&
                (best == SIZE_MAX || cost_of(&jobs[j]) < cost_of(&jobs[best])))
                best = j;
        }
        if (best != SIZE_MAX && best >= chosen) {
            struct job displaced = jobs[chosen];
            jobs[chosen] = jobs[best];
            jobs[best] = displaced;
            best = chosen++;
        }
        job_indexes[i] = best;
    }
    plan->jobs.count = chosen;
}

static bool judge_job(const struct definitions *definitions, const struct job *job,
                      const char *capability, doctor_show *show)
{
    // An inconclusive case counts as working, since it has at least run to its end.
    const struct result *result = &job->row.result;
    struct failure no_verdict = {.expected = "a verdict", .actual = result->reason};
    const struct failure *failure = result->outcome == OUTCOME_ERROR ? &no_verdict : NULL;
    for (size_t i = 0; !failure && result->outcome == OUTCOME_FAIL && i < result->failures.count;
         i++)
        failure = result->failures.items[i].known ? NULL : &result->failures.items[i];
    if (!failure)
        return true;
    struct error step, seen;
    error_set(&step, "has the capability %s", capability);
    const char *description = capability_description(definitions, capability);
    error_set(&seen,
              "The target file says that the runtime %s, but %s [%s] fails.\n"
              "Expected: %s\nActual:   %s\n%s",
              description ? description : "has it", job->scenario->id, job->test_case->name,
              failure->expected, failure->actual, failure->detail ? failure->detail : "");
    show(&(struct doctor_finding){
        step.message, false, seen.message, "",
        "'epconform run' on that scenario says more. If the runtime is not meant to do this, put\n"
        "the capability under 'without' in its target file."});
    return false;
}

static bool try_all(struct plan *plan, const struct run_options *options, doctor_show *show,
                    bool *all_passed, struct error *error)
{
    const struct names *capabilities = &plan->targets->target.capabilities;
    size_t *job_indexes = calloc(capabilities->count + 1, sizeof *job_indexes);
    if (!job_indexes)
        return FAIL_MEMORY(error);
    choose_jobs(plan, capabilities, job_indexes);
    bool ran = schedule_jobs(plan, options, error);
    if (ran && interrupt_happened())
        ran = FAIL(error, "interrupted");
    size_t tried = 0;
    for (size_t i = 0; ran && i < capabilities->count; i++) {
        if (job_indexes[i] == SIZE_MAX)
            continue;
        tried++;
        *all_passed &= judge_job(&plan->definitions, &plan->jobs.items[job_indexes[i]],
                                 capabilities->items[i], show);
    }
    struct error seen;
    error_set(&seen, "%zu tried", tried);
    if (ran && *all_passed)
        show(&(struct doctor_finding){"has its capabilities", true, seen.message, "", ""});
    free(job_indexes);
    return ran;
}

bool doctor_try_capabilities(const char *target, doctor_show *show, bool *all_passed,
                             struct error *error)
{
    struct run_options options = {.targets = {&target, 1, 0},
                                  .keeps_none = true,
                                  .never_gives_up = true,
                                  .hides_notices = true};
    struct plan plan = {0};
    *all_passed = true;
    bool tried = plan_make(&plan, &options, error) && plan_identify_targets(&plan, error);
    if (tried && plan.targets->error)
        tried = FAIL(error, "%s", plan.targets->error);
    if (tried)
        tried = try_all(&plan, &options, show, all_passed, error);
    plan_free(&plan);
    return tried;
}
