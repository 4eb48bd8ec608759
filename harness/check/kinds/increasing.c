// Each value of a field is above the last.
#include "check/context.h"

#include <inttypes.h>

struct increasing {
    const char *field;
    uint64_t step; // 0 for any
    const struct matcher *first;
};

static bool parse(const struct loader *loader, const struct node *body,
                  struct expectation *expectation, struct error *error)
{
    struct increasing *increasing = expectation->details;
    expectation->applies_to_every_trace = !node_get(body, "from");
    if (!expectation_parse_selection(loader, body,
                                     KEYS("of", SELECTOR_KEYS, "field", "by", "from", "per"), "of",
                                     expectation->selectors, error))
        return false;
    if (!node_require(body, "field", error) ||
        !expectation_parse_field(loader, expectation, node_get(body, "field"), &increasing->field,
                                 error))
        return false;
    return node_as_number(node_get(body, "by"), 1, UINT64_MAX, &increasing->step, error) &&
           matcher_parse(node_get(body, "from"), loader->arena, &increasing->first, error);
}

static void describe(const struct expectation *expectation, struct text *expected)
{
    const struct increasing *increasing = expectation->details;
    text_format(expected, "%s increases", increasing->field);
    if (increasing->step > 0)
        text_format(expected, " by %" PRIu64, increasing->step);
    if (increasing->first) {
        text_append(expected, " from ");
        node_append_flow(expected, matcher_node(increasing->first));
    }
    text_append(expected, " in ");
    selector_describe(expectation->selectors, expected);
}

static void on_event(struct check_context *check, void *state, const struct nettrace_event *event)
{
    const struct increasing *increasing = check->expectation->details;
    long double *last = state;
    struct actual_value actual;
    if (!check_read(check, event, increasing->field, &actual))
        return;
    bool rises = increasing->step > 0 ? actual.number == *last + (long double)increasing->step
                                      : actual.number > *last;
    if (!actual.is_number)
        check_fail_field(check, event, increasing->field, ", which is not a number");
    else if (check->event_count == 0 && increasing->first &&
             !matcher_matches(increasing->first, &actual))
        check_fail_field(check, event, increasing->field, " in the first event");
    else if (check->event_count > 0 && !rises &&
             check_fail_field(check, event, increasing->field, " after %.20Lg", *last))
        text_format(&check->actual, ", in event %" PRIu64 " of %" PRIu64, check->event_count + 1,
                    check_group_size(check));
    *last = actual.number;
}

const struct check_kind increasing_check = {
    .syntax = {"increasing", sizeof(struct increasing), .parse = parse},
    .state_size = sizeof(long double),
    .describe = describe,
    .on_event = on_event};
