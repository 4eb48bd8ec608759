// The checks `count` and `absent`.
#include "check/judge.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    EVENTS_SHOWN = 5
};

static void show_first_events(struct judge *judge, struct group group)
{
    for (size_t i = 0; i < group.count && i < EVENTS_SHOWN; i++)
        judge_show_event(judge, group.events[i]);
    if (group.count > EVENTS_SHOWN)
        text_format(&judge->detail, "and %zu more\n", group.count - EVENTS_SHOWN);
}

static void describe_count(struct judge *judge)
{
    const struct count_expectation *count = &judge->expectation->count;
    struct text *expected = &judge->expected;
    if (count->same_as.of)
        text_append(expected, "as many");
    else if (count->least == count->most)
        text_format(expected, "%" PRIu64, count->least);
    else if (count->most == UINT64_MAX)
        text_format(expected, "at least %" PRIu64, count->least);
    else
        text_format(expected, "%" PRIu64 " to %" PRIu64, count->least, count->most);
    if (count->distinct)
        text_format(expected, " values of %s in", count->distinct);
    if (count->sum)
        text_format(expected, " as the sum of %s in", count->sum);
    text_append(expected, count->distinct || count->sum ? " " : " of ");
    selector_describe(&judge->expectation->selector, expected);
    if (count->plus_lost)
        text_append(expected, ", delivered or lost");
    if (count->same_as.of) {
        text_append(expected, " as of ");
        selector_describe(&count->same_as, expected);
    }
}

static uint64_t count_distinct(struct judge *judge, struct group group, const char *field)
{
    struct map seen = {0};
    struct text value = {0};
    struct subject subject;
    for (size_t i = 0; i < group.count && judge_read(judge, group.events[i], field, &subject);
         i++) {
        text_truncate(&value, 0);
        field_append(&judge->fields, group.events[i], field, &value);
        if (value.failed || !map_insert(&seen, text_string(&value), value.length, 0))
            judge_out_of_memory(judge);
    }
    uint64_t count = seen.count;
    map_free(&seen);
    text_free(&value);
    return count;
}

static uint64_t add_up(struct judge *judge, struct group group, const char *field)
{
    uint64_t sum = 0;
    struct subject subject;
    for (size_t i = 0; i < group.count && judge_read(judge, group.events[i], field, &subject);
         i++) {
        if (subject.is_number && subject.number >= 0 && subject.number <= UINT32_MAX)
            sum += (uint64_t)subject.number;
        else
            judge_fail_field(judge, group.events[i], field, ", which is no count");
    }
    return sum;
}

static uint64_t tally(struct judge *judge, struct group group)
{
    const struct count_expectation *count = &judge->expectation->count;
    if (count->distinct)
        return count_distinct(judge, group, count->distinct);
    return count->sum ? add_up(judge, group, count->sum) : group.count;
}

static void compare_counts(struct judge *judge, uint64_t found)
{
    const struct evidence *own = judge->evidence;
    event_array others = {0};
    if (judge_select(judge, &judge->expectation->count.same_as, 1, &others) &&
        (found != others.count || found == 0))
        judge_fail(judge, NULL, "%" PRIu64 " against %zu", found, others.count);
    free(others.items);
    judge->evidence = own;
    judge->fields.trace = own->trace;
}

static void decide_count(struct judge *judge, struct group group, void *unused)
{
    (void)unused;
    const struct expectation *expectation = judge->expectation;
    const struct count_expectation *count = &expectation->count;
    uint64_t lost = count->plus_lost ? judge->evidence->trace->summary->lost : 0;
    uint64_t found = lost + tally(judge, group);
    if (expectation->per == PER_TRACE)
        findings_measure(judge->inquiry->findings, expectation->name, (double)found, "");
    if (count->same_as.of) {
        compare_counts(judge, found);
    } else if (found < count->least || found > count->most) {
        judge_fail(judge, NULL, "%" PRIu64, found);
        if (count->plus_lost)
            text_format(&judge->actual, ", of which %" PRIu64 " lost", lost);
        show_first_events(judge, group);
    }
}

static void describe_absent(struct judge *judge)
{
    text_append(&judge->expected, "no ");
    selector_describe(&judge->expectation->selector, &judge->expected);
}

static void decide_absent(struct judge *judge, struct group group, void *unused)
{
    (void)unused;
    if (group.count > 0)
        judge_fail(judge, NULL, "%zu came", group.count);
    show_first_events(judge, group);
}

const struct check_kind count_check = {describe_count, decide_count, true};
const struct check_kind absent_check = {describe_absent, decide_absent, true};
