#include "behaviour/assessment.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A whole suite has a few thousand noisy series. Twelve runs on each side reach this.
#define CHANCE_LIMIT 1e-6
// Where a side cannot be run again: three runs against twelve, and one against twelve.
#define STORED_CHANCE_LIMIT (1.0 / 400)
#define CONSTANT_CHANCE_LIMIT (1.0 / 12.5)
#define LEAST_UNIT_RATIO 1.3
#define EQUAL_RATIO 1.02
#define MOST_RATIO_SPREAD 1.25

enum {
    LEAST_AGREEING_CASES = 3,
    STEADY_RUNS = 3,
    MOST_TRIED = 8,
    LEAST_NOISY = 4,
    WORD_BITS = 3,
    EQUAL_WEIGHT = 8, // how many differing sizes one equal size outweighs
};

static int compare_diffs(const void *left_item, const void *right_item)
{
    const struct series_diff *left = left_item, *right = right_item;
    if (left->test_case->is_fixed != right->test_case->is_fixed)
        return left->test_case->is_fixed ? 1 : -1;
    if (left->runs != right->runs)
        return left->runs > right->runs ? -1 : 1;
    if (left->test_case->is_wanted != right->test_case->is_wanted)
        return left->test_case->is_wanted ? -1 : 1;
    if (left->test_case->seconds < right->test_case->seconds ||
        left->test_case->seconds > right->test_case->seconds)
        return left->test_case->seconds < right->test_case->seconds ? -1 : 1;
    if (left->test_case != right->test_case)
        return left->test_case < right->test_case ? -1 : 1;
    return strcmp(left->series->where, right->series->where);
}

static struct series_diff diff_of(const struct run_history *history,
                                  const struct series_group *group, const struct series *series)
{
    uint32_t old = series_runs(group->aspect, series, SIDE_OLD);
    uint32_t new = series_runs(group->aspect, series, SIDE_NEW);
    return (struct series_diff){series, &history->cases.items[series->case_index],
                                series_compare(history, group->aspect, series),
                                old > new ? old : new};
}

static void gather(struct run_history *history, const struct series_group *group,
                   enum series_state wanted, struct assessment *assessment)
{
    assessment->same = assessment->equal = assessment->noisy = assessment->steady = 0;
    assessment->identifying = 0;
    for (size_t i = 0; i < group->series.count; i++) {
        struct series_diff diff = diff_of(history, group, group->series.items[i]);
        enum series_state state = diff.difference.state;
        assessment->same += state == SERIES_SAME;
        assessment->equal +=
            state == SERIES_SAME && fabs(diff.difference.log_ratio) < log(EQUAL_RATIO);
        assessment->noisy += state == SERIES_NOISY;
        assessment->identifying += state == SERIES_IDENTITY;
        assessment->steady += state != SERIES_NOISY && state != SERIES_NO_DATA && diff.runs > 1;
        if (state == wanted)
            history->failed |= !ARRAY_PUSH(&assessment->diffs, diff);
    }
}

// A value that varies may jump in one case for a reason such as the length of a path, and do so in
// every run. A fault in the field moves it one way in most cases.
static bool needs_majority(enum aspect aspect, const struct series_diff *diff)
{
    enum observed_role role = diff->series->role;
    if (aspect == ASPECT_COUNT || aspect == ASPECT_PRESENCE)
        return role == OBSERVED_VARIES ||
               (role == OBSERVED_BUILD && fabs(diff->difference.log_ratio) < log(LARGE_RATIO));
    bool is_exact = role == OBSERVED_EXACT || role == OBSERVED_OWN || role == OBSERVED_VERSION;
    if (aspect == ASPECT_ZERO)
        return !is_exact && role != OBSERVED_ADDRESS && role != OBSERVED_THREAD;
    return aspect == ASPECT_VALUES ? !is_exact : aspect > ASPECT_VALUES;
}

// The series that speak against a change. If every third event is lost, a case that has two cannot
// show it.
static size_t count_opposing(const struct run_history *history, const struct series_group *group,
                             const struct assessment *assessment)
{
    if (group->aspect == ASPECT_VALUES)
        return assessment->same + assessment->identifying;
    if (group->aspect != ASPECT_COUNT || assessment->diffs.count < LEAST_AGREEING_CASES)
        return assessment->same;
    double least = INFINITY;
    ARRAY_FOR_EACH(const struct series_diff, diff, &assessment->diffs)
        least = fmin(least, diff->series->sides[SIDE_OLD].low);
    size_t count = 0;
    for (size_t i = 0; i < group->series.count; i++) {
        const struct series *series = group->series.items[i];
        count += series->sides[SIDE_OLD].low >= least &&
                 series_compare(history, group->aspect, series).state == SERIES_SAME;
    }
    return count;
}

