#include "compare/compare.h"

#include "base/suggest.h"

#include <stdlib.h>
#include <string.h>

const struct report_case *case_pair_either(const struct case_pair *pair)
{
    return pair->new ? pair->new : pair->old;
}

static bool check_usable(const struct report *report, struct error *error)
{
    if (report->partial)
        return FAIL(error, "%s is from a run that was interrupted; run it again to its end",
                    report->path);
    for (size_t i = 0; i < report->target_count; i++) {
        if (*report->targets[i].error)
            return FAIL(error, "%s: the target %s could not be used: %s", report->path,
                        report->targets[i].name, report->targets[i].error);
    }
    return verdict_of(report) != VERDICT_NOTHING_RAN ||
           FAIL(error, "%s holds no results", report->path);
}

static bool check_shards(const struct report *old, const struct report *new, struct error *error)
{
    const struct report *shard = old->shard_count ? old : new;
    return (old->shard_index == new->shard_index && old->shard_count == new->shard_count) ||
           FAIL(error, "%s is only shard %zu of %zu; join the shards with 'epconform merge' first",
                shard->path, shard->shard_index, shard->shard_count);
}

static const struct report_target *namesake(const struct report *report,
                                            const struct report_target *target)
{
    for (size_t i = 0; i < report->target_count; i++) {
        if (strcmp(report->targets[i].name, target->name) == 0)
            return &report->targets[i];
    }
    return NULL;
}

// The one target of `report` whose name `other` lacks; NULL if there are none or several.
static const struct report_target *only_stranger(const struct report *report,
                                                 const struct report *other)
{
    const struct report_target *stranger = NULL;
    for (size_t i = 0; i < report->target_count; i++) {
        if (namesake(other, &report->targets[i]))
            continue;
        if (stranger)
            return NULL;
        stranger = &report->targets[i];
    }
    return stranger;
}

// Targets pair by name. If that leaves one on each side, they are the old and the new build.
static bool pair_targets(struct comparison *comparison, struct error *error)
{
    const struct report *old = comparison->old;
    const struct report *new = comparison->new;
    const struct report_target *old_stranger = only_stranger(old, new);
    const struct report_target *new_stranger = old_stranger ? only_stranger(new, old) : NULL;
    bool any_paired = false;
    for (size_t i = 0; i < old->target_count; i++) {
        const struct report_target *target = &old->targets[i];
        struct target_pair pair = {target,
                                   target == old_stranger ? new_stranger : namesake(new, target)};
        any_paired |= pair.new != NULL;
        if (!ARRAY_PUSH(&comparison->targets, pair))
            return FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < new->target_count; i++) {
        struct target_pair pair = {NULL, &new->targets[i]};
        if (pair.new != new_stranger && !namesake(old, pair.new) &&
            !ARRAY_PUSH(&comparison->targets, pair))
            return FAIL_MEMORY(error);
    }
    return any_paired || FAIL(error,
                              "cannot tell which targets to compare: %s and %s share no target's "
                              "name, and do not have just one each",
                              old->path, new->path);
}

static bool lacks_outcome(const struct report_case *result)
{
    return result->outcome == REPORT_INCONCLUSIVE || result->outcome == REPORT_ERROR;
}

static bool fails_check(const struct report_case *result, const char *check)
{
    for (size_t i = 0; i < result->failure_count; i++) {
        if (strcmp(result->failures[i].check, check) == 0)
            return true;
    }
    return false;
}

bool case_fails_all_that(const struct report_case *result, const struct report_case *other)
{
    for (size_t i = 0; i < other->failure_count; i++) {
        if (!fails_check(result, other->failures[i].check))
            return false;
    }
    return true;
}

// A check that fails in place of another may only have been hidden by it. One that a known failure
// covers may come and go.
static bool got_worse(const struct report_case *old, const struct report_case *new)
{
    bool ran_whole = true;
    for (size_t i = 0; i < old->failure_count; i++)
        ran_whole &= !report_check_is_general(old->failures[i].check);
    bool nothing_mended = case_fails_all_that(new, old);
    for (size_t i = 0; i < new->failure_count; i++) {
        const struct report_failure *failure = &new->failures[i];
        if (!failure->is_known && !fails_check(old, failure->check) &&
            (nothing_mended || (ran_whole && report_check_is_general(failure->check))))
            return true;
    }
    return false;
}

static enum change classify(const struct report_case *old, const struct report_case *new)
{
    if (!old || !new)
        return new ? CHANGE_ADDED : CHANGE_REMOVED;
    if (lacks_outcome(old) || lacks_outcome(new))
        return CHANGE_UNDECIDED;
    if (old->outcome == REPORT_FAIL && new->outcome == REPORT_FAIL)
        return got_worse(old, new) ? CHANGE_REGRESSED : CHANGE_STILL_FAILING;
    if (old->outcome == new->outcome)
        return CHANGE_UNCHANGED;
    if (old->outcome == REPORT_PASS)
        return CHANGE_REGRESSED;
    if (old->outcome == REPORT_UNSUPPORTED)
        return CHANGE_ADDED;
    // Dropping a capability does not fix it.
    return new->outcome == REPORT_PASS ? CHANGE_FIXED : CHANGE_REMOVED;
}

