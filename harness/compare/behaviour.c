#include "compare/behaviour.h"

#include "compare/changes_json.h"
#include "platform/interrupt.h"
#include "run/schedule.h"

#include <stdlib.h>
#include <string.h>

enum {
    TIMING_COST = 4 // a timing case runs alone, so a second of it costs this many
};

struct attempt {
    size_t case_index;
    enum side side;
};

struct round {
    struct run_history *history;
    ARRAY_OF(size_t) jobs;
    ARRAY_OF(struct attempt) attempts;
};

static const struct row *row_on(const struct case_pair *pair, enum side side)
{
    return side == SIDE_OLD ? pair->old : pair->new;
}

static bool have_same_steps(const struct row *old, const struct row *new)
{
    bool are_same = old->skipped_steps.count == new->skipped_steps.count;
    for (size_t i = 0; are_same && i < old->skipped_steps.count; i++)
        are_same = strcmp(old->skipped_steps.items[i], new->skipped_steps.items[i]) == 0;
    return are_same;
}

static enum omission find_omission(const struct case_pair *pair)
{
    if (pair->old->observations.count == 0 || pair->new->observations.count == 0)
        return OMISSION_NOT_OBSERVED;
    if (document_scenarios_differ(pair->old->scenario, pair->new->scenario))
        return OMISSION_OTHER_SCENARIO;
    return have_same_steps(pair->old, pair->new) ? OMISSION_NONE : OMISSION_OTHER_STEPS;
}

// Whether every failure that went away is known to be intermittent on the old build.
static bool lost_only_intermittent_failures(const struct case_pair *pair)
{
    ARRAY_FOR_EACH(const struct failure, failure, &pair->old->result.failures) {
        if (!case_has_failure(pair->new, &(struct failure){.check = failure->check}) &&
            !names_contain(&pair->old->intermittent, failure->check))
            return false;
    }
    return pair->old->intermittent.count > 0;
}

// A case that now fails only some of its old checks counts as fixed too. An intermittent failure
// that happened not to occur does not, because a fix excuses the changes in its case.
static bool is_fixed(const struct case_pair *pair)
{
    if (pair->change == CHANGE_FIXED)
        return true;
    if (case_outcome(pair->old) != OUTCOME_FAIL || lost_only_intermittent_failures(pair))
        return false;
    return case_outcome(pair->new) == OUTCOME_PASS ||
           (pair->change == CHANGE_STILL_FAILING && pair->new->result.failures.count > 0 &&
            case_fails_all_that(pair->old, pair->new) &&
            !case_fails_all_that(pair->new, pair->old));
}

static void add_case(struct run_history *history, const struct change_search *search,
                     const struct case_pair *pair)
{
    const struct result *result = &pair->new->result;
    struct history_case added = {
        pair, pair->old->seconds + pair->new->seconds, is_fixed(pair),
        .events_read = {result->events_read.items, result->events_read.count}};
    if (search->plan && search->plan->jobs.items[pair->new->job].test_case->timing)
        added.seconds *= TIMING_COST;
    size_t index = history_add_case(history, added);
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        const struct names *observations = &row_on(pair, side)->observations;
        for (size_t i = 0; i < observations->count; i++)
            history_add_run(history, index, side, observations->items[i]);
    }
}

static void add_observation(void *context, size_t index, const char *observation)
{
    struct round *round = context;
    const struct attempt *attempt = &round->attempts.items[index];
    history_add_run(round->history, attempt->case_index, attempt->side, observation);
}

// The builds take turns, and take turns to go first, so that load affects both alike.
static bool plan_round(struct round *round, size_t number)
{
    const struct run_history *history = round->history;
    round->jobs.count = round->attempts.count = 0;
    for (size_t i = 0; i < SIDE_COUNT * history->cases.count; i++) {
        struct attempt attempt = {i / SIDE_COUNT, (enum side)((i + number) % SIDE_COUNT)};
        const struct history_case *each = &history->cases.items[attempt.case_index];
        if (!history_wants_run(history, attempt.case_index, attempt.side))
            continue;
        if (!ARRAY_PUSH(&round->jobs, row_on(each->owner, attempt.side)->job) ||
            !ARRAY_PUSH(&round->attempts, attempt))
            return false;
    }
    return true;
}

