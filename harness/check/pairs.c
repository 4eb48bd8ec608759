// The check `pairs`, which also draws the result's timeline.
#include "check/judge.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_SPANS = 200
};

struct pairing {
    const struct pairs_expectation *wanted;
    bool by_activity;
    struct map started;    // values of `by`: the index of the open start, or SIZE_MAX
    struct map activities; // the ids of all starts so far
    struct text key, other_key;
    uint64_t count, deepest;
    json_t *spans;
};

static void describe_pairs(struct judge *judge)
{
    const struct pairs_expectation *pairs = &judge->expectation->pairs;
    struct text *expected = &judge->expected;
    text_append(expected, "one ");
    selector_describe(&pairs->stop, expected);
    text_append(expected, " after each ");
    selector_describe(&judge->expectation->selector, expected);
    if (pairs->by)
        text_format(expected, ", with the same %s", pairs->by);
    text_append(expected, pairs->nested ? ", properly nested" : "");
    if (pairs->count) {
        text_append(expected, "; pairs: ");
        node_append_flow(expected, matcher_node(pairs->count));
    }
    if (pairs->depth) {
        text_append(expected, "; depth: ");
        node_append_flow(expected, matcher_node(pairs->depth));
    }
}

static const char *read_key(struct judge *judge, const struct nettrace_event *event,
                            const char *field, struct text *key)
{
    struct subject subject;
    text_truncate(key, 0);
    if (judge_read(judge, event, field, &subject))
        field_append(&judge->fields, event, field, key);
    if (key->failed)
        judge_out_of_memory(judge);
    return text_string(key);
}

static void expect_same(struct judge *judge, struct pairing *pairing,
                        const struct nettrace_event *start, const struct nettrace_event *later,
                        const char *field)
{
    const char *wanted = read_key(judge, start, field, &pairing->key);
    if (strcmp(wanted, read_key(judge, later, field, &pairing->other_key)) == 0 ||
        judge_has_failed(judge))
        return;
    judge_show_event(judge, start);
    judge_fail_field(judge, later, field, " in %s, and %.200s in the open %s", later->type->name,
                     wanted, start->type->name);
}

static double rounded_time(const struct judge *judge, const struct nettrace_event *event)
{
    return round(judge_time(judge, event) * 1000) / 1000;
}

static void close_pair(struct judge *judge, struct pairing *pairing,
                       const struct nettrace_event *start, const struct nettrace_event *stop,
                       size_t depth)
{
    for (size_t i = 0; i < pairing->wanted->same.count; i++)
        expect_same(judge, pairing, start, stop, pairing->wanted->same.items[i]);
    pairing->count++;
    if (json_array_size(pairing->spans) >= MOST_SPANS)
        return;
    const char *label = start->type->name;
    if (pairing->wanted->label) {
        label = read_key(judge, start, pairing->wanted->label, &pairing->key);
        const char *bare = field_read(&judge->fields, start, pairing->wanted->label).text;
        label = bare ? bare : label;
    }
    char thread[24];
    snprintf(thread, sizeof thread, "%" PRIu64, start->thread);
    json_array_append_new(
        pairing->spans, json_pack("{s:s, s:o, s:I, s:f, s:f}", "thread", thread, "label",
                                  findings_string(label), "depth", (json_int_t)depth, "start_ms",
                                  rounded_time(judge, start), "end_ms", rounded_time(judge, stop)));
}

static void check_new_activity(struct judge *judge, struct pairing *pairing,
                               const struct nettrace_event *start,
                               const struct nettrace_event *parent)
{
    size_t known = pairing->activities.count;
    if (!map_insert(&pairing->activities, &start->activity, sizeof start->activity, 0))
        judge_out_of_memory(judge);
    else if (nettrace_guid_is_zero(&start->activity))
        judge_fail(judge, start, "a %s has no activity id", start->type->name);
    else if (pairing->activities.count == known)
        judge_fail_field(judge, start, "$activity", ", which an earlier %s had", start->type->name);
    else if (parent &&
             memcmp(&start->related_activity, &parent->activity, sizeof parent->activity) != 0)
        judge_fail_field(judge, start, "$related", " in a nested %s, not the enclosing one's id",
                         start->type->name);
}

