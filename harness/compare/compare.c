#include "compare/compare.h"

#include "base/suggest.h"
#include "platform/wildcard.h"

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

// An exit that becomes a crash fails the same check, and is another failure all the same.
static bool fails_alike(const struct row *row, const struct failure *other)
{
    for (size_t i = 0; i < row->result.failures.count; i++) {
        const struct failure *failure = &row->result.failures.items[i];
        if (strcmp(failure->check, other->check) == 0 &&
            (other->kind != FAILURE_CRASH || failure->kind != FAILURE_EXIT))
            return true;
    }
    return false;
}

bool case_fails_all_that(const struct row *row, const struct row *other)
{
    for (size_t i = 0; i < other->result.failures.count; i++) {
        if (!fails_alike(row, &other->result.failures.items[i]))
            return false;
    }
    return true;
}

// Whether every check of the case ran, so that those which it does not list did pass. A step whose
// status is wrong ends the case.
static bool ran_every_check(const struct result *result)
{
    bool ran = !result->reason;
    for (size_t i = 0; i < result->failures.count; i++) {
        const struct failure *failure = &result->failures.items[i];
        ran &= failure->kind == FAILURE_MISMATCH && !result_check_is_general(failure->check) &&
               !failure_find_value(failure, "status");
    }
    return ran;
}

// A check that fails in place of another may only have been hidden by it. One that a known failure
// covers may come and go.
static bool got_worse(const struct row *old, const struct row *new)
{
    bool was_sound = true;
    for (size_t i = 0; i < old->result.failures.count; i++)
        was_sound &= !result_check_is_general(old->result.failures.items[i].check);
    bool hid_nothing = case_fails_all_that(new, old) || ran_every_check(&old->result);
    for (size_t i = 0; i < new->result.failures.count; i++) {
        const struct failure *failure = &new->result.failures.items[i];
        if (!failure->known && !fails_alike(old, failure) &&
            (hid_nothing || (was_sound && result_check_is_general(failure->check))))
            return true;
    }
    return false;
}

bool case_may_have_been_slow(const struct row *row)
{
    size_t failed = 0;
    for (size_t i = 0; i < row->attempts.count; i++)
        failed += strcmp(row->attempts.items[i], outcome_names[OUTCOME_FAIL]) == 0;
    return result_only_hung(&row->result) && !row->expected && failed < 2;
}

static enum change classify(const struct row *old, const struct row *new)
{
    if (!new)
        return CHANGE_REMOVED;
    // Nothing says whether a case that the old run lacks would have failed there too.
    if (!old)
        return lacks_outcome(new) || new->row_status == ROW_FAILED ? CHANGE_UNDECIDED
                                                                   : CHANGE_ADDED;
    if (lacks_outcome(old) || lacks_outcome(new))
        return CHANGE_UNDECIDED;
    enum outcome was = old->result.outcome;
    enum outcome is = new->result.outcome;
    if (was == OUTCOME_FAIL && is == OUTCOME_FAIL && got_worse(old, new))
        return CHANGE_REGRESSED;
    // Beside a failure, a reason tells of a check that was inconclusive.
    if (was == OUTCOME_FAIL && is == OUTCOME_FAIL)
        return new->result.reason ||
                       (case_may_have_been_slow(old) && !result_only_hung(&new->result))
                   ? CHANGE_UNDECIDED
                   : CHANGE_STILL_FAILING;
    if (was == is)
        return CHANGE_UNCHANGED;
    if (was == OUTCOME_PASS)
        return CHANGE_REGRESSED;
    if (was == OUTCOME_UNSUPPORTED)
        return new->row_status == ROW_FAILED ? CHANGE_REGRESSED : CHANGE_ADDED;
    // Dropping a capability does not fix it.
    if (is == OUTCOME_UNSUPPORTED)
        return CHANGE_REMOVED;
    return case_may_have_been_slow(old) ? CHANGE_UNDECIDED : CHANGE_FIXED;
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
    // A shard may be empty.
    bool saw_any = comparison->old->shard_count > 0 &&
                   comparison->tally[CHANGE_UNCHANGED] == comparison->cases.count;
    for (size_t i = 0; i < comparison->cases.count; i++) {
        const struct case_pair *pair = &comparison->cases.items[i];
        saw_any |= pair->old && pair->new &&
                   (pair->change == CHANGE_REGRESSED ||
                    (pair->old->result.outcome != OUTCOME_UNSUPPORTED &&
                     pair->new->result.outcome != OUTCOME_UNSUPPORTED));
    }
    return saw_any || FAIL(error, "the old and the new run have no case that both could run");
}

