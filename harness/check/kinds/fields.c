// Every event's fields match.
#include "check/context.h"

#include <inttypes.h>

static bool parse(const struct loader *loader, const struct node *body,
                  struct expectation *expectation, struct error *error)
{
    expectation->is_universal = true;
    return expectation_parse_selection(loader, body, KEYS("of", SELECTOR_KEYS, "are"), "of",
                                       expectation->selectors, error) &&
           expectation_parse_conditions(loader, expectation, body, "are", &expectation->claims,
                                        error);
}

static void describe(const struct expectation *expectation, struct text *expected)
{
    conditions_describe(&expectation->claims, expected);
    text_append(expected, " in every ");
    selector_describe(expectation->selectors, expected);
}

static void take(struct check_context *check, void *unused, const struct nettrace_event *event)
{
    (void)unused;
    const struct conditions *conditions = &check->expectation->claims;
    for (size_t i = 0; i < conditions->count; i++) {
        uint64_t earlier = check->mismatches.count;
        bool matches = check_matches(check, &(struct conditions){&conditions->items[i], 1}, event);
        // A missing field has been counted already.
        if (matches || check->mismatches.count > earlier)
            continue;
        if (check_fail_field(check, event, conditions->items[i].key->text, " in event %" PRIu64,
                             check->taken + 1))
            text_format(&check->actual, " of %" PRIu64, check_group_size(check));
    }
}

const struct check_kind fields_check = {
    .syntax = {"fields", .parse = parse}, .describe = describe, .take = take};
