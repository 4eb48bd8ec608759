#include "explore/actions.h"

#include <string.h>

// Sessions and plain events are in every scenario. Each other kind is in one of three, so that the
// few that meet in a scenario come often enough to act on one another.
static const unsigned model_weights[ACTION_WORKLOAD] = {
    [ACTION_START] = 8,    [ACTION_STOP] = 4,      [ACTION_EMIT] = 6,    [ACTION_ABANDON] = 2,
    [ACTION_STALL] = 2,    [ACTION_CALLBACKS] = 5, [ACTION_WRITERS] = 1, [ACTION_FLOOD] = 1,
    [ACTION_ACTIVITY] = 5, [ACTION_SAMPLE] = 1,    [ACTION_LOAD] = 5,    [ACTION_COMMAND] = 4,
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

void actions_generate(struct actions *actions, const struct explore_data *data, uint64_t seed,
                      uint64_t index)
{
    uint64_t state = next(&seed) ^ next(&index) * 3;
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
    for (uint64_t left = 3 + next(&state) % 12; left > 0; left--) {
        uint64_t remaining = next(&state) % total;
        size_t kind = 0;
        while (remaining >= weights[kind])
            remaining -= weights[kind++];
        add(actions, kind, &state);
    }
    add(actions, ACTION_END, &state);
}

void actions_remove(struct actions *actions, size_t first, size_t count)
{
    actions->count -= count;
    memmove(&actions->items[first], &actions->items[first + count],
            (actions->count - first) * sizeof *actions->items);
}
