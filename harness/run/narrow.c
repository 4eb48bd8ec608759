// A case that failed is first run again as it was, and with no condition. Only a failure that comes
// back, and never without conditions, is attributed to them. It is then run under each alone. If no
// one is enough, it is run without each in turn, and those that it needs are named together.
#include "run/narrow.h"

#include "platform/interrupt.h"
#include "run/conditioned.h"
#include "run/schedule.h"

#include <stdlib.h>
#include <string.h>

enum {
    RUNS_OF_A_ROUND = 3,
    MOST_ROUNDS = 4,
    MOST_HANGS = 4, // each run of one takes a whole deadline
    MOST_CHECKS = 64,
};

enum stage {
    STAGE_CONFIRM,
    STAGE_EACH_ALONE,
    STAGE_WITHOUT_EACH,
    STAGE_DONE
};

struct search {
    struct job *job;
    enum stage stage;
    uint64_t checks;        // a bit for each failure of the job that the conditions may explain
    size_t rounds, repeats; // of the first stage; how often the failure came back in it
    size_t first_rerun, rerun_count;
};

struct narrowing {
    struct plan *plan;
    ARRAY_OF(struct search) searches;
    job_array reruns;
};

// A bit for each new failure of `original` whose check fails in `result` too, and is not known.
static uint64_t shared_failures(const struct result *original, const struct result *result)
{
    uint64_t shared = 0;
    for (size_t i = 0; i < original->failures.count && i < MOST_CHECKS; i++) {
        const struct failure *wanted = &original->failures.items[i];
        ARRAY_FOR_EACH(const struct failure, failure, &result->failures) {
            if (!wanted->known && !failure->known && strcmp(failure->check, wanted->check) == 0)
                shared |= (uint64_t)1 << i;
        }
    }
    return shared;
}

static bool add_reruns(struct narrowing *narrowing, const struct search *search, condition_set set,
                       size_t count)
{
    const struct job *job = search->job;
    struct job rerun = {job->scenario, job->test_case, job->target->plain, .conditions = set};
    bool added = true;
    for (size_t i = 0; added && i < count; i++)
        added = ARRAY_PUSH(&narrowing->reruns, rerun);
    return added;
}

static bool plan_reruns(struct narrowing *narrowing, struct search *search)
{
    condition_set whole = search->job->target->conditions;
    bool added = true;
    search->first_rerun = narrowing->reruns.count;
    if (search->stage == STAGE_CONFIRM) {
        added = add_reruns(narrowing, search, 0, RUNS_OF_A_ROUND) &&
                add_reruns(narrowing, search, whole, RUNS_OF_A_ROUND);
    } else if (search->stage != STAGE_DONE) {
        // A failure that came back every time needs one run to show.
        size_t runs = search->rounds == 1 ? 1 : search->rounds * RUNS_OF_A_ROUND;
        for (condition_set rest = whole; added && rest; rest &= rest - 1) {
            condition_set one = rest & -rest;
            added = add_reruns(narrowing, search,
                               search->stage == STAGE_EACH_ALONE ? one : whole & ~one, runs);
        }
    }
    search->rerun_count = narrowing->reruns.count - search->first_rerun;
    return added;
}

static void conclude(struct search *search, const char *cause)
{
    search->job->caused_by = cause;
    search->stage = STAGE_DONE;
}

static void set_cause(struct narrowing *narrowing, struct search *search, condition_set set)
{
    struct condition_table *table = &narrowing->plan->conditions;
    conclude(search, condition_set_name(table, set, &table->arena));
    search->job->causes = set;
}

static uint64_t failures_of(const struct search *search, const struct job *rerun)
{
    return shared_failures(&search->job->row.result, &rerun->row.result) & search->checks;
}

