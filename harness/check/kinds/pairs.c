// One stop after each start. This check also draws the result's timeline.
#include "check/context.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_SPANS = 200
};

// The expectation's selectors.
enum {
    START,
    STOP,
    INNER
};

struct pairs {
    const char *by, *label;
    struct names same;
    bool nested, by_activity;
    const struct matcher *count, *depth;
};

// The starts that are open on a thread, or with one value of `by`.
struct open_starts {
    struct held_event *innermost;
    size_t count;
    // If no field of the start is needed, only these are kept: a million may be open at once.
    const struct nettrace_type *type;
    struct trace_position position;
    uint64_t thread;
};

struct pairing {
    struct states open;
    struct map activities; // the ids of all starts so far
    uint64_t count, deepest;
};

static bool parse(const struct loader *loader, const struct node *body,
                  struct expectation *expectation, struct error *error)
{
    struct pairs *pairs = expectation->details;
    const char *const *keys = KEYS("start", "stop", SELECTOR_KEYS, "by", "same", "nested", "inner",
                                   "count", "depth", "label");
    const struct node *inner = node_get(body, "inner");
    const struct node *same = node_get(body, "same");
    if (!expectation_make_selectors(loader, expectation, inner ? INNER + 1 : INNER, error))
        return false;
    struct selector *selectors = expectation->selectors;
    pairs->nested = true;
    if (!expectation_parse_selection(loader, body, keys, "start", &selectors[START], error) ||
        !expectation_parse_selection(loader, body, keys, "stop", &selectors[STOP], error))
        return false;
    if (inner && !selector_parse(loader, inner, body, &selectors[INNER], error))
        return false;
    if (!expectation_parse_field(loader, expectation, node_get(body, "by"), &pairs->by, error) ||
        !expectation_parse_field(loader, expectation, node_get(body, "label"), &pairs->label,
                                 error) ||
        (node_item_count(same) > 0 &&
         !check_parse_fields(loader, selectors, same, &pairs->same, error)))
        return false;
    if (!node_as_flag(node_get(body, "nested"), &pairs->nested, error) ||
        !matcher_parse(node_get(body, "count"), loader->arena, &pairs->count, error) ||
        !matcher_parse(node_get(body, "depth"), loader->arena, &pairs->depth, error))
        return false;
    pairs->by_activity = pairs->by && strcmp(pairs->by, "$activity") == 0;
    if (selector_equals(&selectors[START], &selectors[STOP]))
        return NODE_FAIL(body, error, "`start` and `stop` are the same events");
    if (!pairs->nested && (!pairs->by || pairs->depth))
        return NODE_FAIL(body, error, "`nested: false` needs `by`, and takes no `depth`");
    return true;
}

static void describe(const struct expectation *expectation, struct text *expected)
{
    const struct pairs *pairs = expectation->details;
    text_append(expected, "one ");
    selector_describe(&expectation->selectors[STOP], expected);
    text_append(expected, " after each ");
    selector_describe(&expectation->selectors[START], expected);
    if (pairs->by)
        text_format(expected, ", with the same %s", pairs->by);
    text_append(expected, pairs->nested ? ", properly nested" : "");
    if (pairs->count) {
        text_append(expected, "; number of pairs: ");
        node_append_flow(expected, matcher_node(pairs->count));
    }
    if (pairs->depth) {
        text_append(expected, "; nesting depth: ");
        node_append_flow(expected, matcher_node(pairs->depth));
    }
}

static const char *format_field(struct check_context *check, const struct nettrace_event *event,
                                const char *field)
{
    text_truncate(&check->key, 0);
    field_append(&check->fields, event, field, &check->key);
    return text_string(&check->key);
}

static void expect_same(struct check_context *check, const struct nettrace_event *start,
                        const struct nettrace_event *later, const char *field)
{
    const struct text *key = &check->key, *other = &check->scratch;
    if (!check_read_key(check, start, field, &check->key) ||
        !check_read_key(check, later, field, &check->scratch))
        return;
    if (key->length == other->length && memcmp(key->bytes, other->bytes, key->length) == 0)
        return;
    if (!check_has_failed(check))
        check_show_event(check, start);
    check_record_problem(check, "differs from start");
    check_fail_field(check, later, field, " in %s, but %.200s in its start event %s",
                     later->type->name, format_field(check, start, field), start->type->name);
}

static double rounded_time(const struct check_context *check, const struct nettrace_event *event)
{
    return round(check_time(check, event) * 1000) / 1000;
}

static void add_timeline_span(struct check_context *check, const struct nettrace_event *start,
                              const struct nettrace_event *stop, size_t depth)
{
    const struct pairs *wanted = check->expectation->details;
    const char *label = start->type->name;
    struct actual_value actual;
    if (wanted->label && check_read(check, start, wanted->label, &actual))
        label = actual.text ? actual.text : format_field(check, start, wanted->label);
    char thread[24];
    snprintf(thread, sizeof thread, "%" PRIu64, start->thread);
    result_add_span(
        check->judge->result,
        (struct span){thread, label, depth, rounded_time(check, start), rounded_time(check, stop)});
}

static void close_pair(struct check_context *check, struct pairing *pairing,
                       struct open_starts *open, const struct nettrace_event *stop)
{
    const struct pairs *wanted = check->expectation->details;
    struct held_event *held = open->innermost;
    const struct nettrace_event *start = held ? &held->event : NULL;
    open->innermost = held ? held->next : NULL;
    open->count--;
    for (size_t i = 0; start && i < wanted->same.count; i++)
        expect_same(check, start, stop, wanted->same.items[i]);
    pairing->count++;
    if (check->judge->result->timeline.count < MOST_SPANS)
        add_timeline_span(check,
                          start ? start
                                : &(struct nettrace_event){.type = open->type,
                                                           .timestamp = open->position.timestamp,
                                                           .thread = open->thread},
                          stop, open->count);
    if (held)
        check_release_event(check, held);
}

