// The check `order`.
#include "check/judge.h"

static void describe_order(struct judge *judge)
{
    static const char *const manners[] = {[ORDER_EXACT] = "exactly ",
                                          [ORDER_CYCLE] = "whole rounds of ",
                                          [ORDER_PHASES] = "one or more each of "};
    const struct order_expectation *order = &judge->expectation->order;
    text_append(&judge->expected, manners[order->mode]);
    for (size_t i = 0; i < order->count; i++) {
        text_append(&judge->expected, i > 0 ? ", then " : "");
        selector_describe(&order->events[i], &judge->expected);
    }
}

// `at` may be the end of the group, and `due` NULL if nothing more should have come.
static void reject(struct judge *judge, struct group group, size_t at, const struct selector *due)
{
    enum {
        EVENTS_BEFORE = 4
    };
    if (judge_has_failed(judge))
        return;
    for (size_t i = at > EVENTS_BEFORE ? at - EVENTS_BEFORE : 0; i < at; i++)
        judge_show_event(judge, group.events[i]);
    if (at < group.count)
        judge_fail(judge, group.events[at], "event %zu of %zu is %s", at + 1, group.count,
                   group.events[at]->type->name);
    else
        judge_fail(judge, NULL, "the events end after %zu", group.count);
    text_append(&judge->actual,
                due ? ", when the next should be " : ", when there should be no more");
    if (due)
        selector_describe(due, &judge->actual);
}

static void decide_order(struct judge *judge, struct group group, void *unused)
{
    (void)unused;
    const struct order_expectation *order = &judge->expectation->order;
    size_t next = 0;
    for (size_t i = 0; i < group.count; i++) {
        if (next == order->count && order->mode == ORDER_CYCLE)
            next = 0;
        if (next < order->count && judge_picks(judge, &order->events[next], group.events[i])) {
            next++;
        } else if (order->mode != ORDER_PHASES || next == 0 ||
                   !judge_picks(judge, &order->events[next - 1], group.events[i])) {
            reject(judge, group, i, next < order->count ? &order->events[next] : NULL);
            return;
        }
    }
    if (next < order->count)
        reject(judge, group, group.count, &order->events[next]);
}

const struct check_kind order_check = {describe_order, decide_order, false};
