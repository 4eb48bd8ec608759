// The time between events. docs/timing.md gives the method and the reasons for these margins.
#include "check/context.h"
#include "check/statistics.h"

#include <math.h>
#include <stdlib.h>

#define LOWER_FACTOR 0.9
#define UPPER_FACTOR 1.15
#define UPPER_ALLOWANCE_MS 0.5
// The chance that load explains a long gap is taken to be this, plus a multiple of what was
// watched.
#define LEAST_CHANCE_OF_DELAY 0.1
#define DELAY_MARGIN 3

enum {
    FEWEST_GAPS = 5,
    MOST_GAPS_KEPT = 500,
};

typedef ARRAY_OF(double) gap_array;

struct interval {
    double ms;
    bool is_lower_bound;
    bool checks_header;
};

struct measuring {
    struct states last_ms; // by thread
    gap_array gaps;
};

static bool parse(const struct loader *loader, const struct node *body,
                  struct expectation *expectation, struct error *error)
{
    struct interval *interval = expectation->details;
    const struct node *exact = node_get(body, "ms");
    const struct node *at_least = node_get(body, "at-least-ms");
    interval->is_lower_bound = at_least != NULL;
    interval->checks_header = exact != NULL;
    if (!expectation_parse_selection(loader, body,
                                     KEYS("of", SELECTOR_KEYS, "ms", "at-least-ms", "header"), "of",
                                     expectation->selectors, error))
        return false;
    if (!exact == !at_least)
        return NODE_FAIL(body, error, "an interval needs either `ms` or `at-least-ms`");
    return node_as_real(exact ? exact : at_least, 0.001, 3600000, &interval->ms, error) &&
           node_as_flag(node_get(body, "header"), &interval->checks_header, error);
}

static void describe(const struct expectation *expectation, struct text *expected)
{
    const struct interval *interval = expectation->details;
    text_format(expected, "%s%g ms between each ", interval->is_lower_bound ? "at least " : "",
                interval->ms);
    selector_describe(expectation->selectors, expected);
    text_append(expected, interval->checks_header ? ", and in the trace header" : "");
}

static void on_event(struct check_context *check, void *state, const struct nettrace_event *event)
{
    struct measuring *measuring = state;
    size_t threads = measuring->last_ms.all.count;
    measuring->last_ms.size = sizeof(double);
    double *last = states_of_thread(&measuring->last_ms, check, event->thread);
    if (!last)
        return;
    if (measuring->last_ms.all.count == threads && check_reserve_memory(check, 2 * sizeof(double)))
        check_had_memory(check, ARRAY_PUSH(&measuring->gaps, check_time(check, event) - *last));
    *last = check_time(check, event);
}

