#include "behaviour/topic.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A whole suite has a few thousand noisy series. Twelve runs on each side reach this.
#define CHANCE_LIMIT 1e-6
// Where a side cannot be run again: three runs against twelve, and one against twelve.
#define STORED_CHANCE_LIMIT (1.0 / 400)
#define CONSTANT_CHANCE_LIMIT (1.0 / 12.5)
#define LEAST_STEP_RATIO 1.3
#define EQUAL_RATIO 1.02
#define MOST_RATIO_SPREAD 1.25

enum {
    LEAST_AGREEING_CASES = 3,
    STEADY_RUNS = 3,
    MOST_LEADS = 8,
    LEAST_NOISY = 4,
    EQUAL_WEIGHT = 8, // how many differing sizes one equal size outweighs
};

static int compare_witnesses(const void *left_item, const void *right_item)
{
    const struct witness *left = left_item, *right = right_item;
    if (left->owner->is_fixed != right->owner->is_fixed)
        return left->owner->is_fixed ? 1 : -1;
    if (left->runs != right->runs)
        return left->runs > right->runs ? -1 : 1;
    if (left->owner->is_wanted != right->owner->is_wanted)
        return left->owner->is_wanted ? -1 : 1;
    if (left->owner->seconds < right->owner->seconds ||
        left->owner->seconds > right->owner->seconds)
        return left->owner->seconds < right->owner->seconds ? -1 : 1;
    if (left->owner != right->owner)
        return left->owner < right->owner ? -1 : 1;
    return strcmp(left->series->where, right->series->where);
}

static struct witness witness_of(const struct run_history *history, const struct topic *topic,
                                 const struct series *series)
{
    uint32_t old = series_runs(topic->aspect, series, SIDE_OLD);
    uint32_t new = series_runs(topic->aspect, series, SIDE_NEW);
    return (struct witness){series, &history->cases.items[series->case_index],
                            series_compare(history, topic->aspect, series), old > new ? old : new};
}

static void gather(struct run_history *history, const struct topic *topic, enum series_state wanted,
                   struct weighing *weighing)
{
    weighing->same = weighing->equal = weighing->noisy = weighing->steady = 0;
    for (size_t i = 0; i < topic->series.count; i++) {
        struct witness witness = witness_of(history, topic, topic->series.items[i]);
        enum series_state state = witness.difference.state;
        weighing->same += state == SERIES_SAME;
        weighing->equal +=
            state == SERIES_SAME && fabs(witness.difference.log_ratio) < log(EQUAL_RATIO);
        weighing->noisy += state == SERIES_NOISY;
        weighing->steady += state != SERIES_NOISY && state != SERIES_SILENT && witness.runs > 1;
        if (state == wanted)
            history->failed |= !ARRAY_PUSH(&weighing->witnesses, witness);
    }
}

// A value that varies may jump in one case for a reason such as the length of a path, and do so in
// every run. A fault in the field moves it one way in most cases.
static bool needs_majority(enum aspect aspect, const struct witness *witness)
{
    enum observed_role role = witness->series->role;
    if (aspect == ASPECT_COUNT || aspect == ASPECT_PRESENCE)
        return role == OBSERVED_VARIES ||
               (role == OBSERVED_BUILD && fabs(witness->difference.log_ratio) < log(LARGE_RATIO));
    bool is_loose = role == OBSERVED_VARIES || role == OBSERVED_CLOCK || role == OBSERVED_BUILD;
    return aspect == ASPECT_SIZE || (aspect == ASPECT_ZERO && is_loose);
}

static void drop_minorities(const struct topic *topic, struct weighing *weighing)
{
    size_t directions[2] = {0}, kept = 0;
    ARRAY_FOR_EACH(const struct witness, witness, &weighing->witnesses)
        directions[witness->difference.is_gain]++;
    ARRAY_FOR_EACH(const struct witness, witness, &weighing->witnesses) {
        bool is_gain = witness->difference.is_gain;
        if (!needs_majority(topic->aspect, witness) ||
            (directions[is_gain] > weighing->same + directions[!is_gain] &&
             (topic->aspect != ASPECT_SIZE ||
              directions[is_gain] >= EQUAL_WEIGHT * weighing->equal)))
            weighing->witnesses.items[kept++] = *witness;
    }
    weighing->witnesses.count = kept;
}