static void check_new_activity(struct check_context *check, struct pairing *pairing,
                               const struct nettrace_event *start,
                               const struct nettrace_event *parent)
{
    size_t known = pairing->activities.count;
    check_index(check, &pairing->activities, &start->activity, sizeof start->activity);
    if (nettrace_guid_is_zero(&start->activity)) {
        check_record_problem(check, "no activity id");
        check_fail(check, start, "%s has no activity id", start->type->name);
        return;
    }
    if (pairing->activities.count == known) {
        check_record_problem(check, "duplicate");
        check_fail_field(check, start, "$activity", " in more than one %s", start->type->name);
    }
    if (parent && memcmp(&start->related_activity, &parent->activity, sizeof parent->activity) != 0)
        check_fail_field(check, start, "$related",
                         " in a nested %s, instead of its parent's activity id", start->type->name);
}

static void open_pair(struct check_context *check, struct pairing *pairing,
                      struct open_starts *open, const struct nettrace_event *start)
{
    const struct pairs *wanted = check->expectation->details;
    if (wanted->by_activity)
        check_new_activity(check, pairing, start, open->innermost ? &open->innermost->event : NULL);
    if (!wanted->nested && wanted->same.count == 0 && !wanted->label) {
        *open = (struct open_starts){
            NULL, 1, start->type, {start->timestamp, start->offset}, start->thread};
        pairing->deepest = 1;
        return;
    }
    struct held_event *held = check_hold_event(check, start);
    if (!held)
        return;
    held->next = open->innermost;
    open->innermost = held;
    open->position.offset = start->offset;
    if (++open->count > pairing->deepest)
        pairing->deepest = open->count;
}

static struct open_starts *find_open(struct check_context *check, struct pairing *pairing,
                                     const struct nettrace_event *event)
{
    const struct pairs *wanted = check->expectation->details;
    pairing->open.size = sizeof(struct open_starts);
    if (wanted->nested)
        return states_of_thread(&pairing->open, check, event->thread);
    return check_read_key(check, event, wanted->by, &check->key)
               ? states_find(&pairing->open, check, check->key.bytes, check->key.length)
               : NULL;
}

static void on_event(struct check_context *check, void *state, const struct nettrace_event *event)
{
    const struct selector *selectors = check->expectation->selectors;
    const struct pairs *wanted = check->expectation->details;
    struct pairing *pairing = state;
    struct open_starts *open = find_open(check, pairing, event);
    if (!open)
        return;
    bool is_start = check_selects(check, &selectors[START], event);
    if (!wanted->nested && is_start == (open->count > 0)) {
        check_record_problem(check, is_start ? "started twice" : "no start");
        check_fail_field(check, event, wanted->by, " in %s, %s", event->type->name,
                         is_start ? "but the previous start with that value has not stopped"
                                  : "which has no start event");
    } else if (is_start) {
        open_pair(check, pairing, open, event);
    } else if (open->count == 0) {
        check_record_problem(check, "no start");
        check_fail(check, event, "%s has no start event on its thread", event->type->name);
    } else {
        if (wanted->nested && wanted->by && open->innermost)
            expect_same(check, &open->innermost->event, event, wanted->by);
        if (check->expectation->selector_count == INNER ||
            check_selects(check, &selectors[STOP], event))
            close_pair(check, pairing, open, event);
    }
}

static void reject_unstopped(struct check_context *check, void *state,
                             const struct nettrace_event *event)
{
    const struct pairs *wanted = check->expectation->details;
    const struct open_starts *open = state;
    if (event->offset == open->position.offset)
        check_fail_field(check, event, wanted->by, " in %s, which has no stop event",
                         event->type->name);
}

static void finish(struct check_context *check, void *state)
{
    const struct pairs *wanted = check->expectation->details;
    const struct pairing *pairing = state;
    for (size_t i = 0; i < pairing->open.all.count; i++) {
        struct open_starts *open = pairing->open.all.items[i];
        if (open->count == 0)
            continue;
        check_record_problem(check, "no stop");
        uint64_t earlier = check->mismatches.count;
        if (open->innermost && wanted->nested)
            check_fail(check, &open->innermost->event, "%s has no stop event",
                       open->innermost->event.type->name);
        else if (!check_has_failed(check))
            check_replay(check, 0, UINT64_MAX, reject_unstopped, open);
        check->mismatches.count = earlier + open->count;
    }
    check_record_value(check, "count", (double)pairing->count);
    check_record_value(check, "depth", (double)pairing->deepest);
    if (wanted->count && !matcher_matches_count(wanted->count, pairing->count))
        check_fail(check, NULL, "number of pairs: %" PRIu64, pairing->count);
    if (wanted->depth && !matcher_matches_count(wanted->depth, pairing->deepest))
        check_fail(check, NULL, "nesting depth: %" PRIu64, pairing->deepest);
    check_measure(check, (double)pairing->count, "");
}

static void release(void *state)
{
    struct pairing *pairing = state;
    for (size_t i = 0; i < pairing->open.all.count; i++) {
        const struct open_starts *open = pairing->open.all.items[i];
        for (struct held_event *held = open->innermost, *next; held; held = next) {
            next = held->next;
            free(held);
        }
    }
    states_free(&pairing->open);
    map_free(&pairing->activities);
}

const struct check_kind pairs_check = {.syntax = {"pairs", sizeof(struct pairs), .parse = parse},
                                       .state_size = sizeof(struct pairing),
                                       .describe = describe,
                                       .on_event = on_event,
                                       .finish = finish,
                                       .release = release};
