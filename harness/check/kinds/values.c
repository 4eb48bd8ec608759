// The events have just these values of a field, in this order.
#include "check/context.h"

#include <inttypes.h>

enum {
    LONGEST_LIST = 600
};

struct values {
    const char *field;
    const struct node *list;
    const struct matcher **matchers;
};

static bool parse(const struct loader *loader, const struct node *body,
                  struct expectation *expectation, struct error *error)
{
    struct values *values = expectation->details;
    const struct node *field = node_get(body, "field");
    if (!expectation_parse_selection(loader, body, KEYS("of", SELECTOR_KEYS, "field", "are", "per"),
                                     "of", expectation->selectors, error) ||
        !node_require(body, "field", error) || !node_as_text(field, &values->field, error) ||
        !expectation_require_list(body, "are", error))
        return false;
    values->list = node_get(body, "are");
    values->matchers = arena_allocate(loader->arena, values->list->count, sizeof *values->matchers);
    if (!values->matchers)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < values->list->count; i++) {
        if (!matcher_parse(values->list->items[i], loader->arena, &values->matchers[i], error) ||
            !selector_expect_field(loader, expectation->selectors, field, values->matchers[i],
                                   error))
            return false;
    }
    return true;
}

static void describe_events(const struct expectation *expectation, struct text *expected)
{
    const struct values *values = expectation->details;
    size_t count = values->list->count;
    text_format(expected, " in %zu event%s: ", count, count == 1 ? "" : "s");
    selector_describe(expectation->selectors, expected);
}

static void describe(const struct expectation *expectation, struct text *expected)
{
    const struct values *values = expectation->details;
    text_format(expected, "%s is ", values->field);
    node_append_flow(expected, values->list);
    describe_events(expectation, expected);
}

// The values of the events, for the message.
struct listing {
    struct text text;
    uint64_t count;
};

static void list_value(struct check_context *check, void *state, const struct nettrace_event *event)
{
    const struct values *values = check->expectation->details;
    struct listing *listing = state;
    if (listing->text.length >= LONGEST_LIST)
        return;
    if (listing->count == 0) {
        text_truncate(&check->expected, 0);
        text_format(&check->expected, "%s is ", values->field);
        check_append_matcher(check, event, values->field, values->list, &check->expected);
        describe_events(check->expectation, &check->expected);
    }
    text_append(&listing->text, listing->count++ > 0 ? ", " : "[");
    field_append(&check->fields, event, values->field, &listing->text);
}

// `event` is one that differs, or NULL if they end too soon.
static void reject(struct check_context *check, const struct nettrace_event *event)
{
    const struct values *values = check->expectation->details;
    check_record_value(check, "item", (double)check->event_count + 1);
    if (event)
        check_record_field(check, event, values->field, values->field);
    else
        check_record_problem(check, "too few");
    if (!check_fail(check, event, "%s is ", values->field))
        return;
    struct listing listing = {0};
    uint64_t count = check_replay(check, 0, LONGEST_LIST, list_value, &listing);
    text_append(&listing.text, listing.count < count ? ", ...]" : "]");
    if (count > 1 || !event)
        check_record_text(check, "found", text_string(&listing.text));
    text_format(&check->actual,
                "%s in %" PRIu64 " event%s; the first difference is at event %" PRIu64,
                text_string(&listing.text), count, count == 1 ? "" : "s", check->event_count + 1);
    check_had_memory(check, !listing.text.failed);
    text_free(&listing.text);
    check_record_value(check, "count", (double)count);
}

static void on_event(struct check_context *check, void *unused, const struct nettrace_event *event)
{
    (void)unused;
    const struct values *values = check->expectation->details;
    struct actual_value actual;
    if (check->event_count >= values->list->count ||
        (check_read(check, event, values->field, &actual) &&
         !matcher_matches(values->matchers[check->event_count], &actual)))
        reject(check, event);
}

static void finish(struct check_context *check, void *unused)
{
    (void)unused;
    const struct values *values = check->expectation->details;
    if (check->event_count < values->list->count)
        reject(check, NULL);
}

const struct check_kind values_check = {.syntax = {"values", sizeof(struct values), .parse = parse},
                                        .describe = describe,
                                        .on_event = on_event,
                                        .finish = finish};