static void judge_confirmation(struct narrowing *narrowing, struct search *search,
                               const struct job *reruns)
{
    bool has_plain_verdict = false;
    FOR_EACH(const struct job, rerun, reruns, search->rerun_count) {
        enum outcome outcome = rerun->row.result.outcome;
        if (rerun->conditions)
            continue;
        search->checks &= ~failures_of(search, rerun);
        has_plain_verdict |= outcome != OUTCOME_INCONCLUSIVE && outcome != OUTCOME_ERROR;
    }
    FOR_EACH(const struct job, rerun, reruns, search->rerun_count) {
        search->repeats += rerun->conditions && failures_of(search, rerun);
    }
    size_t runs = ++search->rounds * RUNS_OF_A_ROUND;
    condition_set whole = search->job->target->conditions;
    // A race that has nothing to do with conditions gets this far less than once in twenty times.
    bool is_confirmed =
        has_plain_verdict && search->repeats >= (runs == RUNS_OF_A_ROUND ? runs : 5);
    if (!search->checks)
        conclude(search, ROW_CAUSED_BY_NONE);
    else if (is_confirmed && (whole & (whole - 1)) == 0)
        set_cause(narrowing, search, whole);
    else if (is_confirmed)
        search->stage = STAGE_EACH_ALONE;
    else if (search->repeats == 0 || search->rounds == MOST_ROUNDS)
        conclude(search, ROW_CAUSED_BY_UNKNOWN);
}

static void judge_reruns(struct narrowing *narrowing, struct search *search)
{
    const struct job *reruns = &narrowing->reruns.items[search->first_rerun];
    condition_set whole = search->job->target->conditions, enough = 0, needless = 0;
    if (search->stage == STAGE_CONFIRM) {
        judge_confirmation(narrowing, search, reruns);
        return;
    }
    FOR_EACH(const struct job, rerun, reruns, search->rerun_count) {
        if (!failures_of(search, rerun))
            continue;
        enough = enough ? enough : rerun->conditions;
        needless |= whole & ~rerun->conditions;
    }
    if (search->stage == STAGE_WITHOUT_EACH)
        set_cause(narrowing, search, needless == whole ? enough : whole & ~needless);
    else if (enough || __builtin_popcountll(whole) == 2)
        set_cause(narrowing, search, enough ? enough : whole);
    else
        search->stage = STAGE_WITHOUT_EACH;
}

static bool run_round(struct narrowing *narrowing, const struct run_options *options,
                      struct error *error)
{
    job_array *reruns = &narrowing->reruns;
    ARRAY_FOR_EACH(struct search, search, &narrowing->searches) {
        if (!plan_reruns(narrowing, search))
            return FAIL_MEMORY(error);
    }
    if (reruns->count == 0)
        return true;
    if (options->shows_progress)
        fprintf(stderr, "Narrowing: %zu more runs of the failing cases, to find the condition.\n",
                reruns->count);
    if (!conditioned_assign(narrowing->plan, reruns->items, reruns->count, false, error) ||
        !schedule_more_jobs(narrowing->plan, reruns, options, error))
        return false;
    ARRAY_FOR_EACH(struct search, search, &narrowing->searches) {
        if (search->stage != STAGE_DONE && !interrupt_happened())
            judge_reruns(narrowing, search);
    }
    return true;
}

static bool list_searches(struct narrowing *narrowing)
{
    size_t hangs = 0;
    ARRAY_FOR_EACH(struct job, job, &narrowing->plan->jobs) {
        const struct result *result = &job->row.result;
        if (!job->has_row || !job->target->plain || row_status_of(&job->row) != ROW_FAILED)
            continue;
        if (result_has_hung(result) && hangs++ >= MOST_HANGS)
            continue;
        struct search search = {job, .checks = shared_failures(result, result)};
        if (!ARRAY_PUSH(&narrowing->searches, search))
            return false;
    }
    return true;
}

bool narrow_failures(struct plan *plan, const struct run_options *options, struct error *error)
{
    struct narrowing narrowing = {.plan = plan};
    bool ran = list_searches(&narrowing) || FAIL_MEMORY(error);
    for (bool has_more = true; ran && has_more && !interrupt_happened();) {
        ran = run_round(&narrowing, options, error);
        has_more = narrowing.reruns.count > 0;
        plan_free_jobs(&narrowing.reruns);
    }
    free(narrowing.searches.items);
    return ran;
}