static void drop_minorities(const struct run_history *history, const struct series_group *group,
                            struct assessment *assessment)
{
    size_t directions[2] = {0}, kept = 0, opposing = count_opposing(history, group, assessment);
    ARRAY_FOR_EACH(const struct series_diff, diff, &assessment->diffs)
        directions[diff->difference.is_gain]++;
    ARRAY_FOR_EACH(const struct series_diff, diff, &assessment->diffs) {
        bool is_gain = diff->difference.is_gain;
        if (!needs_majority(group->aspect, diff) ||
            (directions[is_gain] > opposing + directions[!is_gain] &&
             (group->aspect != ASPECT_SIZE ||
              directions[is_gain] >= EQUAL_WEIGHT * assessment->equal)))
            assessment->diffs.items[kept++] = *diff;
    }
    assessment->diffs.count = kept;
}

unsigned group_alignment(const struct series_group *group, enum side side)
{
    unsigned bits = 0;
    while (bits < ALIGNMENT_COUNT && group->alignments[side][bits] == 0)
        bits++;
    return bits;
}

// A size or a time in another unit may vary too much for its magnitude to tell, but its values are
// then all multiples of a number that they were not. Returns the probability that this is chance.
static double assess_alignment(struct run_history *history, const struct series_group *group,
                               struct assessment *assessment)
{
    unsigned least[] = {group_alignment(group, SIDE_OLD), group_alignment(group, SIDE_NEW)};
    enum side fine = least[SIDE_OLD] < least[SIDE_NEW] ? SIDE_OLD : SIDE_NEW;
    enum side coarse = fine == SIDE_OLD ? SIDE_NEW : SIDE_OLD;
    size_t totals[SIDE_COUNT] = {0}, finer = 0;
    for (unsigned bits = 0; bits < ALIGNMENT_COUNT; bits++) {
        totals[fine] += group->alignments[fine][bits];
        totals[coarse] += group->alignments[coarse][bits];
        finer += bits < least[coarse] ? group->alignments[fine][bits] : 0;
    }
    double log_ratio = 0;
    size_t compared = 0;
    for (size_t i = 0; finer > 0 && i < group->series.count; i++) {
        struct series_diff diff = diff_of(history, group, group->series.items[i]);
        const struct samples *samples = &diff.series->sides[SIDE_NEW];
        if (diff.difference.state == SERIES_NO_DATA || diff.series->role == OBSERVED_VERSION)
            continue;
        compared++;
        log_ratio += diff.difference.log_ratio;
        // More runs of a case whose values are constant would add no sample.
        if (samples->runs == 1 || samples->low < samples->high)
            history->failed |= !ARRAY_PUSH(&assessment->diffs, diff);
    }
    // Sizes that were whole words and are now odd are wrong, however little they moved.
    bool is_misaligned = least[fine] == 0 && least[coarse] >= WORD_BITS;
    if (!is_misaligned &&
        (coarse == SIDE_NEW ? log_ratio : -log_ratio) < (double)compared * log(LEAST_UNIT_RATIO))
        assessment->diffs.count = 0;
    return chance_of_one_side(finer, totals[fine], totals[coarse]);
}

static bool agree(enum aspect aspect, const struct series_diff *best,
                  const struct series_diff *other)
{
    const struct difference *left = &best->difference, *right = &other->difference;
    if (left->is_gain != right->is_gain ||
        fabs(left->log_ratio - right->log_ratio) > log(MOST_RATIO_SPREAD))
        return false;
    return aspect != ASPECT_VALUES || other->runs >= STEADY_RUNS ||
           memcmp(left->unique_items, right->unique_items, sizeof left->unique_items) == 0;
}

static bool have_agreeing_cases(const struct series_group *group,
                                const struct assessment *assessment)
{
    const struct series_diff *diffs = assessment->diffs.items;
    for (size_t best = 0; best < assessment->diffs.count && best < MOST_TRIED; best++) {
        const struct history_case *found[LEAST_AGREEING_CASES] = {0};
        size_t count = 0, agreeing = 0;
        ARRAY_FOR_EACH(const struct series_diff, other, &assessment->diffs) {
            bool is_new = agree(group->aspect, &diffs[best], other);
            agreeing += is_new;
            for (size_t i = 0; i < count; i++)
                is_new &= found[i] != other->test_case;
            if (is_new && count < LEAST_AGREEING_CASES)
                found[count++] = other->test_case;
        }
        // Cases that ran side by side may share a random value, such as the time.
        if (count == LEAST_AGREEING_CASES &&
            (diffs[best].runs >= STEADY_RUNS || 3 * agreeing >= assessment->diffs.count))
            return true;
    }
    return false;
}

static bool is_one_constant(const struct samples *samples)
{
    return samples->items && !samples->items->next;
}

