// A share of the events matches.
#include "check/context.h"

struct share {
    struct field_matchers having;
    double least, most;
};

struct counts {
    uint64_t matching;
    uint64_t last[2]; // of those that do not match and those that do, counted from 1
};

static bool parse(const struct loader *loader, const struct node *body,
                  struct expectation *expectation, struct error *error)
{
    struct share *share = expectation->details;
    bool has_literal_bounds = expectation_has_literal_bounds(body);
    share->most = 1;
    if (!expectation_parse_selection(loader, body,
                                     KEYS("of", SELECTOR_KEYS, "having", "min", "max"), "of",
                                     expectation->selectors, error) ||
        !expectation_parse_field_matchers(loader, expectation, body, "having", &share->having,
                                          error))
        return false;
    if (!node_as_real(node_get(body, "min"), 0, 1, &share->least, error) ||
        !node_as_real(node_get(body, "max"), has_literal_bounds ? share->least : 0, 1, &share->most,
                      error))
        return false;
    if (has_literal_bounds && share->least == 0 && share->most == 1)
        return NODE_FAIL(body, error, "this share can never fail; give `min` or `max`");
    return true;
}

static void describe(const struct expectation *expectation, struct text *expected)
{
    const struct share *share = expectation->details;
    field_matchers_describe(&share->having, expected);
    text_format(expected, " in %g%% to %g%% of ", share->least * 100, share->most * 100);
    selector_describe(expectation->selectors, expected);
}

static void on_event(struct check_context *check, void *state, const struct nettrace_event *event)
{
    const struct share *share = check->expectation->details;
    struct counts *counts = state;
    bool matches = check_matches(check, &share->having, event);
    counts->last[matches] = check->event_count + 1;
    counts->matching += matches;
}

static void finish(struct check_context *check, void *state)
{
    const struct share *share = check->expectation->details;
    const struct counts *counts = state;
    uint64_t example =
        counts->last[(double)counts->matching > share->most * (double)check->event_count];
    if (check_judge_share(check, counts->matching, share->least, share->most) && example > 0)
        check_show_events(check, example - 1, example);
}

const struct check_kind share_check = {.syntax = {"share", sizeof(struct share), .parse = parse},
                                       .state_size = sizeof(struct counts),
                                       .describe = describe,
                                       .on_event = on_event,
                                       .finish = finish,
                                       .takes_any_order = true};