static bool rerun(struct run_history *history, const struct change_search *search,
                  struct error *error)
{
    struct round round = {.history = history};
    bool ran = true;
    for (size_t number = 1; ran && history_choose_reruns(history); number++) {
        ran = plan_round(&round, number) || FAIL_MEMORY(error);
        size_t cases = 0;
        ARRAY_FOR_EACH(const struct history_case, each, &history->cases)
            cases += each->is_wanted;
        if (search->options->shows_progress && cases >= 10)
            fprintf(stderr, "Running %zu cases again, to tell changes from noise\n", cases);
        struct observer observer = {round.jobs.items, round.jobs.count, add_observation, &round};
        ran = ran && schedule_observe(search->plan, search->options, &observer, error);
        if (ran && interrupt_happened())
            ran = FAIL(error, "the run was interrupted, so nothing was compared");
    }
    free(round.jobs.items);
    free(round.attempts.items);
    return ran;
}

static bool compare_targets(struct comparison *comparison, const struct target_pair *targets,
                            const struct change_search *search, bool *focus_matches,
                            struct error *error)
{
    struct run_history history = {
        .can_rerun = {search->plan && comparison->old == comparison->new, search->plan != NULL},
        .is_schema_only = search->is_schema_only,
        .focus = search->focus,
        .focus_matches = focus_matches,
        .has_other_agent = strcmp(comparison->old->version, comparison->new->version) != 0,
        .has_other_major =
            strtoul(targets->old->version, NULL, 10) != strtoul(targets->new->version, NULL, 10),
        .has_one_version = strcmp(targets->old->build, targets->new->build) == 0 &&
                           strcmp(targets->old->version, targets->new->version) == 0};
    ARRAY_FOR_EACH(const struct case_pair, pair, &comparison->cases) {
        if (!case_has_run(pair->old) || !case_has_run(pair->new) ||
            pair->new->target != targets->new)
            continue;
        enum omission omission = find_omission(pair);
        comparison->omissions[omission]++;
        if (omission == OMISSION_NONE)
            add_case(&history, search, pair);
    }
    size_t identities = comparison->changes.identity.count;
    bool is_compared = !search->plan || rerun(&history, search, error);
    if (is_compared && !changes_add(&comparison->changes, &history))
        is_compared = FAIL_MEMORY(error);
    // Changes to a build's identity are not confirmed by reruns, so on one build they are noise.
    if (identities == 0 && *targets->old->hash &&
        strcmp(targets->old->hash, targets->new->hash) == 0)
        comparison->changes.identity.count = 0;
    history_free(&history);
    return is_compared;
}

bool comparison_find_changes(struct comparison *comparison, struct change_search *search,
                             struct error *error)
{
    comparison->is_schema_only = search->is_schema_only;
    bool *matches =
        arena_allocate(&comparison->changes.arena, search->focus.count, sizeof *matches);
    if (!matches)
        return FAIL_MEMORY(error);
    ARRAY_FOR_EACH(const struct target_pair, targets, &comparison->targets) {
        if (targets->old && targets->new &&
            !compare_targets(comparison, targets, search, matches, error))
            return false;
    }
    for (size_t i = 0; !search->may_lack_focus && i < search->focus.count; i++) {
        if (!matches[i])
            return FAIL(
                error,
                "--change '%s' matches no event or field that either build has in these cases",
                search->focus.items[i]);
    }
    if (!accepted_apply(&search->accepted, &comparison->changes))
        return FAIL_MEMORY(error);
    comparison->changes_json = changes_json_make(comparison, search);
    return comparison->changes_json || FAIL_MEMORY(error);
}