bool comparison_make(struct comparison *comparison, const struct document *old,
                     const struct document *new, const string_array *pairs, struct error *error)
{
    *comparison = (struct comparison){.old = old, .new = new};
    return check_usable(old, error) && check_usable(new, error) && check_shards(old, new, error) &&
           pairing_make(&comparison->targets, old, new, pairs, error) &&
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
    return (ARRAY_PUSH(&comparison->targets, pair) || FAIL_MEMORY(error)) &&
           pair_all_cases(comparison, error);
}

// What the cases of one scenario show.
struct session_trace {
    size_t tally[CHANGE_COUNT];
    size_t case_count;
    bool still_fails;
    bool was_edited;
    bool may_have_been_slow;
};

static struct required_fix judge_demand(const struct document_scenario *scenario,
                                        const struct session_trace *session_trace)
{
    const size_t *tally = session_trace->tally;
    const char *id = scenario->id;
    if (session_trace->still_fails || tally[CHANGE_REGRESSED])
        return (struct required_fix){id, VERDICT_UNEXPECTED, "is not fixed"};
    if (tally[CHANGE_REMOVED])
        return (struct required_fix){id, VERDICT_UNEXPECTED, "is not fixed: it no longer runs"};
    if (session_trace->may_have_been_slow)
        return (struct required_fix){
            id, VERDICT_NONE,
            "could not be judged: it only missed a deadline before, once, as a sound build may on "
            "a busy machine; run the old build with --repeat 3"};
    if (tally[CHANGE_UNDECIDED])
        return (struct required_fix){id, VERDICT_NONE, "could not be judged"};
    if (!tally[CHANGE_FIXED])
        return (struct required_fix){id, VERDICT_UNEXPECTED,
                                     "did not fail before, so it shows no fix"};
    if (session_trace->was_edited)
        return (struct required_fix){id, VERDICT_NONE,
                                     "could not be judged: the two runs had different texts of it"};
    return (struct required_fix){id, VERDICT_AS_EXPECTED,
                                 session_trace->case_count < scenario->case_count
                                     ? "is fixed in the cases that were run, which are not all"
                                     : "is fixed"};
}

static bool demand_scenario(struct comparison *comparison, const struct document_scenario *scenario)
{
    struct session_trace session_trace = {0};
    for (size_t i = 0; i < comparison->required_fixes.count; i++) {
        if (strcmp(comparison->required_fixes.items[i].scenario, scenario->id) == 0)
            return true;
    }
    for (size_t i = 0; i < comparison->cases.count; i++) {
        const struct case_pair *pair = &comparison->cases.items[i];
        if (strcmp(case_pair_either(pair)->scenario->id, scenario->id) != 0)
            continue;
        session_trace.tally[pair->change]++;
        session_trace.still_fails |= pair->new && pair->new->result.outcome == OUTCOME_FAIL;
        if (!pair->old || !pair->new)
            continue;
        session_trace.case_count += pair->new->target == comparison->targets.items[0].new;
        session_trace.was_edited |=
            document_scenarios_differ(pair->old->scenario, pair->new->scenario);
        session_trace.may_have_been_slow |= case_may_have_been_slow(pair->old);
    }
    return ARRAY_PUSH(&comparison->required_fixes, judge_demand(scenario, &session_trace));
}

bool comparison_require_fix(struct comparison *comparison, const char *glob, struct error *error)
{
    struct suggestion suggestion = {.typed = glob};
    bool found = false;
    for (size_t i = 0; i < comparison->cases.count; i++) {
        const struct document_scenario *scenario =
            case_pair_either(&comparison->cases.items[i])->scenario;
        suggestion_offer(&suggestion, scenario->id);
        if (strcmp(scenario->id, glob) != 0 && !wildcard_matches(glob, scenario->id))
            continue;
        found = true;
        if (!demand_scenario(comparison, scenario))
            return FAIL_MEMORY(error);
    }
    if (found)
        return true;
    error_set(error, "--must-fix: neither run has the scenario '%s'", glob);
    suggestion_add_to_error(&suggestion, error);
    return false;
}

enum verdict comparison_verdict(const struct comparison *comparison)
{
    if (comparison->tally[CHANGE_REGRESSED] > 0)
        return VERDICT_UNEXPECTED;
    enum verdict verdict = VERDICT_AS_EXPECTED;
    for (size_t i = 0; i < comparison->required_fixes.count; i++) {
        if (comparison->required_fixes.items[i].verdict == VERDICT_UNEXPECTED)
            return VERDICT_UNEXPECTED;
        if (comparison->required_fixes.items[i].verdict == VERDICT_NONE)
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
    free(comparison->required_fixes.items);
    *comparison = (struct comparison){0};
}
