// One item of a scenario's `expect`, as a typed struct. harness/check judges it.
#ifndef SCENARIO_EXPECTATION_H
#define SCENARIO_EXPECTATION_H

#include "base/record.h"
#include "scenario/selector.h"

enum expectation_kind {
    EXPECT_COUNT,
    EXPECT_ABSENT,
    EXPECT_FIELDS,
    EXPECT_VALUES,
    EXPECT_ORDER,
    EXPECT_INCREASING,
    EXPECT_PAIRS,
    EXPECT_SHARE,
    EXPECT_STACK,
    EXPECT_INTERVAL,
    EXPECT_GOLDEN,
    EXPECT_TRACE,
    EXPECT_KIND_COUNT,
};

enum grouping {
    PER_TRACE,
    PER_THREAD,
    PER_ACTIVITY
};

enum order_mode {
    ORDER_EXACT,
    ORDER_CYCLE,
    ORDER_PHASES
};

struct count_expectation {
    uint64_t least, most;
    struct selector same_as;
    const char *distinct, *sum;
    bool plus_lost;
};

struct values_expectation {
    const char *field;
    const struct node *list;
    const struct matcher **matchers;
};

struct order_expectation {
    struct selector *events;
    size_t count;
    enum order_mode mode;
};

struct increasing_expectation {
    const char *field;
    uint64_t step; // 0 for any
    const struct matcher *first;
};

// The expectation's own selector is the start.
struct pairs_expectation {
    struct selector stop, inner;
    const char *by, *label;
    struct names same;
    bool nested;
    const struct matcher *count, *depth;
};

struct share_expectation {
    struct conditions having;
    double least, most;
};

struct stack_expectation {
    const char *top;
    struct names has;
    const struct matcher *frames;
    double share;
};

struct interval_expectation {
    double ms;
    bool is_lower_bound;
    bool checks_header;
};

struct golden_expectation {
    const char *name;
    struct names ignore, symbols;
};

struct expectation {
    enum expectation_kind kind;
    const char *name;          // NULL until the scenario gives it the default
    const struct node *place;  // the kind's key
    const struct node *source; // the whole item, before a run's variables are put in
    struct gate gate;
    struct selector selector;
    enum grouping per;
    union {
        struct count_expectation count;
        struct conditions fields; // also of `trace`
        struct values_expectation values;
        struct order_expectation order;
        struct increasing_expectation increasing;
        struct pairs_expectation pairs;
        struct share_expectation share;
        struct stack_expectation stack;
        struct interval_expectation interval;
        struct golden_expectation golden;
    };
};

bool expectation_parse(const struct loader *loader, const struct node *item,
                       struct expectation *expectation, struct error *error);
// Parses a planned expectation again, with the variables of a run.
bool expectation_bind(const struct loader *loader, const struct expectation *planned,
                      const struct record *variables, struct expectation *bound,
                      struct error *error);

#endif
