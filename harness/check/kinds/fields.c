// The `fields` check: every selected event has the given field values.
#include "check/context.h"

#include <inttypes.h>

static bool parse(const struct loader *loader, const struct node *body,
                  struct expectation *expectation, struct error *error)
{
    expectation->applies_to_every_trace = true;
    return expectation_parse_selection(loader, body, KEYS("of", SELECTOR_KEYS, "are"), "of",
                                       expectation->selectors, error) &&
           expectation_parse_field_matchers(loader, expectation, body, "are",
                                            &expectation->assertions, error);
}

static void describe_events(const struct expectation *expectation, struct text *expected)
{
    text_append(expected, " in every ");
    selector_describe(expectation->selectors, expected);
}

static void describe(const struct expectation *expectation, struct text *expected)
{
    field_matchers_describe(&expectation->assertions, expected);
    describe_events(expectation, expected);
}

static void on_event(struct check_context *check, void *unused, const struct nettrace_event *event)
{
    (void)unused;
    const struct field_matchers *field_matchers = &check->expectation->assertions;
    for (size_t i = 0; i < field_matchers->count; i++) {
        uint64_t earlier = check->mismatches.count;
        bool matches =
            check_matches(check, &(struct field_matchers){&field_matchers->items[i], 1}, event);
        // A missing field has been counted already.
        if (matches || check->mismatches.count > earlier)
            continue;
        const char *field = field_matchers->items[i].key->text;
        if (!check_fail_field(check, event, field, " in event %" PRIu64, check->event_count + 1))
            continue;
        text_format(&check->actual, " of %" PRIu64, check_group_size(check));
        text_truncate(&check->expected, 0);
        const struct node *matcher = matcher_node(field_matchers->items[i].matcher);
        text_format(&check->expected, "%s is %s", field,
                    matcher->kind == NODE_LIST ? "one of " : "");
        check_append_matcher(check, event, field, matcher, &check->expected);
        describe_events(check->expectation, &check->expected);
    }
}

const struct check_kind fields_check = {
    .syntax = {"fields", .parse = parse}, .describe = describe, .on_event = on_event};
