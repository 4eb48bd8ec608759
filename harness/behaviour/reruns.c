// Chooses the cases to run again. Noise disappears within a rerun or two, and one case can confirm
// a change. So only a few differing cases of each group are rerun, and more if those are noisy.
#include "behaviour/assessment.h"

#include <stdlib.h>

// Further cases are rerun until the time spent passes both this share of the first runs and this.
#define BUDGET_SHARE 0.7
#define LEAST_BUDGET_SECONDS 60.0

enum {
    MOST_RERUNS = 35,        // of a case, for an event that is not in every run
    MOST_STORED_RERUNS = 11, // against a stored run, where more would add little
    PROMISING_RUNS = 3,
    FIRST_CASES = 2,
    STORED_CASES = 3, // so many must agree
};

static void choose_cases(struct run_history *history, const struct assessment *assessment,
                         bool has_budget)
{
    bool is_stored = !history->can_rerun[SIDE_OLD];
    size_t room = assessment->diffs.items->runs >= PROMISING_RUNS
                      ? (is_stored ? STORED_CASES : 1)
                      : FIRST_CASES * (1 + assessment->noisy);
    ARRAY_FOR_EACH(const struct series_diff, diff, &assessment->diffs) {
        struct history_case *test_case = &history->cases.items[diff->series->case_index];
        // An event that most runs lack will not gather enough of them.
        bool is_hopeless = test_case->reruns >= (is_stored ? MOST_STORED_RERUNS : MOST_RERUNS) ||
                           test_case->reruns > 3 * (size_t)diff->runs;
        if (room == 0 || is_hopeless || (test_case->reruns == 0 && !has_budget))
            continue;
        room--;
        test_case->is_wanted = true;
    }
}

// Most noise shows as soon as one build differs from itself, so the first reruns take one side
// each.
bool history_wants_run(const struct run_history *history, size_t case_index, enum side side)
{
    const struct history_case *each = &history->cases.items[case_index];
    bool sits_out = history->can_rerun[SIDE_OLD] && each->reruns == (side == SIDE_OLD ? 1 : 2);
    return each->is_wanted && history->can_rerun[side] && !sits_out;
}

bool history_choose_reruns(struct run_history *history)
{
    bool *is_settled = calloc(history->change_ids.count + 1, sizeof *is_settled);
    ARRAY_OF(const struct series_group *) open = {0};
    struct assessment assessment = {0};
    double first_seconds = 0;
    history->failed |= !is_settled;
    ARRAY_FOR_EACH(struct history_case, each, &history->cases) {
        each->is_wanted = false;
        first_seconds += each->seconds;
    }
    for (size_t i = 0; !history->failed && i < history->groups.count; i++) {
        const struct series_group *group = &history->groups.items[i];
        group_assess(history, group, &assessment);
        is_settled[group->change_id] |=
            assessment.state == GROUP_CONFIRMED && !assessment.is_part_of_fix;
        if (assessment.state == GROUP_UNCONFIRMED)
            history->failed |= !ARRAY_PUSH(&open, group);
    }
    bool has_budget = history->seconds_spent < LEAST_BUDGET_SECONDS ||
                      history->seconds_spent < BUDGET_SHARE * first_seconds;
    for (size_t i = 0; !history->failed && i < open.count; i++) {
        if (is_settled[open.items[i]->change_id])
            continue;
        // Again, since cases that are now wanted come first.
        group_assess(history, open.items[i], &assessment);
        if (assessment.state == GROUP_UNCONFIRMED)
            choose_cases(history, &assessment, has_budget);
    }
    bool wants_any = false;
    for (size_t i = 0; i < history->cases.count; i++) {
        struct history_case *each = &history->cases.items[i];
        each->reruns += each->is_wanted;
        for (enum side side = 0; side < SIDE_COUNT; side++)
            history->seconds_spent += history_wants_run(history, i, side) ? each->seconds / 2 : 0;
        wants_any |= each->is_wanted;
    }
    free(is_settled);
    free(open.items);
    free(assessment.diffs.items);
    return wants_any && !history->failed;
}