unsigned topic_least_step(const struct topic *topic, enum side side)
{
    unsigned step = 0;
    while (step < STEP_COUNT && topic->steps[side][step] == 0)
        step++;
    return step;
}

// A size or a time in another unit may vary too much for its magnitude to tell, but its values are
// then all multiples of a number that they were not. Gives the chance of that, and the witnesses.
static double weigh_steps(struct run_history *history, const struct topic *topic,
                          struct weighing *weighing)
{
    unsigned least[] = {topic_least_step(topic, SIDE_OLD), topic_least_step(topic, SIDE_NEW)};
    enum side fine = least[SIDE_OLD] < least[SIDE_NEW] ? SIDE_OLD : SIDE_NEW;
    enum side coarse = fine == SIDE_OLD ? SIDE_NEW : SIDE_OLD;
    size_t totals[SIDE_COUNT] = {0}, finer = 0;
    for (unsigned step = 0; step < STEP_COUNT; step++) {
        totals[fine] += topic->steps[fine][step];
        totals[coarse] += topic->steps[coarse][step];
        finer += step < least[coarse] ? topic->steps[fine][step] : 0;
    }
    double log_ratio = 0;
    size_t compared = 0;
    for (size_t i = 0; finer > 0 && i < topic->series.count; i++) {
        struct witness witness = witness_of(history, topic, topic->series.items[i]);
        const struct samples *samples = &witness.series->sides[SIDE_NEW];
        if (witness.difference.state == SERIES_SILENT || witness.series->role == OBSERVED_VERSION)
            continue;
        compared++;
        log_ratio += witness.difference.log_ratio;
        // More runs of a case whose values are constant would add no sample.
        if (samples->runs == 1 || samples->low < samples->high)
            history->failed |= !ARRAY_PUSH(&weighing->witnesses, witness);
    }
    if ((coarse == SIDE_NEW ? log_ratio : -log_ratio) < (double)compared * log(LEAST_STEP_RATIO))
        weighing->witnesses.count = 0;
    return chance_of_one_side(finer, totals[fine], totals[coarse]);
}

static bool agree(enum aspect aspect, const struct witness *lead, const struct witness *other)
{
    const struct difference *left = &lead->difference, *right = &other->difference;
    if (left->is_gain != right->is_gain ||
        fabs(left->log_ratio - right->log_ratio) > log(MOST_RATIO_SPREAD))
        return false;
    return aspect != ASPECT_VALUES || other->runs >= STEADY_RUNS ||
           memcmp(left->marks, right->marks, sizeof left->marks) == 0;
}

static bool have_agreeing_cases(const struct topic *topic, const struct weighing *weighing)
{
    const struct witness *witnesses = weighing->witnesses.items;
    for (size_t lead = 0; lead < weighing->witnesses.count && lead < MOST_LEADS; lead++) {
        const struct history_case *found[LEAST_AGREEING_CASES] = {0};
        size_t count = 0, agreeing = 0;
        ARRAY_FOR_EACH(const struct witness, other, &weighing->witnesses) {
            bool is_new = agree(topic->aspect, &witnesses[lead], other);
            agreeing += is_new;
            for (size_t i = 0; i < count; i++)
                is_new &= found[i] != other->owner;
            if (is_new && count < LEAST_AGREEING_CASES)
                found[count++] = other->owner;
        }
        // Cases that ran side by side may share a random value, such as the time.
        if (count == LEAST_AGREEING_CASES &&
            (witnesses[lead].runs >= STEADY_RUNS || 3 * agreeing >= weighing->witnesses.count))
            return true;
    }
    return false;
}

static bool is_one_constant(const struct samples *samples)
{
    return samples->items && !samples->items->next;
}

