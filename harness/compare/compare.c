#include "compare/compare.h"

#include "base/map.h"
#include "base/suggest.h"
#include "compare/changes_json.h"
#include "platform/wildcard.h"

#include <stdlib.h>
#include <string.h>

const struct row *case_pair_either(const struct case_pair *pair)
{
    return pair->new ? pair->new : pair->old;
}

bool comparison_check_usable(const struct document *document, struct error *error)
{
    if (document->partial)
        return FAIL(error, "%s is from a run that was interrupted; run it again to its end",
                    document->path);
    const struct document_target *lost = document_lost_target(document);
    if (lost)
        return FAIL(error, "%s: the target %s could not be used: %s", document->path, lost->name,
                    lost->error);
    return document->rows.count > 0 || document->shard_count > 0 ||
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

static bool lacks_outcome(const struct row *row)
{
    return row->result.outcome == OUTCOME_INCONCLUSIVE || row->result.outcome == OUTCOME_ERROR;
}

// A row reports its least expected attempt. For a known failure that is a pass, even if other
// attempts failed.
enum outcome case_outcome(const struct row *row)
{
    bool has_failed = attempts_count(&row->attempts, OUTCOME_FAIL) > 0;
    return row->result.outcome == OUTCOME_PASS && has_failed ? OUTCOME_FAIL : row->result.outcome;
}

// An early exit and a crash fail the same check, but a crash in place of an exit is a new failure.
bool case_has_failure(const struct row *row, const struct failure *other)
{
    ARRAY_FOR_EACH(const struct failure, failure, &row->result.failures) {
        if (strcmp(failure->check, other->check) == 0 &&
            (other->kind != FAILURE_CRASH || failure->kind != FAILURE_EXIT))
            return true;
    }
    return false;
}

// Only values that both have count, since a later release may report more.
static bool have_same_values(const struct failure *left, const struct failure *right)
{
    for (size_t i = 0; i < FAILURE_MOST_VALUES && left->values[i].name; i++) {
        const struct named_value *one = &left->values[i];
        const struct named_value *other = failure_find_value(right, one->name);
        if (!other)
            continue;
        bool is_same = one->text && other->text
                           ? strcmp(one->text, other->text) == 0
                           : one->text == other->text && one->number == other->number;
        if (!is_same)
            return false;
    }
    return true;
}

// Whether the check was a known failure on the old build, and now fails with other values.
static bool differs_from_known(const struct row *old, const struct failure *failure)
{
    bool differs = false;
    ARRAY_FOR_EACH(const struct failure, before, &old->result.failures) {
        if (strcmp(before->check, failure->check) != 0)
            continue;
        if (!before->known || have_same_values(before, failure))
            return false;
        differs = true;
    }
    return differs;
}

bool case_fails_all_that(const struct row *row, const struct row *other)
{
    for (size_t i = 0; i < other->result.failures.count; i++) {
        if (!case_has_failure(row, &other->result.failures.items[i]))
            return false;
    }
    return true;
}

// A broken invariant, unlike a damaged trace or a crash, leaves the other checks to run.
static bool may_hide_checks(const char *check)
{
    return result_check_is_general(check) && !text_starts_with(check, "semantic.");
}

// Whether every check of the case ran, so that those which it does not list did pass. A step whose
// status is wrong ends the case.
static bool ran_every_check(const struct result *result)
{
    bool ran = !result->reason;
    ARRAY_FOR_EACH(const struct failure, failure, &result->failures) {
        ran &= failure->kind == FAILURE_MISMATCH && !may_hide_checks(failure->check) &&
               !failure_find_value(failure, "status");
    }
    return ran;
}

// A check that fails in place of another may only have been hidden by it. One that a known failure
// covers may come and go.
static bool got_worse(const struct row *old, const struct row *new)
{
    // A row that reports a passing attempt does not say how the others failed.
    if (old->result.outcome != OUTCOME_FAIL)
        return new->row_status == ROW_FAILED;
    bool crashed_before = result_count_failures(&old->result, FAILURE_CRASH) > 0;
    bool only_own_checks_failed = true;
    for (size_t i = 0; i < old->result.failures.count; i++)
        only_own_checks_failed &= !may_hide_checks(old->result.failures.items[i].check);
    bool old_ran_these_checks = case_fails_all_that(new, old) || ran_every_check(&old->result);
    ARRAY_FOR_EACH(const struct failure, failure, &new->result.failures) {
        if (failure->known)
            continue;
        if (differs_from_known(old, failure))
            return true;
        if (case_has_failure(old, failure))
            continue;
        if (old_ran_these_checks || (failure->kind == FAILURE_CRASH && !crashed_before))
            return true;
        if (only_own_checks_failed && result_check_is_general(failure->check))
            return true;
    }
    return false;
}

bool case_has_changed(const struct row *old, const struct row *new)
{
    if (case_outcome(old) != case_outcome(new))
        return true;
    return case_outcome(old) == OUTCOME_FAIL && (got_worse(old, new) || got_worse(new, old));
}

bool case_may_have_been_slow(const struct row *row)
{
    return result_only_hung(&row->result) && !row->expected &&
           attempts_count(&row->attempts, OUTCOME_FAIL) < 2;
}

static size_t count_name(const struct names *names, const char *name)
{
    size_t count = 0;
    for (size_t i = 0; i < names->count; i++)
        count += strcmp(names->items[i], name) == 0;
    return count;
}

// Every newly skipped step counts, because any step may have caused the failure.
static bool skips_what_failed(const struct row *old, const struct row *new)
{
    for (size_t i = 0; i < new->skipped_steps.count; i++) {
        const char *step = new->skipped_steps.items[i];
        if (count_name(&new->skipped_steps, step) > count_name(&old->skipped_steps, step))
            return true;
    }
    for (size_t i = 0; i < new->skipped_checks.count; i++) {
        const char *check = new->skipped_checks.items[i];
        bool may_have_failed = old->result.outcome != OUTCOME_FAIL ||
                               case_has_failure(old, &(struct failure){.check = check});
        if (may_have_failed && !names_contain(&old->skipped_checks, check))
            return true;
    }
    return false;
}

static bool has_lost_capability(const struct document_target *old,
                                const struct document_target *new)
{
    for (size_t i = 0; i < old->capabilities.count; i++) {
        if (!names_contain(&new->capabilities, old->capabilities.items[i]))
            return true;
    }
    return false;
}

// Whether `row` fails only checks that the known failures of `known` mark as intermittent.
static bool fails_only_intermittently(const struct row *row, const struct row *known)
{
    for (size_t i = 0; i < row->result.failures.count; i++) {
        if (!names_contain(&known->intermittent, row->result.failures.items[i].check))
            return false;
    }
    return row->expected && known->intermittent.count > 0;
}

// Why a case that failed and now passes may not show a fix, or NULL.
static const char *why_fix_is_unproven(const struct comparison *comparison, const struct row *old,
                                       const struct row *new)
{
    if (document_scenarios_differ(old->scenario, new->scenario))
        return "the two runs had different versions of the scenario, or of its C#, goldens or "
               "other files";
    if (document_settings_differ(comparison->old, comparison->new))
        return "the two runs had different --env settings";
    if (!*new->scenario->inputs && has_lost_capability(old->target, new->target))
        return "the new build has lost a capability, and its results are too old to say which "
               "checks were skipped; run it again";
    if (case_may_have_been_slow(old))
        return "it only missed a deadline before, once, as a correct build may on a busy machine; "
               "run the old build with --repeat 3";
    if (attempts_prove_fix(&old->attempts, &new->attempts))
        return NULL;
    if (document_targets_are_identical(old->target, new->target))
        return "both runs seem to have tested the same build; if they did not, save both with "
               "--repeat 6";
    if (attempts_count(&old->attempts, OUTCOME_PASS) > 0)
        return "it sometimes passed on the old build too, so the new passes may be chance; raise "
               "--repeat until the old build fails ten times";
    if (fails_only_intermittently(old, old))
        return "its known failure is intermittent, so the pass may be chance; save both runs with "
               "--repeat 20";
    return NULL;
}

static enum change classify(const struct comparison *comparison, struct case_pair *pair)
{
    const struct row *old = pair->old, *new = pair->new;
    if (!new)
        return CHANGE_REMOVED;
    // Nothing says whether a case that the old run lacks would have failed there too.
    if (!old)
        return lacks_outcome(new) || new->row_status == ROW_FAILED ? CHANGE_UNDECIDED
                                                                   : CHANGE_ADDED;
    if (lacks_outcome(old) || lacks_outcome(new))
        return CHANGE_UNDECIDED;
    if (comparison->old == comparison->new &&attempts_leave_regression_open(old, new))
        return CHANGE_UNDECIDED;
    enum outcome was = case_outcome(old);
    enum outcome is = case_outcome(new);
    if (was == OUTCOME_FAIL && is == OUTCOME_FAIL) {
        if (got_worse(old, new))
            return CHANGE_REGRESSED;
        // A failed result has a reason if one of its checks was inconclusive.
        bool may_hide_change =
            new->result.reason || (case_may_have_been_slow(old) && !result_only_hung(&new->result));
        return may_hide_change ? CHANGE_UNDECIDED : CHANGE_STILL_FAILING;
    }
    if (was == is)
        return CHANGE_UNCHANGED;
    if (was == OUTCOME_PASS) {
        bool may_be_chance = is == OUTCOME_FAIL && fails_only_intermittently(new, old) &&
                             !attempts_prove_worse_race(&new->attempts, &old->attempts);
        return may_be_chance ? CHANGE_STILL_FAILING : CHANGE_REGRESSED;
    }
    if (was == OUTCOME_UNSUPPORTED)
        return new->row_status == ROW_FAILED ? CHANGE_REGRESSED : CHANGE_ADDED;
    // Dropping a capability does not fix it.
    if (is == OUTCOME_UNSUPPORTED || skips_what_failed(old, new))
        return CHANGE_REMOVED;
    pair->undecided_reason = why_fix_is_unproven(comparison, old, new);
    return pair->undecided_reason ? CHANGE_UNDECIDED : CHANGE_FIXED;
}

// Moves `index` on to the target's next row, and returns that row or NULL.
static const struct row *next_row_of(const struct document *document,
                                     const struct document_target *target, size_t *index)
{
    while (*index < document->rows.count && document->rows.items[*index].target != target)
        ++*index;
    return *index < document->rows.count ? &document->rows.items[*index] : NULL;
}

static bool pair_cases(struct comparison *comparison, const struct target_pair *sides)
{
    for (size_t old_index = 0, new_index = 0;;) {
        const struct row *old = next_row_of(comparison->old, sides->old, &old_index);
        const struct row *new = next_row_of(comparison->new, sides->new, &new_index);
        if (!old && !new)
            return true;
        int order = !old ? 1 : !new ? -1 : row_order(old, new);
        struct case_pair pair = {.old = order <= 0 ? old : NULL, .new = order >= 0 ? new : NULL};
        pair.change = classify(comparison, &pair);
        if (!ARRAY_PUSH(&comparison->cases, pair))
            return false;
        comparison->tally[pair.change]++;
        old_index += order <= 0;
        new_index += order >= 0;
    }
}

bool case_has_run(const struct row *row)
{
    return row && row->result.outcome != OUTCOME_UNSUPPORTED;
}

static bool pair_all_cases(struct comparison *comparison, struct error *error)
{
    for (size_t i = 0; i < comparison->targets.count; i++) {
        if (!pair_cases(comparison, &comparison->targets.items[i]))
            return FAIL_MEMORY(error);
    }
    // A shard may be empty.
    if (comparison->new->shard_count > 0 &&
        (comparison->old->shard_count == 0 ||
         comparison->tally[CHANGE_UNCHANGED] == comparison->cases.count))
        return true;
    ARRAY_FOR_EACH(const struct case_pair, pair, &comparison->cases) {
        if (pair->change == CHANGE_REGRESSED ||
            (case_has_run(pair->old) && case_has_run(pair->new)))
            return true;
    }
    return FAIL(error, "the old and the new run have no case that both could run");
}

bool comparison_make(struct comparison *comparison, const struct document *old,
                     const struct document *new, const string_array *pairs, struct error *error)
{
    return comparison_check_usable(old, error) && comparison_check_usable(new, error) &&
           check_shards(old, new, error) &&
           comparison_make_with_baseline(comparison, old, new, pairs, error);
}

bool comparison_make_with_baseline(struct comparison *comparison, const struct document *old,
                                   const struct document *new, const string_array *pairs,
                                   struct error *error)
{
    *comparison = (struct comparison){.old = old, .new = new};
    if (old->shard_count > 0 && !check_shards(old, new, error))
        return false;
    return pairing_make(&comparison->targets, old, new, pairs, error) &&
           pair_all_cases(comparison, error);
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
    if (!ARRAY_PUSH(&comparison->targets, pair))
        return FAIL_MEMORY(error);
    return pair_all_cases(comparison, error);
}

// What the cases of one scenario show.
struct scenario_tally {
    const struct document_scenario *scenario;
    const char *undecided_reason;
    size_t tally[CHANGE_COUNT];
    size_t case_count;
    bool still_fails;
};

// The scenarios that one glob matches, in the order of their first cases.
struct fix_search {
    ARRAY_OF(struct scenario_tally) found;
    struct map indexes; // by id, into `found`; SIZE_MAX for one that is required already
};

// The finding is NULL when memory runs out.
static struct required_fix judge_fix(const struct scenario_tally *counts, struct arena *arena)
{
    const size_t *tally = counts->tally;
    struct required_fix fix = {counts->scenario->id, VERDICT_UNEXPECTED, NULL};
    if (counts->still_fails || tally[CHANGE_REGRESSED]) {
        fix.finding = "is not fixed";
    } else if (tally[CHANGE_REMOVED]) {
        fix.finding = "is not fixed: it no longer runs, or skips the check or step that failed";
    } else if (tally[CHANGE_UNDECIDED]) {
        fix.verdict = VERDICT_NONE;
        fix.finding = counts->undecided_reason
                          ? arena_format(arena, "could not be judged: %s", counts->undecided_reason)
                          : "could not be judged";
    } else if (!tally[CHANGE_FIXED]) {
        fix.finding = "did not fail before, so it shows no fix";
    } else {
        bool ran_all = counts->case_count >= counts->scenario->case_count;
        fix.verdict = VERDICT_AS_EXPECTED;
        fix.finding =
            ran_all ? "is fixed" : "is fixed in the cases that were run, which are not all";
    }
    return fix;
}

static bool count_case(struct fix_search *search, const struct comparison *comparison,
                       const struct case_pair *pair)
{
    const struct document_scenario *scenario = case_pair_either(pair)->scenario;
    const size_t *index =
        map_insert(&search->indexes, scenario->id, strlen(scenario->id), search->found.count);
    if (!index || *index == SIZE_MAX)
        return index != NULL;
    if (*index == search->found.count &&
        !ARRAY_PUSH(&search->found, (struct scenario_tally){.scenario = scenario}))
        return false;
    struct scenario_tally *counts = &search->found.items[*index];
    counts->tally[pair->change]++;
    counts->undecided_reason =
        counts->undecided_reason ? counts->undecided_reason : pair->undecided_reason;
    counts->still_fails |= pair->new &&case_outcome(pair->new) == OUTCOME_FAIL;
    counts->case_count +=
        pair->old && pair->new && pair->new->target == comparison->targets.items[0].new;
    return true;
}

bool comparison_require_fix(struct comparison *comparison, const char *glob, struct error *error)
{
    struct fix_search search = {0};
    bool found = false, had_memory = true;
    ARRAY_FOR_EACH(const struct required_fix, fix, &comparison->required_fixes)
        had_memory &=
            map_insert(&search.indexes, fix->scenario, strlen(fix->scenario), SIZE_MAX) != NULL;
    ARRAY_FOR_EACH(const struct case_pair, pair, &comparison->cases) {
        const char *id = case_pair_either(pair)->scenario->id;
        if (strcmp(id, glob) != 0 && !wildcard_matches(glob, id))
            continue;
        found = true;
        had_memory = had_memory && count_case(&search, comparison, pair);
    }
    ARRAY_FOR_EACH(const struct scenario_tally, counts, &search.found) {
        struct required_fix fix = judge_fix(counts, &comparison->changes.arena);
        had_memory = had_memory && fix.finding && ARRAY_PUSH(&comparison->required_fixes, fix);
    }
    free(search.found.items);
    map_free(&search.indexes);
    if (!had_memory)
        return FAIL_MEMORY(error);
    if (found)
        return true;
    struct suggestion suggestion = {.typed = glob};
    ARRAY_FOR_EACH(const struct case_pair, pair, &comparison->cases)
        suggestion_offer(&suggestion, case_pair_either(pair)->scenario->id);
    return FAIL_SUGGEST(&suggestion, error, "--must-fix: neither run has the scenario '%s'", glob);
}

// One failure that many more attempts did not bring back is listed, but only a crash stops a gate.
static bool failed_by_chance(const struct case_pair *pair)
{
    const struct row *new = pair->new;
    return pair->old && new->failed_attempts == 1 && new->attempt_count > 1 &&
           attempts_leave_regression_open(pair->old, new) &&
           result_count_failures(&new->result, FAILURE_CRASH) == 0;
}

enum verdict comparison_verdict(const struct comparison *comparison)
{
    if (comparison->tally[CHANGE_REGRESSED] > 0 ||
        changes_json_count_unexpected(comparison->changes_json) > 0)
        return VERDICT_UNEXPECTED;
    enum verdict verdict = VERDICT_AS_EXPECTED;
    for (size_t i = 0; i < comparison->required_fixes.count; i++) {
        if (comparison->required_fixes.items[i].verdict == VERDICT_UNEXPECTED)
            return VERDICT_UNEXPECTED;
        if (comparison->required_fixes.items[i].verdict == VERDICT_NONE)
            verdict = VERDICT_NONE;
    }
    // A case that passes now has not regressed, whatever became of it before.
    ARRAY_FOR_EACH(const struct case_pair, pair, &comparison->cases) {
        if (pair->change == CHANGE_UNDECIDED && case_outcome(pair->new) != OUTCOME_PASS &&
            !failed_by_chance(pair))
            verdict = VERDICT_NONE;
    }
    return verdict;
}

void comparison_free(struct comparison *comparison)
{
    free(comparison->targets.items);
    free(comparison->cases.items);
    free(comparison->required_fixes.items);
    changes_free(&comparison->changes);
    json_decref(comparison->changes_json);
    *comparison = (struct comparison){0};
}
