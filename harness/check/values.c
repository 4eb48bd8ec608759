// The checks on field values: `fields`, `values` and `increasing`.
#include "check/judge.h"

#include <inttypes.h>

static void describe_fields(struct judge *judge)
{
    conditions_describe(&judge->expectation->fields, &judge->expected);
    text_append(&judge->expected, " in every ");
    selector_describe(&judge->expectation->selector, &judge->expected);
}

static void decide_fields(struct judge *judge, struct group group, void *unused)
{
    (void)unused;
    const struct conditions *conditions = &judge->expectation->fields;
    for (size_t i = 0; i < group.count && !judge_has_failed(judge); i++) {
        for (size_t j = 0; j < conditions->count; j++) {
            if (!judge_matches(judge, &(struct conditions){&conditions->items[j], 1},
                               group.events[i]))
                judge_fail_field(judge, group.events[i], conditions->items[j].key->text,
                                 " in event %zu of %zu", i + 1, group.count);
        }
    }
}

static void describe_values(struct judge *judge)
{
    const struct values_expectation *values = &judge->expectation->values;
    text_format(&judge->expected, "%s is ", values->field);
    node_append_flow(&judge->expected, values->list);
    text_append(&judge->expected, " in turn in ");
    selector_describe(&judge->expectation->selector, &judge->expected);
}

static void decide_values(struct judge *judge, struct group group, void *unused)
{
    enum {
        LONGEST_LIST = 600
    };
    (void)unused;
    const struct values_expectation *values = &judge->expectation->values;
    size_t agreed = 0;
    struct subject subject;
    while (agreed < group.count && agreed < values->list->count &&
           judge_read(judge, group.events[agreed], values->field, &subject) &&
           matcher_matches(values->matchers[agreed], &subject))
        agreed++;
    if (judge_has_failed(judge) || (agreed == group.count && agreed == values->list->count))
        return;
    judge_fail(judge, agreed < group.count ? group.events[agreed] : NULL, "[");
    size_t shown = 0;
    for (; shown < group.count && judge->actual.length < LONGEST_LIST; shown++) {
        text_append(&judge->actual, shown > 0 ? ", " : "");
        field_append(&judge->fields, group.events[shown], values->field, &judge->actual);
    }
    text_format(&judge->actual, "%s], which differs at item %zu",
                shown < group.count ? ", ..." : "", agreed + 1);
}

static void describe_increasing(struct judge *judge)
{
    const struct increasing_expectation *increasing = &judge->expectation->increasing;
    text_format(&judge->expected, "%s rises", increasing->field);
    if (increasing->step > 0)
        text_format(&judge->expected, " by %" PRIu64, increasing->step);
    if (increasing->first) {
        text_append(&judge->expected, " from ");
        node_append_flow(&judge->expected, matcher_node(increasing->first));
    }
    text_append(&judge->expected, " in ");
    selector_describe(&judge->expectation->selector, &judge->expected);
}

static void decide_increasing(struct judge *judge, struct group group, void *unused)
{
    (void)unused;
    const struct increasing_expectation *increasing = &judge->expectation->increasing;
    long double last = 0;
    struct subject subject;
    for (size_t i = 0; i < group.count && !judge_has_failed(judge); i++) {
        const struct nettrace_event *event = group.events[i];
        if (!judge_read(judge, event, increasing->field, &subject))
            return;
        bool rises = increasing->step > 0 ? subject.number == last + (long double)increasing->step
                                          : subject.number > last;
        if (!subject.is_number)
            judge_fail_field(judge, event, increasing->field, ", which is no number");
        else if (i == 0 && increasing->first && !matcher_matches(increasing->first, &subject))
            judge_fail_field(judge, event, increasing->field, " at first");
        else if (i > 0 && !rises)
            judge_fail_field(judge, event, increasing->field, " after %.20Lg, in event %zu of %zu",
                             last, i + 1, group.count);
        last = subject.number;
    }
}

const struct check_kind fields_check = {describe_fields, decide_fields, false};
const struct check_kind values_check = {describe_values, decide_values, false};
const struct check_kind increasing_check = {describe_increasing, decide_increasing, false};
