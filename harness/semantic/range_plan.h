// Most expressions only compare an event's own integers with constants. Once the event's type is
// known, such an expression becomes a plan: a few tests of a range, each of which names the next.
#ifndef SEMANTIC_RANGE_PLAN_H
#define SEMANTIC_RANGE_PLAN_H

#include "semantic/evaluate.h"

// A plan is one of these, or PLAN_FIRST_TEST plus the index of its first test.
enum {
    PLAN_NONE, // the whole expression is left to `evaluate`
    PLAN_FALSE,
    PLAN_TRUE,
    PLAN_FIRST_TEST,
};

enum test_input {
    INPUT_INTEGER_FIELD,
    INPUT_TEXT_FIELD, // its length
    INPUT_ITEM,
    INPUT_INDEX,
};

// Whether (input >> shift & mask) - low <= span, with wrapping.
struct range_test {
    uint64_t mask, low, span;
    uint32_t if_inside, if_outside; // plans
    struct field_place place;
    uint8_t input; // of enum test_input
    uint8_t shift;
};

typedef ARRAY_OF(struct range_test) range_tests;

// What a block sees of one event type.
struct plan_scope {
    const struct field_place *places; // by slot
    const struct nettrace_field *payload;
    const struct nettrace_field *item; // NULL unless there is an `each` in the payload
};

// A part of any other form leads to PLAN_NONE, as does a lack of memory. NULL gives PLAN_TRUE.
uint32_t range_plan_make(range_tests *tests, const struct plan_scope *scope,
                         const struct expression *expression);

// Returns PLAN_TRUE, PLAN_FALSE or PLAN_NONE.
static inline uint32_t range_plan_run(const range_tests *tests, uint32_t plan,
                                      const struct evaluation *evaluation)
{
    while (plan >= PLAN_FIRST_TEST) {
        const struct range_test *test = &tests->items[plan - PLAN_FIRST_TEST];
        uint64_t input;
        if (test->input == INPUT_INTEGER_FIELD)
            input = evaluate_field(evaluation, test->place)->number;
        else if (test->input == INPUT_TEXT_FIELD)
            input = evaluate_field(evaluation, test->place)->string.length;
        else
            input = test->input == INPUT_ITEM ? evaluation->item->number : evaluation->index;
        bool is_inside = (input >> test->shift & test->mask) - test->low <= test->span;
        plan = is_inside ? test->if_inside : test->if_outside;
    }
    return plan;
}

#endif
