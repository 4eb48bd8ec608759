// The events come in the order of the selectors.
#include "check/context.h"

#include <inttypes.h>

enum {
    EVENTS_BEFORE = 4
};

enum mode {
    EXACT,
    CYCLE,
    PHASES
};

static bool parse(const struct loader *loader, const struct node *body,
                  struct expectation *expectation, struct error *error)
{
    const struct node *events = node_get(body, "events");
    if (!node_expect_keys(body, KEYS("events", SELECTOR_KEYS, "mode", "per"), error) ||
        !expectation_require_list(body, "events", error))
        return false;
    if (!node_as_choice(node_get(body, "mode"), KEYS("exact", "cycle", "phases"),
                        expectation->details, error) ||
        !expectation_make_selectors(loader, expectation, events->count, error))
        return false;
    for (size_t i = 0; i < events->count; i++) {
        if (!selector_parse(loader, events->items[i], body, &expectation->selectors[i], error))
            return false;
    }
    return true;
}

static void describe(const struct expectation *expectation, struct text *expected)
{
    static const char *const prefixes[] = {
        [EXACT] = "exactly ", [CYCLE] = "complete cycles of ", [PHASES] = "one or more each of "};
    const unsigned *mode = expectation->details;
    text_append(expected, prefixes[*mode]);
    for (size_t i = 0; i < expectation->selector_count; i++) {
        text_append(expected, i > 0 ? ", then " : "");
        selector_describe(&expectation->selectors[i], expected);
    }
}

// `event` is NULL at the end of the events.
static void reject(struct check_context *check, const struct nettrace_event *event, size_t next)
{
    const struct expectation *expectation = check->expectation;
    uint64_t at = check->event_count;
    check_record_problem(check, event ? event->type->name : "too few");
    check_record_value(check, "item", (double)at + 1);
    if (check_has_failed(check)) {
        check->mismatches.count++;
        return;
    }
    uint64_t count = check_show_events(check, at > EVENTS_BEFORE ? at - EVENTS_BEFORE : 0, at);
    check_record_value(check, "count", (double)count);
    if (event)
        check_fail(check, event, "event %" PRIu64 " of %" PRIu64 " is %s", at + 1, count,
                   event->type->name);
    else
        check_fail(check, NULL, "no more events after event %" PRIu64, count);
    bool expects_more = next < expectation->selector_count;
    text_append(&check->actual, expects_more ? ", instead of " : ", after the last expected event");
    if (expects_more)
        selector_describe(&expectation->selectors[next], &check->actual);
}

static void on_event(struct check_context *check, void *state, const struct nettrace_event *event)
{
    const struct expectation *expectation = check->expectation;
    const unsigned *mode = expectation->details;
    size_t *next = state;
    if (*next == expectation->selector_count && *mode == CYCLE)
        *next = 0;
    if (*next < expectation->selector_count &&
        check_selects(check, &expectation->selectors[*next], event)) {
        ++*next;
        return;
    }
    if (*mode == PHASES && *next > 0 &&
        check_selects(check, &expectation->selectors[*next - 1], event))
        return;
    reject(check, event, *next);
    // Going on from this event's place makes one missing event one mismatch.
    for (size_t i = *next + 1; i < expectation->selector_count; i++) {
        if (check_selects(check, &expectation->selectors[i], event)) {
            *next = i + 1;
            break;
        }
    }
}

static void finish(struct check_context *check, void *state)
{
    const size_t *next = state;
    if (*next < check->expectation->selector_count)
        reject(check, NULL, *next);
}

const struct check_kind order_check = {.syntax = {"order", sizeof(unsigned), .parse = parse},
                                       .state_size = sizeof(size_t),
                                       .describe = describe,
                                       .on_event = on_event,
                                       .finish = finish};
