#include "trace/test_trace.h"
#include "trace/trace_diff.h"

enum {
    TICK = 1,
    EXTRA,
    TICK_V2,
    TICK_OF_TEXT,
};

// A program of two threads that write an event each millisecond, and some more of the type `extra`.
struct program {
    int milliseconds;
    int extra;
    int from, to, each; // the milliseconds that have extra events, and how many each has
    int value;
};

TestSuite(trace_diff, .timeout = 120);

static void record(struct test_trace *trace, struct program program)
{
    struct test_writer writer = {0};
    write_header(&writer, 8);
    write_metadata(&writer, TICK, "P", 1, "Tick", 1, packed("4 4w", 1, 9, "n"));
    write_metadata(&writer, EXTRA, "P", 2, "Extra", 1, packed("4 4w", 1, 9, "n"));
    write_metadata(&writer, TICK_V2, "P", 1, "Tick", 2, packed("4 4w", 1, 9, "n"));
    write_metadata(&writer, TICK_OF_TEXT, "P", 1, "Tick", 1, packed("4 4w", 1, 18, "s"));
    uint32_t sequences[2] = {0};
    for (int ms = 0; ms < program.milliseconds; ms++) {
        int extras = ms >= program.from && ms < program.to ? program.each : 0;
        for (int i = 0; i <= extras; i++)
            write_event(&writer,
                        (struct test_event){i ? program.extra : TICK, ++sequences[ms % 2],
                                            .thread = 10 + ms % 2, .timestamp = 1000 * (ms + 1),
                                            .payload = packed("4", program.value)});
    }
    write_end(&writer);
    test_load(trace, &writer.bytes);
}

// The kinds of difference, in words. Valid until the next call.
static const char *compare(struct program before, struct program after, bool is_schema_only,
                           size_t most_held)
{
    static struct text kinds;
    struct test_trace traces[2] = {0};
    struct trace_side sides[2];
    for (int i = 0; i < 2; i++) {
        record(&traces[i], i ? after : before);
        sides[i] = (struct trace_side){.summary = traces[i].summary, .most_held = most_held};
        // The order of a file is not that of time.
        for (size_t at = traces[i].events.count; at-- > 0;) {
            trace_span_add(&sides[i].span, &traces[i].summary->header, &traces[i].events.items[at]);
            trace_side_add(&sides[i], &traces[i].events.items[at]);
        }
    }
    struct trace_diff diff = {.is_schema_only = is_schema_only};
    struct error error;
    cr_assert(trace_diff_make(&diff, &sides[0], &sides[1], 1, &error));
    text_truncate(&kinds, 0);
    ARRAY_FOR_EACH(const struct trace_difference, difference, &diff.differences)
        text_format(&kinds, "%s ", difference->kind);
    ARRAY_FOR_EACH(const struct trace_difference, difference, &diff.rare)
        text_format(&kinds, "%s ", difference->kind);
    text_append(&kinds, diff.events.length > 0 ? "events " : "");
    text_append(&kinds, diff.has_too_many_events ? "too-many " : "");
    trace_diff_free(&diff);
    for (int i = 0; i < 2; i++) {
        trace_side_free(&sides[i]);
        test_trace_free(&traces[i]);
    }
    return text_string(&kinds);
}

static const struct program plain = {.milliseconds = 500};

static void expect_schema(struct program before, struct program after, const char *expected)
{
    const char *kinds = compare(before, after, true, 0);
    cr_assert_str_eq(kinds, expected, "'%s' is not '%s'", kinds, expected);
}

Test(trace_diff, one_burst_may_be_chance)
{
    expect_schema((struct program){.milliseconds = 500, EXTRA, 200, 210, 30}, plain, "only-old ");
    expect_schema(plain, (struct program){.milliseconds = 500, EXTRA, 200, 201, 1}, "only-new ");
}

Test(trace_diff, an_event_that_recurs_has_vanished)
{
    expect_schema((struct program){.milliseconds = 500, EXTRA, 100, 300, 1}, plain, "vanished ");
    expect_schema(plain, (struct program){.milliseconds = 500, EXTRA, 100, 300, 1}, "appeared ");
}

Test(trace_diff, a_much_shorter_trace_may_lack_it_by_chance)
{
    expect_schema((struct program){.milliseconds = 500, EXTRA, 100, 300, 1},
                  (struct program){.milliseconds = 50}, "only-old ");
}

Test(trace_diff, a_burst_as_large_as_a_rundown_has_vanished)
{
    expect_schema((struct program){.milliseconds = 500, EXTRA, 499, 500, 1500}, plain, "vanished ");
}

Test(trace_diff, an_event_before_the_second_thread_has_vanished)
{
    struct trace_span span = {0};
    struct occurrences early = {0}, late = {0};
    const struct nettrace_header header = {.frequency = 1000};
    const struct nettrace_type type = {.name = "Tick"};
    for (uint64_t time = 200; time > 0; time--) {
        struct nettrace_event event = {&type, .timestamp = time,
                                       .capture_thread = time < 50 ? 7 : time % 3};
        trace_span_add(&span, &header, &event);
        if (time == 49 || time == 51)
            occurrences_add(time == 49 ? &early : &late, &header, &event);
    }
    cr_assert(occurrences_would_repeat(early, &span, &span));
    cr_assert_not(occurrences_would_repeat(late, &span, &span));
}

Test(trace_diff, a_rare_version_or_layout_is_no_change_of_schema)
{
    expect_schema(plain, (struct program){.milliseconds = 500, TICK_V2, 200, 201, 1}, "only-new ");
    expect_schema(plain, (struct program){.milliseconds = 500, TICK_V2, 100, 300, 1}, "version ");
    expect_schema((struct program){.milliseconds = 500, TICK_OF_TEXT, 200, 201, 1, 'a'}, plain,
                  "only-old ");
}

Test(trace_diff, counts_and_values_are_no_part_of_the_schema)
{
    struct program other = {400, .value = 1};
    expect_schema(plain, other, "");
    cr_assert_str_eq(compare(plain, other, false, SIZE_MAX), "count events ");
}

Test(trace_diff, past_the_limit_only_a_copy_is_known_to_be_the_same)
{
    cr_assert_str_eq(compare(plain, plain, false, 1000), "");
    cr_assert_str_eq(compare(plain, (struct program){.milliseconds = 500, .value = 1}, false, 1000),
                     "too-many ");
    cr_assert_str_eq(compare(plain, (struct program){.milliseconds = 400}, false, 1000),
                     "count too-many ");
}