static int compare_gaps(const void *left, const void *right)
{
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

static double to_microsecond(double ms)
{
    return round(ms * 1000) / 1000;
}

static void attach_gaps(struct check_context *check, double expected_ms, const gap_array *gaps)
{
    struct result *result = check->judge->result;
    size_t count = gaps->count < MOST_GAPS_KEPT ? gaps->count : MOST_GAPS_KEPT;
    if (!result_check_memory(result, count == 0 || ARRAY_RESERVE(&result->gaps_ms, count)))
        return;
    for (size_t i = 0; i < count; i++)
        result->gaps_ms.items[i] = to_microsecond(gaps->items[i * gaps->count / count]);
    result->gaps_ms.count = count;
    result->gap_count = gaps->count;
    result->expected_gap_ms = expected_ms;
}

// The part of the time in which a thread that wanted to wake was held up by more than `delay_ms`.
static double share_of_time_delayed(const struct wake_delays *wake_delays, double delay_ms)
{
    double delayed = 0;
    for (size_t i = 0; i < wake_delays->count; i++)
        delayed += wake_delays->ms[i] > delay_ms ? wake_delays->ms[i] : 0;
    return delayed / wake_delays->watched_ms;
}

// Whether load can explain that `late` of `count` waits were at least `excess_ms` too long.
static bool load_explains(const struct judge_context *judge, size_t late, size_t count,
                          double excess_ms)
{
    if (judge->options->is_slow_machine || judge->recording->wake_delays.watched_ms <= 0)
        return true;
    double chance =
        LEAST_CHANCE_OF_DELAY +
        DELAY_MARGIN * share_of_time_delayed(&judge->recording->wake_delays, excess_ms / 2);
    return statistics_binomial_tail(late, count, chance) >= STATISTICS_FALSE_ALARM;
}

enum timing {
    TIMING_RIGHT,
    TIMING_WRONG,
    TIMING_UNCLEAR
};

static enum timing judge_gaps(const struct check_context *check, const gap_array *gaps)
{
    const struct interval *interval = check->expectation->details;
    double lower = interval->ms * LOWER_FACTOR;
    double upper = interval->ms * UPPER_FACTOR + UPPER_ALLOWANCE_MS;
    if (gaps->count < FEWEST_GAPS && !interval->is_lower_bound) {
        // Each interval that passed without an event counts as a late one.
        size_t expected = (size_t)fmin(
            session_trace_window_ms(check->session_trace, check->window) / upper, 1000);
        return expected <= gaps->count ||
                       load_explains(check->judge, expected - gaps->count, expected, upper)
                   ? TIMING_UNCLEAR
                   : TIMING_WRONG;
    }
    if (gaps->count == 0)
        return TIMING_RIGHT;
    size_t short_rank = gaps->count / 10;
    double short_gap = gaps->items[short_rank];
    if (gaps->items[gaps->count / 2] < lower)
        return TIMING_WRONG;
    if (short_gap < lower)
        return TIMING_UNCLEAR;
    if (interval->is_lower_bound || short_gap <= upper)
        return TIMING_RIGHT;
    return load_explains(check->judge, gaps->count - short_rank, gaps->count,
                         short_gap - interval->ms)
               ? TIMING_UNCLEAR
               : TIMING_WRONG;
}

static void describe_gaps(struct check_context *check, const gap_array *gaps, struct text *text)
{
    double header_ms = check->session_trace->summary->header.sampling_interval_ns / 1e6;
    if (gaps->count == 0) {
        text_format(text, "measured no interval in %.0f ms",
                    session_trace_window_ms(check->session_trace, check->window));
    } else {
        double short_gap = gaps->items[gaps->count / 10];
        // A gap is the interval plus the sampler's own work, so a long one is rounded down.
        text_format(text, short_gap >= 10 ? "measured %.0f ms" : "measured %.2g ms",
                    short_gap >= 10 ? floor(short_gap) : short_gap);
        text_format(text, " (10th percentile of %zu intervals; median %.4g ms)", gaps->count,
                    gaps->items[gaps->count / 2]);
        check_measure(check, to_microsecond(short_gap), "ms");
        check_record_value(check, "ms", to_microsecond(short_gap));
    }
    check_record_value(check, "gaps", (double)gaps->count);
    check_record_value(check, "header_ms", header_ms);
    text_format(text, "; the trace header says %g ms", header_ms);
}

static void finish(struct check_context *check, void *state)
{
    const struct interval *interval = check->expectation->details;
    gap_array gaps = ((struct measuring *)state)->gaps;
    ARRAY_SORT(&gaps, compare_gaps);
    attach_gaps(check, interval->ms, &gaps);

    // The header has only the low 32 bits of the interval.
    uint32_t wanted_ns = (uint32_t)llround(interval->ms * 1e6);
    bool header_differs = interval->checks_header &&
                          check->session_trace->summary->header.sampling_interval_ns != wanted_ns;
    enum timing timing = header_differs ? TIMING_WRONG : judge_gaps(check, &gaps);
    struct text measured = {0};
    describe_gaps(check, &gaps, &measured);
    if (timing == TIMING_WRONG)
        check_fail(check, NULL, "%s", text_string(&measured));
    text_format(&measured, "; the machine was too busy or too slow to tell if that is %g ms",
                interval->ms);
    if (timing == TIMING_UNCLEAR)
        result_inconclusive(check->judge->result, text_string(&measured));
    text_free(&measured);
}

static void release(void *state)
{
    struct measuring *measuring = state;
    states_free(&measuring->last_ms);
    free(measuring->gaps.items);
}

const struct check_kind interval_check = {
    .syntax = {"interval", sizeof(struct interval), parse, .is_timing = true},
    .state_size = sizeof(struct measuring),
    .describe = describe,
    .on_event = on_event,
    .finish = finish,
    .release = release};
