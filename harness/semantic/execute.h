// Runs programs on a machine's event. What most events need is inline.
#ifndef SEMANTIC_EXECUTE_H
#define SEMANTIC_EXECUTE_H

#include "semantic/checker.h"

void machine_run_stack(struct machine *machine, const struct instruction *program);
void machine_run_rest(struct machine *machine, struct instruction *step);

static inline struct instruction *run_range_tests(struct instruction *step)
{
    while (step->opcode == DO_TEST_RANGE) {
        uint64_t term = (uint64_t)step->left->integer >> step->shift & step->mask;
        if (__builtin_expect(step->left->kind != SCALAR_INTEGER, false))
            step = step->if_unknown;
        else if (__builtin_expect_with_probability(term - step->low <= step->span, true, 0.99))
            step = step->next;
        else
            step = step->otherwise;
    }
    return step;
}

static inline void machine_run(struct machine *machine, struct instruction *program)
{
    struct instruction *step = run_range_tests(program);
    if (step->opcode == DO_END)
        step->count++;
    else
        machine_run_rest(machine, step);
}

#endif
