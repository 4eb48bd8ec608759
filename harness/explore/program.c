#include "explore/program.h"

#include <stdbool.h>
#include <string.h>

// Sessions and plain events are in every program. Each other kind is in one of three, so that the
// few that meet in a program come often enough to act on one another.
static const struct {
    unsigned weight;
    bool is_always_in;
} kinds[MOVE_KINDS] = {
    [MOVE_START] = {8, true},        [MOVE_STOP] = {4, true},     [MOVE_EMIT] = {6, true},
    [MOVE_ABANDON] = {2, false},     [MOVE_STALL] = {2, false},   [MOVE_CALLBACKS] = {5, false},
    [MOVE_WRITERS] = {1, false},     [MOVE_FLOOD] = {1, false},   [MOVE_PAYLOAD] = {8, false},
    [MOVE_ACTIVITY] = {5, false},    [MOVE_COLLECT] = {4, false}, [MOVE_WORKLOAD] = {9, false},
    [MOVE_SAMPLE] = {1, false},      [MOVE_LOAD] = {5, false},    [MOVE_COMMAND] = {6, false},
    [MOVE_BAD_COMMAND] = {6, false},
};

// SplitMix64: the C library's generators differ between systems.
static uint64_t next(uint64_t *state)
{
    uint64_t value = *state += 0x9E3779B97F4A7C15;
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EB;
    return value ^ (value >> 31);
}

static void add(struct program *program, enum move_kind kind, uint64_t *state)
{
    struct move *move = &program->moves[program->count++];
    move->kind = kind;
    for (size_t i = 0; i < MOVE_CHOICES; i++)
        move->choices[i] = (uint8_t)next(state);
}

void program_generate(struct program *program, uint64_t seed, uint64_t index)
{
    uint64_t state = next(&seed) ^ next(&index) * 3;
    unsigned weights[MOVE_KINDS];
    unsigned total = 0;
    for (size_t kind = 0; kind < MOVE_KINDS; kind++) {
        bool is_in = next(&state) % 3 == 0 || kinds[kind].is_always_in;
        weights[kind] = is_in ? kinds[kind].weight : 0;
        total += weights[kind];
    }
    program->count = 0;
    add(program, MOVE_LAUNCH, &state);
    for (uint64_t left = 3 + next(&state) % 12; left > 0; left--) {
        uint64_t ticket = next(&state) % total;
        enum move_kind kind = 0;
        while (ticket >= weights[kind])
            ticket -= weights[kind++];
        add(program, kind, &state);
    }
    add(program, MOVE_END, &state);
}

void program_remove(struct program *program, size_t first, size_t count)
{
    program->count -= count;
    memmove(&program->moves[first], &program->moves[first + count],
            (program->count - first) * sizeof *program->moves);
}