// Moves `index` on to the target's next case.
static const struct report_case *seek(const struct report *report,
                                      const struct report_target *target, size_t *index)
{
    while (*index < report->case_count && report->cases[*index].target != target)
        ++*index;
    return *index < report->case_count ? &report->cases[*index] : NULL;
}

static bool pair_cases(struct comparison *comparison, const struct target_pair *sides)
{
    for (size_t old_index = 0, new_index = 0;;) {
        const struct report_case *old = seek(comparison->old, sides->old, &old_index);
        const struct report_case *new = seek(comparison->new, sides->new, &new_index);
        if (!old && !new)
            return true;
        int order = !old ? 1 : !new ? -1 : report_case_order(old, new);
        struct case_pair pair = {order <= 0 ? old : NULL, order >= 0 ? new : NULL, 0};
        pair.change = classify(pair.old, pair.new);
        if (!ARRAY_PUSH(&comparison->cases, pair))
            return false;
        comparison->tally[pair.change]++;
        old_index += order <= 0;
        new_index += order >= 0;
    }
}

bool comparison_make(struct comparison *comparison, const struct report *old,
                     const struct report *new, struct error *error)
{
    comparison->old = old;
    comparison->new = new;
    if (!check_usable(old, error) || !check_usable(new, error) || !check_shards(old, new, error) ||
        !pair_targets(comparison, error))
        return false;
    for (size_t i = 0; i < comparison->targets.count; i++) {
        if (!pair_cases(comparison, &comparison->targets.items[i]))
            return FAIL_MEMORY(error);
    }
    return comparison->cases.count == 0 ||
           comparison->tally[CHANGE_ADDED] + comparison->tally[CHANGE_REMOVED] <
               comparison->cases.count ||
           FAIL(error, "%s and %s have no case that both could run", old->path, new->path);
}

static struct demand judge_demand(const char *scenario, const size_t tally[CHANGE_COUNT],
                                  bool any_fails)
{
    if (any_fails || tally[CHANGE_REGRESSED])
        return (struct demand){scenario, VERDICT_UNEXPECTED, "is not fixed"};
    if (tally[CHANGE_REMOVED])
        return (struct demand){scenario, VERDICT_UNEXPECTED, "is not fixed: it no longer runs"};
    if (tally[CHANGE_UNDECIDED])
        return (struct demand){scenario, VERDICT_NONE, "could not be judged"};
    if (tally[CHANGE_FIXED])
        return (struct demand){scenario, VERDICT_AS_EXPECTED, "is fixed"};
    return (struct demand){scenario, VERDICT_UNEXPECTED, "did not fail before, so it shows no fix"};
}

bool comparison_demand_fix(struct comparison *comparison, const char *scenario, struct error *error)
{
    struct suggestion suggestion = {.typed = scenario};
    size_t tally[CHANGE_COUNT] = {0};
    bool found = false;
    bool any_fails = false;
    for (size_t i = 0; i < comparison->cases.count; i++) {
        const struct case_pair *pair = &comparison->cases.items[i];
        const char *id = case_pair_either(pair)->scenario->id;
        if (strcmp(id, scenario) != 0) {
            suggestion_offer(&suggestion, id);
            continue;
        }
        found = true;
        tally[pair->change]++;
        any_fails |= pair->new && pair->new->outcome == REPORT_FAIL;
    }
    if (!found) {
        error_set(error, "--must-fix: neither run has the scenario '%s'", scenario);
        suggestion_add_to_error(&suggestion, error);
        return false;
    }
    return ARRAY_PUSH(&comparison->demands, judge_demand(scenario, tally, any_fails)) ||
           FAIL_MEMORY(error);
}

enum verdict comparison_verdict(const struct comparison *comparison)
{
    if (comparison->tally[CHANGE_REGRESSED] > 0)
        return VERDICT_UNEXPECTED;
    enum verdict verdict = VERDICT_AS_EXPECTED;
    for (size_t i = 0; i < comparison->demands.count; i++) {
        if (comparison->demands.items[i].verdict == VERDICT_UNEXPECTED)
            return VERDICT_UNEXPECTED;
        if (comparison->demands.items[i].verdict == VERDICT_NONE)
            verdict = VERDICT_NONE;
    }
    // A case that passes now has not regressed, whatever became of it before.
    for (size_t i = 0; i < comparison->cases.count; i++) {
        const struct case_pair *pair = &comparison->cases.items[i];
        if (pair->change == CHANGE_UNDECIDED && pair->new->outcome != REPORT_PASS)
            verdict = VERDICT_NONE;
    }
    return verdict;
}

void comparison_free(struct comparison *comparison)
{
    free(comparison->targets.items);
    free(comparison->cases.items);
    free(comparison->demands.items);
    *comparison = (struct comparison){0};
}
