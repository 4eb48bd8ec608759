// The number of events, of different values, or the sum of a field.
#include "check/context.h"

#include <inttypes.h>
#include <string.h>

struct count {
    uint64_t least, most;
    const char *distinct, *sum;
    bool plus_lost;
};

static bool parse_bounds(const struct node *body, struct count *count, struct error *error)
{
    const struct node *equals = node_get(body, "equals");
    bool has_range = node_get(body, "min") || node_get(body, "max");
    if ((equals != NULL) + has_range + (node_get(body, "same-as") != NULL) > 1)
        return NODE_FAIL(body, error,
                         "a count takes only one of `equals`, `min` and `max`, or `same-as`");
    const struct node *most = node_get(body, "max");
    if (most && strcmp(most->text, "0") == 0 && !node_get(body, "min"))
        return NODE_FAIL(most, error, "`min` is 1 unless it is given; for none, write `equals: 0`");
    count->least = 1;
    count->most = UINT64_MAX;
    if (!node_as_number(equals ? equals : node_get(body, "min"), 0, UINT64_MAX, &count->least,
                        error))
        return false;
    uint64_t lowest_max = expectation_has_literal_bounds(body) ? count->least : 0;
    if (!node_as_number(equals ? equals : most, lowest_max, UINT64_MAX, &count->most, error))
        return false;
    if (count->least == 0 && count->most == UINT64_MAX)
        return NODE_FAIL(body, error, "this count can never fail");
    return true;
}

static bool parse(const struct loader *loader, const struct node *body,
                  struct expectation *expectation, struct error *error)
{
    struct count *count = expectation->details;
    const struct node *same_as = node_get(body, "same-as");
    if (!expectation_parse_selection(loader, body,
                                     KEYS("of", SELECTOR_KEYS, "equals", "min", "max", "same-as",
                                          "per", "distinct", "sum", "plus-lost"),
                                     "of", expectation->selectors, error) ||
        !parse_bounds(body, count, error) ||
        !expectation_parse_field(loader, expectation, node_get(body, "distinct"), &count->distinct,
                                 error) ||
        !expectation_parse_field(loader, expectation, node_get(body, "sum"), &count->sum, error) ||
        !node_as_flag(node_get(body, "plus-lost"), &count->plus_lost, error))
        return false;
    expectation->allows_none = expectation->applies_to_every_trace = count->least == 0;
    expectation->forbids = count->most == 0;
    if (count->sum && count->distinct)
        return NODE_FAIL(body, error, "give `sum` or `distinct`, not both");
    const struct node *per = node_get(body, "per");
    if ((same_as || count->plus_lost) && per && strcmp(per->text, "trace") != 0)
        return NODE_FAIL(per, error, "`same-as` and `plus-lost` count a whole trace, not per %s",
                         per->text);
    bool counts_events = !count->sum && !count->distinct && !count->plus_lost;
    if (!same_as)
        return true;
    if (!expectation_parse_other(loader, same_as, KEYS("of", SELECTOR_KEYS), expectation, error))
        return false;
    if (counts_events && selector_equals(expectation->selectors, &expectation->other))
        return NODE_FAIL(same_as, error, "this compares the events with themselves");
    return true;
}

// The figure with its unit. `prefix` is such as "at least ".
static void append_figure(const struct count *count, const char *prefix, long double figure,
                          struct text *text)
{
    if (count->sum)
        text_format(text, "a sum of %s%.20Lg", prefix, figure);
    else
        text_format(text, "%s%.20Lg %s%s", prefix, figure,
                    count->distinct ? "distinct value" : "event", figure == 1 ? "" : "s");
}

static void describe(const struct expectation *expectation, struct text *expected)
{
    const struct count *count = expectation->details;
    char from[32];
    snprintf(from, sizeof from, "%" PRIu64 " to ", count->least);
    if (expectation->other.of)
        text_append(expected, count->sum        ? "a sum"
                              : count->distinct ? "distinct values"
                                                : "events");
    else if (count->least == count->most)
        append_figure(count, "", count->least, expected);
    else if (count->most == UINT64_MAX)
        append_figure(count, "at least ", count->least, expected);
    else
        append_figure(count, from, count->most, expected);
    if (count->distinct || count->sum)
        text_format(expected, " in %s", count->distinct ? count->distinct : count->sum);
    text_append(expected, count->plus_lost ? ", delivered or lost: " : ": ");
    selector_describe(expectation->selectors, expected);
    if (expectation->other.of) {
        text_append(expected, ", equal in number to events: ");
        selector_describe(&expectation->other, expected);
    }
}

static void on_event(struct check_context *check, void *state, const struct nettrace_event *event)
{
    const struct count *count = check->expectation->details;
    long double *total = state;
    struct actual_value actual;
    if (!count->sum) {
        *total += !count->distinct || check_is_new_value(check, event, count->distinct);
        return;
    }
    if (!check_read(check, event, count->sum, &actual))
        return;
    if (actual.is_number && actual.number >= 0)
        *total += actual.number;
    else
        check_fail_field(check, event, count->sum, ", which is not a count");
}

static void count_other(struct check_context *check, void *count,
                        const struct nettrace_event *event)
{
    (void)check, (void)event;
    ++*(uint64_t *)count;
}

static void finish(struct check_context *check, void *state)
{
    const struct count *count = check->expectation->details;
    const long double *total = state;
    uint64_t lost = count->plus_lost ? check->session_trace->summary->lost : 0;
    long double found = (long double)lost + *total;
    bool is_too_many = count->most < UINT64_MAX && found > (long double)count->most;
    uint64_t others = 0;
    if (check->expectation->per == PER_TRACE)
        check_measure(check, (double)found, "");
    if (check->expectation->other.of) {
        if (!check_visit_other(check, count_other, &others) ||
            (found == (long double)others && found > 0))
            return;
        check_record_value(check, "count", (double)found);
        check_record_value(check, "other", (double)others);
        check_fail(check, NULL, "%.20Lg and %" PRIu64 " events", found, others);
    } else if (found < (long double)count->least || is_too_many) {
        check_record_value(check, "count", (double)found);
        text_truncate(&check->scratch, 0);
        append_figure(count, "", found, &check->scratch);
        check_had_memory(check, !check->scratch.failed);
        if (!check_fail(check, NULL, "%s", text_string(&check->scratch)))
            return;
        if (count->plus_lost) {
            check_record_value(check, "lost", (double)lost);
            text_format(&check->actual, ", of which %" PRIu64 " lost", lost);
        }
        check_show_first_events(check);
    }
}

const struct check_kind count_check = {.syntax = {"count", sizeof(struct count), .parse = parse},
                                       .state_size = sizeof(long double),
                                       .describe = describe,
                                       .on_event = on_event,
                                       .finish = finish,
                                       .allows_no_events = true,
                                       .takes_any_order = true};
