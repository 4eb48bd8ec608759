// What a scenario is generated from: a list of actions, each a kind and a row of random choices.
//
// Every list is valid, because the model skips an action that its state does not allow, and a lower
// choice is always a simpler one. So a scenario shrinks by removing actions and lowering choices.
#ifndef EXPLORE_ACTIONS_H
#define EXPLORE_ACTIONS_H

#include "explore/data.h"

enum {
    MOST_ACTIONS = 20,
    ACTION_CHOICES = 32,
};

enum action_kind {
    ACTION_LAUNCH, // only as the first
    ACTION_END,    // only as the last
    ACTION_START,
    ACTION_STOP,
    ACTION_ABANDON,
    ACTION_STALL,
    ACTION_CALLBACKS,
    ACTION_EMIT,
    ACTION_WRITERS,
    ACTION_FLOOD,
    ACTION_ACTIVITY,
    ACTION_COMMAND,
    ACTION_WORKLOAD, // of the first group; the further groups follow it
};

struct action {
    size_t kind;
    uint8_t choices[ACTION_CHOICES];
};

struct actions {
    struct action items[MOST_ACTIONS];
    size_t count;
};

// The position in a seed's sequence of scenarios. It starts zeroed, except for the seed.
struct scenario_sequence {
    uint64_t seed, count;
    uint64_t turns[MOST_MATRICES + 1]; // of each matrix, and last of the model
};

// Gives either a cell or actions. The same numbers and data give the same on every machine.
void sequence_next(struct scenario_sequence *sequence, const struct explore_data *data,
                   const struct features *allowed, struct matrix_cell *cell,
                   struct actions *actions);
// The condition for what was just drawn, or 0. Takes what it does not allow out of `allowed`.
size_t sequence_condition(const struct scenario_sequence *sequence, const struct explore_data *data,
                          const struct matrix *matrix, struct features *allowed);

#endif
