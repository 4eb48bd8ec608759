// The check `interval`. docs/timing.md gives the method and the reasons for these margins.
#include "check/judge.h"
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

static void describe_interval(struct judge *judge)
{
    const struct interval_expectation *interval = &judge->expectation->interval;
    text_format(&judge->expected, "%s%g ms between each ",
                interval->is_lower_bound ? "at least " : "", interval->ms);
    selector_describe(&judge->expectation->selector, &judge->expected);
    text_append(&judge->expected, interval->checks_header ? ", and in the trace header" : "");
}

static void collect_gaps(struct judge *judge, struct group thread, void *context)
{
    gap_array *gaps = context;
    for (size_t i = 1; i < thread.count; i++) {
        if (!ARRAY_PUSH(gaps, judge_time(judge, thread.events[i]) -
                                  judge_time(judge, thread.events[i - 1])))
            judge_out_of_memory(judge);
    }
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

static void attach_gaps(struct judge *judge, const gap_array *gaps)
{
    json_t *kept = json_array();
    size_t count = gaps->count < MOST_GAPS_KEPT ? gaps->count : MOST_GAPS_KEPT;
    for (size_t i = 0; i < count; i++)
        json_array_append_new(kept,
                              json_real(to_microsecond(gaps->items[i * gaps->count / count])));
    findings_attach(
        judge->inquiry->findings, "gaps",
        json_pack("{s:f, s:o}", "expected_ms", judge->expectation->interval.ms, "ms", kept));
}

// The part of the time in which a thread that wanted to wake was held up by more than `delay_ms`.
static double share_of_time_delayed(const struct lateness *lateness, double delay_ms)
{
    double delayed = 0;
    for (size_t i = 0; i < lateness->count; i++)
        delayed += lateness->ms[i] > delay_ms ? lateness->ms[i] : 0;
    return delayed / lateness->watched_ms;
}

// Whether load can explain that `late` of `count` waits were at least `excess_ms` too long.
static bool load_explains(const struct inquiry *inquiry, size_t late, size_t count,
                          double excess_ms)
{
    if (inquiry->is_slow_machine || inquiry->lateness.watched_ms <= 0)
        return true;
    double chance = LEAST_CHANCE_OF_DELAY +
                    DELAY_MARGIN * share_of_time_delayed(&inquiry->lateness, excess_ms / 2);
    return statistics_binomial_tail(late, count, chance) >= STATISTICS_FALSE_ALARM;
}

enum timing {
    TIMING_RIGHT,
    TIMING_WRONG,
    TIMING_UNCLEAR
};

static enum timing judge_gaps(const struct judge *judge, const gap_array *gaps)
{
    const struct interval_expectation *interval = &judge->expectation->interval;
    double lower = interval->ms * LOWER_FACTOR;
    double upper = interval->ms * UPPER_FACTOR + UPPER_ALLOWANCE_MS;
    if (gaps->count < FEWEST_GAPS && !interval->is_lower_bound) {
        // Each interval that passed without an event counts as a late one.
        size_t due = (size_t)fmin(judge->window_ms / upper, 1000);
        return due <= gaps->count || load_explains(judge->inquiry, due - gaps->count, due, upper)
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
    return load_explains(judge->inquiry, gaps->count - short_rank, gaps->count,
                         short_gap - interval->ms)
               ? TIMING_UNCLEAR
               : TIMING_WRONG;
}

static void describe_gaps(struct judge *judge, const gap_array *gaps, struct text *text)
{
    double header_ms = judge->evidence->trace->summary->header.sampling_interval_ns / 1e6;
    if (gaps->count == 0) {
        text_format(text, "measured no gap in %.0f ms", judge->window_ms);
    } else {
        double short_gap = gaps->items[gaps->count / 10];
        // A gap is the interval plus the sampler's own work, so a long one is rounded down.
        text_format(text, short_gap >= 10 ? "measured %.0f ms" : "measured %.2g ms",
                    short_gap >= 10 ? floor(short_gap) : short_gap);
        text_format(text, " (the short gaps among %zu; median %.4g ms)", gaps->count,
                    gaps->items[gaps->count / 2]);
        findings_measure(judge->inquiry->findings, judge->expectation->name,
                         to_microsecond(short_gap), "ms");
    }
    text_format(text, "; the header says %g ms", header_ms);
}

static void decide_interval(struct judge *judge, struct group group, void *unused)
{
    (void)unused;
    const struct interval_expectation *interval = &judge->expectation->interval;
    gap_array gaps = {0};
    judge_each_group(judge, group, PER_THREAD, collect_gaps, &gaps);
    if (gaps.count > 0)
        qsort(gaps.items, gaps.count, sizeof *gaps.items, compare_gaps);
    attach_gaps(judge, &gaps);

    // The header has only the low 32 bits of the interval.
    uint32_t wanted_ns = (uint32_t)llround(interval->ms * 1e6);
    bool header_differs = interval->checks_header &&
                          judge->evidence->trace->summary->header.sampling_interval_ns != wanted_ns;
    enum timing timing = header_differs ? TIMING_WRONG : judge_gaps(judge, &gaps);
    struct text measured = {0};
    describe_gaps(judge, &gaps, &measured);
    if (timing == TIMING_WRONG)
        judge_fail(judge, NULL, "%s", text_string(&measured));
    text_format(&measured, "; the machine was too busy or too slow to tell if that is %g ms",
                interval->ms);
    if (timing == TIMING_UNCLEAR)
        findings_inconclusive(judge->inquiry->findings, text_string(&measured));
    text_free(&measured);
    free(gaps.items);
}

const struct check_kind interval_check = {describe_interval, decide_interval, false};
