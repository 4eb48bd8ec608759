// The checks that want a part of the events to be a certain way: `share` and `stack`.
#include "check/judge.h"
#include "check/statistics.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <math.h>

// Fails only if chance cannot explain a share outside the bounds. Returns whether it failed.
static bool judge_share(struct judge *judge, size_t matching, size_t count, double least,
                        double most)
{
    double share = (double)matching / (double)count;
    findings_measure(judge->inquiry->findings, judge->expectation->name, round(share * 1000) / 10,
                     "%");
    if (judge_has_failed(judge) || (share >= least && share <= most))
        return false;
    double chance = share < least ? statistics_binomial_tail(count - matching, count, 1 - least)
                                  : statistics_binomial_tail(matching, count, most);
    char message[200];
    snprintf(message, sizeof message, "%zu of %zu (%.1f%%)", matching, count, share * 100);
    if (chance < STATISTICS_FALSE_ALARM) {
        judge_fail(judge, NULL, "%s", message);
        return true;
    }
    struct error reason;
    error_set(&reason, "%s: %s is out of bounds, but the events are too few to be sure",
              judge->expectation->name, message);
    findings_inconclusive(judge->inquiry->findings, reason.message);
    return false;
}

static void describe_share(struct judge *judge)
{
    const struct share_expectation *share = &judge->expectation->share;
    conditions_describe(&share->having, &judge->expected);
    text_format(&judge->expected, " in %g%% to %g%% of ", share->least * 100, share->most * 100);
    selector_describe(&judge->expectation->selector, &judge->expected);
}

static void decide_share(struct judge *judge, struct group group, void *unused)
{
    (void)unused;
    const struct share_expectation *share = &judge->expectation->share;
    const struct nettrace_event *examples[2] = {NULL, NULL};
    size_t matching = 0;
    for (size_t i = 0; i < group.count; i++) {
        bool matches = judge_matches(judge, &share->having, group.events[i]);
        examples[matches] = group.events[i];
        matching += matches;
    }
    const struct nettrace_event *example =
        examples[(double)matching > share->most * (double)group.count];
    if (judge_share(judge, matching, group.count, share->least, share->most) && example)
        judge_show_event(judge, example);
}

static void describe_stack(struct judge *judge)
{
    const struct stack_expectation *stack = &judge->expectation->stack;
    struct text *expected = &judge->expected;
    text_append(expected, "a stack with");
    if (stack->top)
        text_format(expected, " %s on top,", stack->top);
    for (size_t i = 0; i < stack->has.count; i++)
        text_format(expected, " %s%s", stack->has.items[i],
                    i + 1 < stack->has.count ? " above" : " in it,");
    if (stack->frames) {
        text_append_char(expected, ' ');
        node_append_flow(expected, matcher_node(stack->frames));
        text_append(expected, " frames,");
    }
    text_format(expected, " in %s%g%% of ", stack->share < 1 ? "at least " : "",
                stack->share * 100);
    selector_describe(&judge->expectation->selector, expected);
}

static bool frame_is(const struct judge *judge, uint64_t address, const char *glob)
{
    const char *method = nettrace_methods_find(&judge->evidence->trace->methods, address);
    return method && fnmatch(glob, method, 0) == 0;
}

static bool stack_fits(const struct judge *judge, const struct nettrace_event *event)
{
    const struct stack_expectation *stack = &judge->expectation->stack;
    size_t found = 0;
    for (size_t i = 0; i < event->stack_depth && found < stack->has.count; i++)
        found += frame_is(judge, event->stack[i], stack->has.items[found]);
    return found == stack->has.count &&
           (!stack->top ||
            (event->stack_depth > 0 && frame_is(judge, event->stack[0], stack->top))) &&
           (!stack->frames || matcher_matches_count(stack->frames, event->stack_depth));
}

static void show_stack(struct judge *judge, const struct nettrace_event *event)
{
    enum {
        FRAMES_SHOWN = 10
    };
    const struct nettrace_methods *methods = &judge->evidence->trace->methods;
    judge_show_event(judge, event);
    text_format(&judge->detail, "has %" PRIu32 " frames%s\n", event->stack_depth,
                methods->ranges.count == 0 ? ", and the trace names no methods" : "");
    for (size_t i = 0; i < event->stack_depth && i < FRAMES_SHOWN; i++) {
        const char *method = nettrace_methods_find(methods, event->stack[i]);
        if (method)
            text_format(&judge->detail, "  %s\n", method);
        else
            text_format(&judge->detail, "  0x%" PRIx64 "\n", event->stack[i]);
    }
}

static void decide_stack(struct judge *judge, struct group group, void *unused)
{
    (void)unused;
    const struct nettrace_event *example = NULL;
    size_t matching = 0;
    for (size_t i = 0; i < group.count; i++) {
        if (stack_fits(judge, group.events[i]))
            matching++;
        else if (!example || i <= group.count / 2)
            example = group.events[i];
    }
    if (judge_share(judge, matching, group.count, judge->expectation->stack.share, 1) && example)
        show_stack(judge, example);
}

const struct check_kind share_check = {describe_share, decide_share, false};
const struct check_kind stack_check = {describe_stack, decide_stack, false};
