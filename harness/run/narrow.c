// A case that failed is first run again as it was, and with no condition. Only a failure that comes
// back, and never without conditions, is blamed on them. It is then run under each alone. If no one
// is enough, it is run without each in turn, and those that it needs are named together.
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
    size_t first_probe, probe_count;
};

struct narrowing {
    struct plan *plan;
    ARRAY_OF(struct search) searches;
    job_array probes;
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

static bool add_probes(struct narrowing *narrowing, const struct search *search, condition_set set,
                       size_t count)
{
    const struct job *job = search->job;
    struct job probe = {job->scenario, job->test_case, job->target->plain, .conditions = set};
    bool added = true;
    for (size_t i = 0; added && i < count; i++)
        added = ARRAY_PUSH(&narrowing->probes, probe);
    return added;
}

static bool plan_probes(struct narrowing *narrowing, struct search *search)
{
    condition_set whole = search->job->target->conditions;
    bool added = true;
    search->first_probe = narrowing->probes.count;
    if (search->stage == STAGE_CONFIRM) {
        added = add_probes(narrowing, search, 0, RUNS_OF_A_ROUND) &&
                add_probes(narrowing, search, whole, RUNS_OF_A_ROUND);
    } else if (search->stage != STAGE_DONE) {
        // A failure that came back every time needs one run to show.
        size_t runs = search->rounds == 1 ? 1 : search->rounds * RUNS_OF_A_ROUND;
        for (condition_set rest = whole; added && rest; rest &= rest - 1) {
            condition_set one = rest & -rest;
            added = add_probes(narrowing, search,
                               search->stage == STAGE_EACH_ALONE ? one : whole & ~one, runs);
        }
    }
    search->probe_count = narrowing->probes.count - search->first_probe;
    return added;
}

static void conclude(struct search *search, const char *cause)
{
    search->job->caused_by = cause;
    search->stage = STAGE_DONE;
}

static void blame(struct narrowing *narrowing, struct search *search, condition_set set)
{
    struct condition_table *table = &narrowing->plan->conditions;
    conclude(search, condition_set_name(table, set, &table->arena));
    search->job->causes = set;
}

static uint64_t failures_of(const struct search *search, const struct job *probe)
{
    return shared_failures(&search->job->row.result, &probe->row.result) & search->checks;
}

static void judge_confirmation(struct narrowing *narrowing, struct search *search,
                               const struct job *probes)
{
    bool has_plain_verdict = false;
    FOR_EACH(const struct job, probe, probes, search->probe_count) {
        enum outcome outcome = probe->row.result.outcome;
        if (probe->conditions)
            continue;
        search->checks &= ~failures_of(search, probe);
        has_plain_verdict |= outcome != OUTCOME_INCONCLUSIVE && outcome != OUTCOME_ERROR;
    }
    FOR_EACH(const struct job, probe, probes, search->probe_count) {
        search->repeats += probe->conditions && failures_of(search, probe);
    }
    size_t runs = ++search->rounds * RUNS_OF_A_ROUND;
    condition_set whole = search->job->target->conditions;
    // A race that has nothing to do with conditions gets this far less than once in twenty times.
    bool is_confirmed =
        has_plain_verdict && search->repeats >= (runs == RUNS_OF_A_ROUND ? runs : 5);
    if (!search->checks)
        conclude(search, ROW_CAUSED_BY_NONE);
    else if (is_confirmed && (whole & (whole - 1)) == 0)
        blame(narrowing, search, whole);
    else if (is_confirmed)
        search->stage = STAGE_EACH_ALONE;
    else if (search->repeats == 0 || search->rounds == MOST_ROUNDS)
        conclude(search, ROW_CAUSED_BY_UNKNOWN);
}

static void judge_probes(struct narrowing *narrowing, struct search *search)
{
    const struct job *probes = &narrowing->probes.items[search->first_probe];
    condition_set whole = search->job->target->conditions, enough = 0, needless = 0;
    if (search->stage == STAGE_CONFIRM) {
        judge_confirmation(narrowing, search, probes);
        return;
    }
    FOR_EACH(const struct job, probe, probes, search->probe_count) {
        if (!failures_of(search, probe))
            continue;
        enough = enough ? enough : probe->conditions;
        needless |= whole & ~probe->conditions;
    }
    if (search->stage == STAGE_WITHOUT_EACH)
        blame(narrowing, search, needless == whole ? enough : whole & ~needless);
    else if (enough || __builtin_popcountll(whole) == 2)
        blame(narrowing, search, enough ? enough : whole);
    else
        search->stage = STAGE_WITHOUT_EACH;
}

static bool run_round(struct narrowing *narrowing, const struct run_options *options,
                      struct error *error)
{
    job_array *probes = &narrowing->probes;
    ARRAY_FOR_EACH(struct search, search, &narrowing->searches) {
        if (!plan_probes(narrowing, search))
            return FAIL_MEMORY(error);
    }
    if (probes->count == 0)
        return true;
    if (options->shows_progress)
        fprintf(stderr, "Narrowing: %zu more runs of the failing cases, to find the condition.\n",
                probes->count);
    if (!conditioned_assign(narrowing->plan, probes->items, probes->count, false, error) ||
        !schedule_more_jobs(narrowing->plan, probes, options, error))
        return false;
    ARRAY_FOR_EACH(struct search, search, &narrowing->searches) {
        if (search->stage != STAGE_DONE && !interrupt_happened())
            judge_probes(narrowing, search);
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
        has_more = narrowing.probes.count > 0;
        plan_free_jobs(&narrowing.probes);
    }
    free(narrowing.searches.items);
    return ran;
}
