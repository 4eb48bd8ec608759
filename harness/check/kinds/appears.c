// The value that each event has in a field is one that another event has too.
#include "check/context.h"

#include <stdlib.h>
#include <string.h>

struct appears {
    struct names fields, other_fields;
    bool earlier;
};

struct search {
    bool can_compare;
    struct map indexes;             // of the other events' values
    ARRAY_OF(uint64_t) first_times; // by index
};

static bool are_same_fields(const struct names *left, const struct names *right)
{
    bool are_same = left->count == right->count;
    for (size_t i = 0; are_same && i < left->count; i++)
        are_same = strcmp(left->items[i], right->items[i]) == 0;
    return are_same;
}

static bool parse(const struct loader *loader, const struct node *body,
                  struct expectation *expectation, struct error *error)
{
    struct appears *appears = expectation->details;
    const struct node *field = node_get(body, "field");
    const struct node *other = node_get(body, "in");
    const struct node *other_field = node_get(other, "field");
    if (!expectation_parse_selection(loader, body,
                                     KEYS("of", SELECTOR_KEYS, "field", "in", "earlier"), "of",
                                     expectation->selectors, error))
        return false;
    if (!node_require(body, "field", error) || !node_require(body, "in", error) ||
        !check_parse_fields(loader, expectation->selectors, field, &appears->fields, error))
        return false;
    if (!expectation_parse_other(loader, other, KEYS("of", SELECTOR_KEYS, "field"), expectation,
                                 error) ||
        !check_parse_fields(loader, &expectation->other, other_field ? other_field : field,
                            &appears->other_fields, error))
        return false;
    if (appears->fields.count != appears->other_fields.count)
        return NODE_FAIL(other, error, "the two lists of fields must be equally long");
    if (are_same_fields(&appears->fields, &appears->other_fields) && !node_had_variable(body) &&
        selector_equals(expectation->selectors, &expectation->other))
        return NODE_FAIL(other, error, "this compares the events with themselves");
    return node_as_flag(node_get(body, "earlier"), &appears->earlier, error);
}

static void describe_fields(const struct names *fields, struct text *text)
{
    for (size_t i = 0; i < fields->count; i++)
        text_format(text, "%s%s", i > 0 ? " and " : "the ", fields->items[i]);
}

static void describe(const struct expectation *expectation, struct text *expected)
{
    const struct appears *appears = expectation->details;
    describe_fields(&appears->fields, expected);
    text_append(expected, " of each ");
    selector_describe(expectation->selectors, expected);
    text_append(expected, " equals ");
    describe_fields(&appears->other_fields, expected);
    text_append(expected, appears->earlier ? " of an earlier " : " of some ");
    selector_describe(&expectation->other, expected);
}

// Leaves the values of the fields in the check's `key`.
static bool read_key(struct check_context *check, const struct names *fields,
                     const struct nettrace_event *event)
{
    text_truncate(&check->key, 0);
    for (size_t i = 0; i < fields->count; i++) {
        if (!check_read_key(check, event, fields->items[i], &check->scratch))
            return false;
        text_append_bytes(&check->key, check->scratch.bytes, check->scratch.length);
    }
    return check_had_memory(check, !check->key.failed);
}

static void note_other(struct check_context *check, void *state, const struct nettrace_event *event)
{
    const struct appears *appears = check->expectation->details;
    struct search *search = state;
    if (read_key(check, &appears->other_fields, event) &&
        check_index(check, &search->indexes, check->key.bytes, check->key.length) ==
            search->first_times.count)
        check_had_memory(check, ARRAY_PUSH(&search->first_times, event->timestamp));
}

static void on_event(struct check_context *check, void *state, const struct nettrace_event *event)
{
    const struct appears *appears = check->expectation->details;
    struct search *search = state;
    if (check->event_count == 0)
        search->can_compare = check_visit_other(check, note_other, search);
    if (!search->can_compare || !read_key(check, &appears->fields, event))
        return;
    const size_t *index = map_find(&search->indexes, check->key.bytes, check->key.length);
    if (!index) {
        check_record_problem(check, "no match");
        check_fail_field(check, event, appears->fields.items[0],
                         " in %s, which is not among the %zu values in the other events",
                         event->type->name, search->indexes.count);
    } else if (appears->earlier && search->first_times.items[*index] > event->timestamp) {
        check_record_problem(check, "late match");
        check_fail_field(check, event, appears->fields.items[0],
                         " in %s, but the matching event comes later", event->type->name);
    }
}

static void release(void *state)
{
    struct search *search = state;
    map_free(&search->indexes);
    free(search->first_times.items);
}

const struct check_kind appears_check = {
    .syntax = {"appears", sizeof(struct appears), .parse = parse},
    .state_size = sizeof(struct search),
    .describe = describe,
    .on_event = on_event,
    .release = release};