// A stored run has few samples, and the machine's load may have been another. So other cases stand
// in for more runs, and what load can move is never confirmed that way.
static bool is_confirmed_by_stored_runs(const struct topic *topic, const struct weighing *weighing)
{
    const struct witness *lead = weighing->witnesses.items;
    const struct series *series = lead->series;
    size_t count = weighing->witnesses.count;
    bool follows_load = topic->aspect == ASPECT_COUNT || topic->aspect == ASPECT_ORDER ||
                        (topic->aspect == ASPECT_PRESENCE && weighing->same + weighing->noisy > 0);
    if (series->role == OBSERVED_CLOCK || 10 * weighing->noisy > count ||
        4 * weighing->same > count)
        return false;
    if (follows_load)
        return lead->difference.chance <= STORED_CHANCE_LIMIT && weighing->noisy == 0;
    if (have_agreeing_cases(topic, weighing) || lead->difference.chance <= STORED_CHANCE_LIMIT)
        return true;
    return topic->aspect == ASPECT_VALUES && is_one_constant(&series->sides[SIDE_OLD]) &&
           is_one_constant(&series->sides[SIDE_NEW]) &&
           lead->difference.chance <= CONSTANT_CHANCE_LIMIT;
}

// Puts the witness that rules out chance first. One in a fixed case counts only if no other is
// left.
static bool has_sure_witness(struct weighing *weighing)
{
    struct witness *first = weighing->witnesses.items;
    ARRAY_FOR_EACH(struct witness, witness, &weighing->witnesses) {
        if (witness->difference.chance > CHANCE_LIMIT ||
            witness->owner->is_fixed != first->owner->is_fixed)
            continue;
        struct witness sure = *witness;
        *witness = *first;
        *first = sure;
        return true;
    }
    return false;
}

// A fixed case explains a change in other cases too, if it is about that event.
static bool is_part_of_fix(struct run_history *history, const struct topic *topic,
                           const struct weighing *weighing)
{
    struct text name = {0};
    text_format(&name, "%s/%s", topic->provider, topic->event);
    bool is_part = weighing->witnesses.items->owner->is_fixed;
    bool is_event = strcmp(topic->provider, OBSERVATION_PROVIDER) != 0;
    ARRAY_FOR_EACH(const struct witness, witness, &weighing->witnesses) {
        is_part |= witness->owner->is_fixed &&
                   (!is_event || names_contain(&witness->owner->events_read, text_string(&name)));
    }
    history->failed |= name.failed;
    text_free(&name);
    return is_part;
}

// Such as a process id: it differs in every case, and in every rerun.
static bool is_random(const struct topic *topic, const struct weighing *weighing)
{
    if (topic->aspect == ASPECT_SIZE && 2 * weighing->witnesses.count > topic->series.count)
        return false;
    return weighing->noisy >= LEAST_NOISY && weighing->noisy > weighing->steady;
}

void topic_weigh(struct run_history *history, const struct topic *topic, struct weighing *weighing)
{
    double step_chance = 1;
    *weighing = (struct weighing){
        .witnesses = {weighing->witnesses.items, 0, weighing->witnesses.capacity}};
    if (!topic->is_in_focus)
        return;
    if (topic->aspect == ASPECT_STEP) {
        step_chance = weigh_steps(history, topic, weighing);
    } else {
        gather(history, topic, SERIES_DIFFERS, weighing);
        drop_minorities(topic, weighing);
    }
    if (weighing->witnesses.count == 0) {
        if (topic->aspect != ASPECT_STEP)
            gather(history, topic, SERIES_IDENTITY, weighing);
        bool is_identity = weighing->witnesses.count > weighing->same && weighing->noisy == 0;
        weighing->state = is_identity ? TOPIC_IDENTITY : TOPIC_UNCHANGED;
        return;
    }
    ARRAY_SORT(&weighing->witnesses, compare_witnesses);
    bool is_stored = !history->can_rerun[SIDE_OLD] || !history->can_rerun[SIDE_NEW];
    bool is_confirmed = topic->aspect == ASPECT_STEP
                            ? step_chance <= CHANCE_LIMIT
                            : has_sure_witness(weighing) ||
                                  (is_stored && is_confirmed_by_stored_runs(topic, weighing));
    weighing->state = is_confirmed ? TOPIC_CONFIRMED : TOPIC_UNCONFIRMED;
    if (!is_confirmed && weighing->witnesses.items->runs == 1 && is_random(topic, weighing))
        weighing->state = TOPIC_UNCHANGED;
    weighing->is_part_of_fix = is_part_of_fix(history, topic, weighing);
}
