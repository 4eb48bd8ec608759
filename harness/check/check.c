#include "check/judge.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const struct check_kind *const kinds[EXPECT_KIND_COUNT] = {
    [EXPECT_COUNT] = &count_check,   [EXPECT_ABSENT] = &absent_check,
    [EXPECT_FIELDS] = &fields_check, [EXPECT_VALUES] = &values_check,
    [EXPECT_ORDER] = &order_check,   [EXPECT_INCREASING] = &increasing_check,
    [EXPECT_PAIRS] = &pairs_check,   [EXPECT_SHARE] = &share_check,
    [EXPECT_STACK] = &stack_check,   [EXPECT_INTERVAL] = &interval_check,
    [EXPECT_GOLDEN] = &golden_check,
};

bool check_record(const struct conditions *conditions, const struct record *record,
                  struct failure failure, struct findings *findings)
{
    struct text expected = {0};
    struct text actual = {0};
    for (size_t i = 0; i < conditions->count; i++) {
        struct condition *condition = &conditions->items[i];
        const char *value = record_get(record, condition->key->text);
        if (matcher_matches_text(condition->matcher, value))
            continue;
        const char *joint = actual.length > 0 ? " and " : "";
        text_append(&expected, joint);
        conditions_describe(&(struct conditions){condition, 1}, &expected);
        text_format(&actual, "%s%s is %.300s", joint, condition->key->text,
                    !value   ? "missing"
                    : *value ? value
                             : "\"\"");
    }
    bool matches = actual.length == 0;
    failure.expected = text_string(&expected);
    failure.actual = text_string(&actual);
    if (!matches)
        findings_fail(findings, failure);
    findings->out_of_memory |= record->failed || actual.failed;
    text_free(&expected);
    text_free(&actual);
    return matches;
}

static void check_trace(const struct inquiry *inquiry, const struct expectation *expectation)
{
    size_t session = scenario_find_session(inquiry->variant, expectation->selector.session);
    if (!inquiry->evidence[session].trace)
        return;
    const struct nettrace_summary *summary = inquiry->evidence[session].trace->summary;
    struct record facts = {0};
    record_format(&facts, "pid", "%" PRIu32, summary->header.process);
    record_format(&facts, "pointer-size", "%" PRIu32, summary->header.pointer_size);
    record_format(&facts, "sampling-interval-ns", "%" PRIu32, summary->header.sampling_interval_ns);
    record_format(&facts, "events", "%" PRIu64, summary->event_count);
    record_format(&facts, "lost", "%" PRIu64, summary->lost);
    record_set(&facts, "ended", summary->has_end_marker ? "true" : "false");
    check_record(&expectation->fields, &facts,
                 (struct failure){.check = expectation->name, .place = expectation->place},
                 inquiry->findings);
    record_free(&facts);
}

static bool select_events(struct judge *judge, event_array *events)
{
    const struct expectation *expectation = judge->expectation;
    if (expectation->kind == EXPECT_ORDER)
        return judge_select(judge, expectation->order.events, expectation->order.count, events);
    if (expectation->kind != EXPECT_PAIRS)
        return judge_select(judge, &expectation->selector, 1, events);
    const struct selector parts[] = {expectation->selector, expectation->pairs.stop,
                                     expectation->pairs.inner};
    return judge_select(judge, parts, COUNT_OF(parts), events);
}

// Helps to tell a wrong name or window from a runtime that is silent.
static void show_what_came(struct judge *judge)
{
    enum {
        MOST_TYPES = 12
    };
    const struct nettrace_summary *summary = judge->evidence->trace->summary;
    text_format(&judge->detail, "the whole trace has %" PRIu64 " events\n", summary->event_count);
    for (size_t i = 0; i < summary->types.count && i < MOST_TYPES; i++) {
        const struct nettrace_type *type = summary->types.items[i];
        text_format(&judge->detail, "%8" PRIu64 " %s/%s\n", type->event_count, type->provider,
                    type->name);
    }
    if (summary->types.count > MOST_TYPES)
        text_format(&judge->detail, "and %zu more types\n", summary->types.count - MOST_TYPES);
}

void check_expectation(const struct inquiry *inquiry, const struct expectation *expectation)
{
    const struct check_kind *kind = kinds[expectation->kind];
    if (expectation->kind == EXPECT_TRACE) {
        check_trace(inquiry, expectation);
        return;
    }
    struct judge judge = {.inquiry = inquiry, .expectation = expectation};
    event_array events = {0};
    kind->describe(&judge);
    if (expectation->per != PER_TRACE)
        text_append(&judge.expected,
                    expectation->per == PER_THREAD ? ", per thread" : ", per activity");
    if (select_events(&judge, &events)) {
        if (events.count == 0 && !kind->takes_none)
            judge_fail(&judge, NULL, "no such event");
        else
            judge_each_group(&judge, (struct group){events.items, events.count}, expectation->per,
                             kind->decide, NULL);
        if (events.count == 0 && judge_has_failed(&judge) && judge.detail.length == 0)
            show_what_came(&judge);
    }
    if (judge.actual.length > 0)
        findings_fail(inquiry->findings,
                      (struct failure){expectation->name, expectation->place,
                                       text_string(&judge.expected), text_string(&judge.actual),
                                       text_string(&judge.detail)});
    inquiry->findings->out_of_memory |= judge.actual.failed || judge.fields.text.failed;
    free(events.items);
    field_reader_free(&judge.fields);
    text_free(&judge.expected);
    text_free(&judge.actual);
    text_free(&judge.detail);
}
