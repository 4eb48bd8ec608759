// What a generated scenario is made from: a list of moves, each a kind and a row of choices.
//
// Every list is valid, because the model skips a move that its state does not allow, and a lower
// choice is always a simpler one. So a program shrinks by losing moves and lowering choices.
#ifndef EXPLORE_PROGRAM_H
#define EXPLORE_PROGRAM_H

#include <stddef.h>
#include <stdint.h>

enum {
    PROGRAM_MOST_MOVES = 20,
    MOVE_CHOICES = 32,
};

enum move_kind {
    MOVE_LAUNCH, // only as the first
    MOVE_START,
    MOVE_STOP,
    MOVE_ABANDON,
    MOVE_STALL,
    MOVE_CALLBACKS,
    MOVE_EMIT,
    MOVE_WRITERS,
    MOVE_FLOOD,
    MOVE_PAYLOAD,
    MOVE_ACTIVITY,
    MOVE_COLLECT,
    MOVE_WORKLOAD,
    MOVE_SAMPLE,
    MOVE_LOAD,
    MOVE_COMMAND,
    MOVE_BAD_COMMAND,
    MOVE_END, // only as the last
    MOVE_KINDS
};

struct move {
    enum move_kind kind;
    uint8_t choices[MOVE_CHOICES];
};

struct program {
    struct move moves[PROGRAM_MOST_MOVES];
    size_t count;
};

// The same numbers give the same program on every machine.
void program_generate(struct program *program, uint64_t seed, uint64_t index);
void program_remove(struct program *program, size_t first, size_t count);

#endif
