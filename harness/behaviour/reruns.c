// Chooses the cases to run again. Noise dies in a run or two, and a change needs only one case to
// confirm it, so each topic follows a few of the cases that differ, and more as those prove noisy.
#include "behaviour/topic.h"

#include <stdlib.h>

// New cases are taken up until the reruns have cost this share of the first runs, or this long.
#define BUDGET_SHARE 0.7
#define LEAST_BUDGET_SECONDS 60.0

enum {
    MOST_RERUNS = 35,        // of a case, for an event that is not in every run
    MOST_STORED_RERUNS = 11, // against a stored run, where more would add little
    PROMISING_RUNS = 3,
    FIRST_WITNESSES = 2,
    STORED_WITNESSES = 3, // so many must agree
};

static void want_witnesses(struct run_history *history, const struct weighing *weighing,
                           bool has_budget)
{
    bool is_stored = !history->can_rerun[SIDE_OLD];
    size_t room = weighing->witnesses.items->runs >= PROMISING_RUNS
                      ? (is_stored ? STORED_WITNESSES : 1)
                      : FIRST_WITNESSES * (1 + weighing->noisy);
    ARRAY_FOR_EACH(const struct witness, witness, &weighing->witnesses) {
        struct history_case *owner = &history->cases.items[witness->series->case_index];
        // An event that most runs lack will not gather enough of them.
        bool is_hopeless = owner->reruns >= (is_stored ? MOST_STORED_RERUNS : MOST_RERUNS) ||
                           owner->reruns > 3 * (size_t)witness->runs;
        if (room == 0 || is_hopeless || (owner->reruns == 0 && !has_budget))
            continue;
        room--;
        owner->is_wanted = true;
    }
}

bool history_choose_reruns(struct run_history *history)
{
    bool *is_settled = calloc(history->subjects.count + 1, sizeof *is_settled);
    ARRAY_OF(const struct topic *) open = {0};
    struct weighing weighing = {0};
    double first_seconds = 0;
    history->failed |= !is_settled;
    ARRAY_FOR_EACH(struct history_case, each, &history->cases) {
        each->is_wanted = false;
        first_seconds += each->seconds;
    }
    for (size_t i = 0; !history->failed && i < history->topics.count; i++) {
        const struct topic *topic = &history->topics.items[i];
        topic_weigh(history, topic, &weighing);
        is_settled[topic->subject] |= weighing.state == TOPIC_CONFIRMED && !weighing.is_part_of_fix;
        if (weighing.state == TOPIC_UNCONFIRMED)
            history->failed |= !ARRAY_PUSH(&open, topic);
    }
    bool has_budget = history->seconds_spent < LEAST_BUDGET_SECONDS ||
                      history->seconds_spent < BUDGET_SHARE * first_seconds;
    for (size_t i = 0; !history->failed && i < open.count; i++) {
        if (is_settled[open.items[i]->subject])
            continue;
        // Again, since cases that are now wanted come first.
        topic_weigh(history, open.items[i], &weighing);
        if (weighing.state == TOPIC_UNCONFIRMED)
            want_witnesses(history, &weighing, has_budget);
    }
    bool wants_any = false;
    ARRAY_FOR_EACH(struct history_case, each, &history->cases) {
        each->reruns += each->is_wanted;
        history->seconds_spent += each->is_wanted ? each->seconds : 0;
        wants_any |= each->is_wanted;
    }
    free(is_settled);
    free(open.items);
    free(weighing.witnesses.items);
    return wants_any && !history->failed;
}
