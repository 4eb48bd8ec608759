#include "compare/compare.h"

#include "base/suggest.h"

#include <stdlib.h>
#include <string.h>

const struct row *case_pair_either(const struct case_pair *pair)
{
    return pair->new ? pair->new : pair->old;
}

static bool check_usable(const struct document *document, struct error *error)
{
    if (document->partial)
        return FAIL(error, "%s is from a run that was interrupted; run it again to its end",
                    document->path);
    const struct document_target *lost = document_lost_target(document);
    if (lost)
        return FAIL(error, "%s: the target %s could not be used: %s", document->path, lost->name,
                    lost->error);
    return verdict_of(document) != VERDICT_NOTHING_RAN ||
           FAIL(error, "%s holds no results", document->path);
}

static bool check_shards(const struct document *old, const struct document *new,
                         struct error *error)
{
    const struct document *shard = old->shard_count ? old : new;
    return (old->shard_index == new->shard_index && old->shard_count == new->shard_count) ||
           FAIL(error, "%s is only shard %zu of %zu; join the shards with 'epconform merge' first",
                shard->path, shard->shard_index, shard->shard_count);
}

static const struct document_target *namesake(const struct document *document,
                                              const struct document_target *target)
{
    for (size_t i = 0; i < document->target_count; i++) {
        if (strcmp(document->targets[i].name, target->name) == 0)
            return &document->targets[i];
    }
    return NULL;
}

// The one target of `document` whose name `other` lacks; NULL if there are none or several.
static const struct document_target *only_stranger(const struct document *document,
                                                   const struct document *other)
{
    const struct document_target *stranger = NULL;
    for (size_t i = 0; i < document->target_count; i++) {
        if (namesake(other, &document->targets[i]))
            continue;
        if (stranger)
            return NULL;
        stranger = &document->targets[i];
    }
    return stranger;
}

// Targets pair by name. If that leaves one on each side, they are the old and the new build.
static bool pair_targets(struct comparison *comparison, struct error *error)
{
    const struct document *old = comparison->old;
    const struct document *new = comparison->new;
    const struct document_target *old_stranger = only_stranger(old, new);
    const struct document_target *new_stranger = old_stranger ? only_stranger(new, old) : NULL;
    bool any_paired = false;
    for (size_t i = 0; i < old->target_count; i++) {
        const struct document_target *target = &old->targets[i];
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

static bool lacks_outcome(const struct row *row)
{
    return row->result.outcome == OUTCOME_INCONCLUSIVE || row->result.outcome == OUTCOME_ERROR;
}

static bool fails_check(const struct row *row, const char *check)
{
    for (size_t i = 0; i < row->result.failures.count; i++) {
        if (strcmp(row->result.failures.items[i].check, check) == 0)
            return true;
    }
    return false;
}

bool case_fails_all_that(const struct row *row, const struct row *other)
{
    for (size_t i = 0; i < other->result.failures.count; i++) {
        if (!fails_check(row, other->result.failures.items[i].check))
            return false;
    }
    return true;
}

// A check that fails in place of another may only have been hidden by it. One that a known failure
// covers may come and go.
static bool got_worse(const struct row *old, const struct row *new)
{
    bool ran_whole = true;
    for (size_t i = 0; i < old->result.failures.count; i++)
        ran_whole &= !result_check_is_general(old->result.failures.items[i].check);
    bool nothing_mended = case_fails_all_that(new, old);
    for (size_t i = 0; i < new->result.failures.count; i++) {
        const struct failure *failure = &new->result.failures.items[i];
        if (!failure->known && !fails_check(old, failure->check) &&
            (nothing_mended || (ran_whole && result_check_is_general(failure->check))))
            return true;
    }
    return false;
}

static enum change classify(const struct row *old, const struct row *new)
{
    if (!old || !new)
        return new ? CHANGE_ADDED : CHANGE_REMOVED;
    if (lacks_outcome(old) || lacks_outcome(new))
        return CHANGE_UNDECIDED;
    if (old->result.outcome == OUTCOME_FAIL && new->result.outcome == OUTCOME_FAIL)
        return got_worse(old, new) ? CHANGE_REGRESSED : CHANGE_STILL_FAILING;
    if (old->result.outcome == new->result.outcome)
        return CHANGE_UNCHANGED;
    if (old->result.outcome == OUTCOME_PASS)
        return CHANGE_REGRESSED;
    if (old->result.outcome == OUTCOME_UNSUPPORTED)
        return CHANGE_ADDED;
    // Dropping a capability does not fix it.
    return new->result.outcome == OUTCOME_PASS ? CHANGE_FIXED : CHANGE_REMOVED;
}

// Moves `index` on to the target's next case.
static const struct row *seek(const struct document *document, const struct document_target *target,
                              size_t *index)
{
    while (*index < document->rows.count && document->rows.items[*index].target != target)
        ++*index;
    return *index < document->rows.count ? &document->rows.items[*index] : NULL;
}

static bool pair_cases(struct comparison *comparison, const struct target_pair *sides)
{
    for (size_t old_index = 0, new_index = 0;;) {
        const struct row *old = seek(comparison->old, sides->old, &old_index);
        const struct row *new = seek(comparison->new, sides->new, &new_index);
        if (!old && !new)
            return true;
        int order = !old ? 1 : !new ? -1 : row_order(old, new);
        struct case_pair pair = {order <= 0 ? old : NULL, order >= 0 ? new : NULL, 0};
        pair.change = classify(pair.old, pair.new);
        if (!ARRAY_PUSH(&comparison->cases, pair))
            return false;
        comparison->tally[pair.change]++;
        old_index += order <= 0;
        new_index += order >= 0;
    }
}

static bool pair_all_cases(struct comparison *comparison, struct error *error)
{
    for (size_t i = 0; i < comparison->targets.count; i++) {
        if (!pair_cases(comparison, &comparison->targets.items[i]))
            return FAIL_MEMORY(error);
    }
    return comparison->cases.count == 0 ||
           comparison->tally[CHANGE_ADDED] + comparison->tally[CHANGE_REMOVED] <
               comparison->cases.count ||
           FAIL(error, "the old and the new run have no case that both could run");
}

bool comparison_make(struct comparison *comparison, const struct document *old,
                     const struct document *new, struct error *error)
{
    *comparison = (struct comparison){.old = old, .new = new};
    return check_usable(old, error) && check_usable(new, error) && check_shards(old, new, error) &&
           pair_targets(comparison, error) && pair_all_cases(comparison, error);
}

bool comparison_make_within(struct comparison *comparison, const struct document *document,
                            struct error *error)
{
    *comparison = (struct comparison){.old = document, .new = document};
    struct target_pair pair = {&document->targets[0], &document->targets[1]};
    const struct document_target *lost = document_lost_target(document);
    if (lost)
        return FAIL(error, "the %s run: the target %s could not be used: %s",
                    lost == pair.old ? "old" : "new", lost->name, lost->error);
    return (ARRAY_PUSH(&comparison->targets, pair) || FAIL_MEMORY(error)) &&
           pair_all_cases(comparison, error);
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
        any_fails |= pair->new && pair->new->result.outcome == OUTCOME_FAIL;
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
        if (pair->change == CHANGE_UNDECIDED && pair->new->result.outcome != OUTCOME_PASS)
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
