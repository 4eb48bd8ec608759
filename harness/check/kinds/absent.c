// No event is selected.
#include "check/context.h"

#include <inttypes.h>

static bool parse(const struct loader *loader, const struct node *body,
                  struct expectation *expectation, struct error *error)
{
    expectation->allows_none = expectation->forbids = expectation->applies_to_every_trace = true;
    if (body->kind != NODE_MAPPING)
        return selector_parse(loader, body, NULL, expectation->selectors, error);
    return expectation_parse_selection(loader, body, KEYS("of", SELECTOR_KEYS), "of",
                                       expectation->selectors, error);
}

static void describe(const struct expectation *expectation, struct text *expected)
{
    text_append(expected, "0 events: ");
    selector_describe(expectation->selectors, expected);
}

static void finish(struct check_context *check, void *unused)
{
    (void)unused;
    if (check->event_count == 0)
        return;
    check_record_value(check, "count", (double)check->event_count);
    check_fail(check, NULL, "%" PRIu64 " event%s", check->event_count,
               check->event_count == 1 ? "" : "s");
    check_show_first_events(check);
}

const struct check_kind absent_check = {.syntax = {"absent", 0, .parse = parse},
                                        .describe = describe,
                                        .finish = finish,
                                        .allows_no_events = true,
                                        .takes_any_order = true};
