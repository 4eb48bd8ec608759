// Chooses a seed's scenarios at random: the actions of each, or a cell of a matrix.
#include "explore/actions.h"

#include <assert.h>

// Every scenario may have sessions and plain events. Each other kind of action is enabled in one
// scenario of three, so that a scenario has few kinds, and those come often enough to interact.
static const unsigned model_weights[ACTION_WORKLOAD] = {
    [ACTION_START] = 8,    [ACTION_STOP] = 4,      [ACTION_EMIT] = 6,    [ACTION_ABANDON] = 2,
    [ACTION_STALL] = 2,    [ACTION_CALLBACKS] = 5, [ACTION_WRITERS] = 1, [ACTION_FLOOD] = 1,
    [ACTION_ACTIVITY] = 5, [ACTION_COMMAND] = 3,
};

// SplitMix64: the C library's generators differ between systems.
static uint64_t next(uint64_t *state)
{
    uint64_t value = *state += 0x9E3779B97F4A7C15;
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EB;
    return value ^ (value >> 31);
}

static void add(struct actions *actions, size_t kind, uint64_t *state)
{
    struct action *action = &actions->items[actions->count++];
    action->kind = kind;
    for (size_t i = 0; i < ACTION_CHOICES; i++)
        action->choices[i] = (uint8_t)next(state);
}

// An index below the number of weights, each as likely as its weight.
static size_t pick_weighted(const unsigned *weights, unsigned total, uint64_t *state)
{
    assert(total > 0);
    size_t index = 0;
    for (uint64_t remaining = next(state) % total; remaining >= weights[index]; index++)
        remaining -= weights[index];
    return index;
}

// Each scenario also gets the next workload in turn, so that none is left to chance. The stride is
// a prime above their number, which mixes the groups and still reaches every one.
static void add_workload_in_turn(struct actions *actions, const struct explore_data *data,
                                 uint64_t turn, uint64_t *state)
{
    size_t count = 0, group = 0;
    for (size_t i = 0; i < data->group_count; i++)
        count += data->groups[i].workloads.count;
    if (count == 0)
        return;
    uint64_t index = turn % count * 10007 % count;
    while (index >= data->groups[group].workloads.count)
        index -= data->groups[group++].workloads.count;
    add(actions, ACTION_WORKLOAD + group, state);
    actions->items[actions->count - 1].choices[0] = (uint8_t)index;
}

static void actions_generate(struct actions *actions, const struct explore_data *data,
                             uint64_t seed, uint64_t index)
{
    uint64_t turn = seed + index, state = next(&seed) ^ next(&index) * 3;
    unsigned weights[ACTION_WORKLOAD + MOST_GROUPS] = {0};
    unsigned total = 0;
    for (size_t kind = 0; kind < ACTION_WORKLOAD + data->group_count; kind++) {
        const struct workload_group *group =
            kind < ACTION_WORKLOAD ? NULL : &data->groups[kind - ACTION_WORKLOAD];
        bool is_basic = kind == ACTION_START || kind == ACTION_STOP || kind == ACTION_EMIT;
        if (next(&state) % 3 == 0 || (group ? group->is_always_used : is_basic))
            weights[kind] = group ? group->weight : model_weights[kind];
        total += weights[kind];
    }
    actions->count = 0;
    add(actions, ACTION_LAUNCH, &state);
    uint64_t count = 3 + next(&state) % 12, workload_at = next(&state) % count;
    for (uint64_t i = 0; i < count; i++) {
        if (i == workload_at)
            add_workload_in_turn(actions, data, turn, &state);
        add(actions, pick_weighted(weights, total, &state), &state);
    }
    add(actions, ACTION_END, &state);
}

// The pairs of the first two axes come in a shuffled order, and none again until all have come.
static void draw_cell(struct matrix_cell *cell, uint64_t seed, uint64_t turn)
{
    const struct matrix *matrix = cell->matrix;
    uint16_t pairs[MOST_VALUES * MOST_VALUES] = {0};
    size_t count = matrix_pair_count(matrix), width = matrix->axes[1].values->count;
    uint64_t round = turn / count, state = next(&seed) ^ next(&round) * 3;
    for (size_t i = 0; i < count; i++) {
        size_t other = next(&state) % (i + 1);
        pairs[i] = pairs[other];
        pairs[other] = (uint16_t)i;
    }
    cell->values[0] = (uint8_t)(pairs[turn % count] / width);
    cell->values[1] = (uint8_t)(pairs[turn % count] % width);
    state ^= next(&turn);
    for (size_t i = 2; i < matrix->axis_count; i++)
        cell->values[i] =
            (uint8_t)pick_weighted(matrix->axes[i].weights, matrix->axes[i].total_weight, &state);
}

void sequence_next(struct scenario_sequence *sequence, const struct explore_data *data,
                   const struct features *allowed, struct matrix_cell *cell,
                   struct actions *actions)
{
    // It is the turn of the one that is furthest behind its share.
    size_t chosen = MOST_MATRICES;
    uint64_t weight = data->model_weight;
    for (size_t i = 0; i < data->matrix_count; i++) {
        const struct matrix *matrix = &data->matrices[i];
        bool is_behind = (2 * sequence->turns[i] + 1) * weight <
                         (2 * sequence->turns[chosen] + 1) * matrix->weight;
        if (allowed->has[matrix->feature] && is_behind) {
            chosen = i;
            weight = matrix->weight;
        }
    }
    *cell = (struct matrix_cell){.matrix = chosen < MOST_MATRICES ? &data->matrices[chosen] : NULL};
    actions->count = 0;
    sequence->count++;
    if (cell->matrix)
        draw_cell(cell, sequence->seed, sequence->turns[chosen]++);
    else
        actions_generate(actions, data, sequence->seed, sequence->turns[chosen]++);
}

size_t sequence_condition(const struct scenario_sequence *sequence, const struct explore_data *data,
                          const struct matrix *matrix, struct features *allowed)
{
    uint64_t seed = sequence->seed, count = sequence->count;
    uint64_t state = next(&seed) ^ next(&count) * 5;
    if (data->condition_count < 2 || (!data->prefers_conditions && next(&state) % 4 > 0))
        return 0;
    size_t chosen = 1 + next(&state) % (data->condition_count - 1);
    const struct search_condition *condition = &data->conditions[chosen];
    if (matrix ? !condition->allowed.has[matrix->feature] : !condition->suits_model)
        return 0;
    for (size_t i = 0; i < MOST_FEATURES; i++)
        allowed->has[i] &= condition->allowed.has[i];
    return chosen;
}