// A stored run has few samples, and the machine's load may have been another. So agreement between
// cases replaces reruns, except for values that depend on load.
static bool is_confirmed_by_stored_runs(const struct series_group *group,
                                        const struct assessment *assessment)
{
    const struct series_diff *best = assessment->diffs.items;
    const struct series *series = best->series;
    size_t count = assessment->diffs.count;
    bool follows_load =
        group->aspect == ASPECT_COUNT || group->aspect == ASPECT_ORDER ||
        group->aspect == ASPECT_PATTERN ||
        (group->aspect == ASPECT_PRESENCE && assessment->same + assessment->noisy > 0);
    if (series->role == OBSERVED_CLOCK || 10 * assessment->noisy > count ||
        4 * assessment->same > count)
        return false;
    if (follows_load)
        return best->difference.chance <= STORED_CHANCE_LIMIT && assessment->noisy == 0;
    if (have_agreeing_cases(group, assessment) || best->difference.chance <= STORED_CHANCE_LIMIT)
        return true;
    return group->aspect == ASPECT_VALUES && is_one_constant(&series->sides[SIDE_OLD]) &&
           is_one_constant(&series->sides[SIDE_NEW]) &&
           best->difference.chance <= CONSTANT_CHANCE_LIMIT;
}

// Moves a difference that is too consistent to be chance to the front. One from a case that the
// new build fixes counts only if all are from such cases.
static bool has_significant_diff(struct assessment *assessment)
{
    struct series_diff *first = assessment->diffs.items;
    ARRAY_FOR_EACH(struct series_diff, diff, &assessment->diffs) {
        if (diff->difference.chance > CHANCE_LIMIT ||
            diff->test_case->is_fixed != first->test_case->is_fixed)
            continue;
        struct series_diff sure = *diff;
        *diff = *first;
        *first = sure;
        return true;
    }
    return false;
}

// A fixed case explains a change in other cases too, if it is about that event. Replies and exits
// of all kinds share their names, so there the same old value must have gone away.
static bool is_part_of_fix(struct run_history *history, const struct series_group *group,
                           const struct assessment *assessment)
{
    struct text name = {0};
    text_format(&name, "%s/%s", group->provider, group->event);
    const struct series_diff *best = assessment->diffs.items;
    bool is_part = best->test_case->is_fixed;
    bool is_event = strcmp(group->provider, OBSERVATION_PROVIDER) != 0;
    ARRAY_FOR_EACH(const struct series_diff, diff, &assessment->diffs) {
        is_part |= diff->test_case->is_fixed &&
                   (is_event ? names_contain(&diff->test_case->events_read, text_string(&name))
                             : diff->difference.unique_items[SIDE_OLD] ==
                                   best->difference.unique_items[SIDE_OLD]);
    }
    history->failed |= name.failed;
    text_free(&name);
    return is_part;
}

// A random value, such as a process id, differs in every case, and in every rerun.
static bool is_random(const struct series_group *group, const struct assessment *assessment)
{
    if (group->aspect == ASPECT_SIZE && 2 * assessment->diffs.count > group->series.count)
        return false;
    return assessment->noisy >= LEAST_NOISY && assessment->noisy > assessment->steady;
}

void group_assess(struct run_history *history, const struct series_group *group,
                  struct assessment *assessment)
{
    double chance = 1;
    *assessment =
        (struct assessment){.diffs = {assessment->diffs.items, 0, assessment->diffs.capacity}};
    if (!group->is_in_focus)
        return;
    if (group->aspect == ASPECT_ALIGNMENT) {
        chance = assess_alignment(history, group, assessment);
    } else {
        gather(history, group, SERIES_DIFFERS, assessment);
        drop_minorities(history, group, assessment);
    }
    if (assessment->diffs.count == 0) {
        if (group->aspect != ASPECT_ALIGNMENT)
            gather(history, group, SERIES_IDENTITY, assessment);
        bool is_identity = assessment->diffs.count > assessment->same && assessment->noisy == 0;
        assessment->state = is_identity ? GROUP_IDENTITY : GROUP_UNCHANGED;
        return;
    }
    ARRAY_SORT(&assessment->diffs, compare_diffs);
    bool is_stored = !history->can_rerun[SIDE_OLD] || !history->can_rerun[SIDE_NEW];
    bool is_confirmed = group->aspect == ASPECT_ALIGNMENT
                            ? chance <= CHANCE_LIMIT
                            : has_significant_diff(assessment) ||
                                  (is_stored && is_confirmed_by_stored_runs(group, assessment));
    assessment->state = is_confirmed ? GROUP_CONFIRMED : GROUP_UNCONFIRMED;
    if (!is_confirmed && assessment->diffs.items->runs == 1 && is_random(group, assessment))
        assessment->state = GROUP_UNCHANGED;
    assessment->is_part_of_fix = is_part_of_fix(history, group, assessment);
}