static void pair_nested(struct judge *judge, struct group thread, void *context)
{
    struct pairing *pairing = context;
    const struct pairs_expectation *wanted = pairing->wanted;
    event_array open = {0};
    for (size_t i = 0; i < thread.count && !judge_has_failed(judge); i++) {
        const struct nettrace_event *event = thread.events[i];
        const struct nettrace_event *innermost = open.count > 0 ? open.items[open.count - 1] : NULL;
        if (judge_picks(judge, &judge->expectation->selector, event)) {
            if (pairing->by_activity)
                check_new_activity(judge, pairing, event, innermost);
            if (!ARRAY_PUSH(&open, event))
                judge_out_of_memory(judge);
            if (open.count > pairing->deepest)
                pairing->deepest = open.count;
        } else if (!innermost) {
            judge_fail(judge, event, "a %s came with nothing open on its thread",
                       event->type->name);
        } else {
            if (wanted->by)
                expect_same(judge, pairing, innermost, event, wanted->by);
            if (judge_picks(judge, &wanted->stop, event))
                close_pair(judge, pairing, innermost, event, --open.count);
        }
    }
    if (open.count > 0)
        judge_fail(judge, open.items[open.count - 1], "a %s never stopped",
                   open.items[open.count - 1]->type->name);
    free(open.items);
}

static size_t *find_open(struct judge *judge, struct pairing *pairing,
                         const struct nettrace_event *event)
{
    const char *key = read_key(judge, event, pairing->wanted->by, &pairing->key);
    size_t *open = map_insert(&pairing->started, key, strlen(key), SIZE_MAX);
    if (!open)
        judge_out_of_memory(judge);
    return judge_has_failed(judge) ? NULL : open;
}

static void pair_by_key(struct judge *judge, struct group group, struct pairing *pairing)
{
    const char *by = pairing->wanted->by;
    size_t *open;
    for (size_t i = 0; i < group.count && (open = find_open(judge, pairing, group.events[i]));
         i++) {
        const struct nettrace_event *event = group.events[i];
        bool is_start = judge_picks(judge, &judge->expectation->selector, event);
        if (is_start == (*open != SIZE_MAX))
            judge_fail_field(judge, event, by, " in a %s, and that is %s open", event->type->name,
                             is_start ? "already" : "not");
        else if (!is_start)
            close_pair(judge, pairing, group.events[*open], event, 0);
        else if (pairing->by_activity)
            check_new_activity(judge, pairing, event, NULL);
        *open = is_start ? i : SIZE_MAX;
    }
    for (size_t i = 0; i < group.count && (open = find_open(judge, pairing, group.events[i]));
         i++) {
        if (*open == i)
            judge_fail_field(judge, group.events[i], by, " in a %s that never stopped",
                             group.events[i]->type->name);
    }
}

static void decide_pairs(struct judge *judge, struct group group, void *unused)
{
    (void)unused;
    const struct pairs_expectation *wanted = &judge->expectation->pairs;
    struct findings *findings = judge->inquiry->findings;
    if (!json_object_get(findings->details, "timeline"))
        findings_attach(findings, "timeline", json_array());
    struct pairing pairing = {.wanted = wanted,
                              .by_activity = wanted->by && strcmp(wanted->by, "$activity") == 0,
                              .spans = json_object_get(findings->details, "timeline")};
    if (wanted->nested)
        judge_each_group(judge, group, PER_THREAD, pair_nested, &pairing);
    else
        pair_by_key(judge, group, &pairing);
    if (wanted->count && !matcher_matches_count(wanted->count, pairing.count))
        judge_fail(judge, NULL, "%" PRIu64 " pairs", pairing.count);
    if (wanted->depth && !matcher_matches_count(wanted->depth, pairing.deepest))
        judge_fail(judge, NULL, "a depth of %" PRIu64, pairing.deepest);
    findings_measure(findings, judge->expectation->name, (double)pairing.count, "");
    map_free(&pairing.started);
    map_free(&pairing.activities);
    text_free(&pairing.key);
    text_free(&pairing.other_key);
}

const struct check_kind pairs_check = {describe_pairs, decide_pairs, false};
