#include "behaviour/summary.h"
#include "trace/test_trace.h"

static struct text observe(struct test_writer *writer)
{
    write_end(writer);
    struct test_trace trace = {0};
    struct trace_summary summary = {0};
    struct text observation = {0};
    test_load(&trace, &writer->bytes);
    ARRAY_FOR_EACH(const struct nettrace_event, event, &trace.events)
        trace_summary_add(&summary, event);
    trace_summary_finish(&summary, trace.summary, "main", &observation);
    trace_summary_free(&summary);
    test_trace_free(&trace);
    return observation;
}

// The `a` lines for one thread that writes these events, each named by a letter. Valid until the
// next call.
static const char *neighbours_of(const char *letters)
{
    struct test_writer writer = {0};
    write_header(&writer, 8);
    write_metadata(&writer, 1, "P", 1, "A", 0, packed("4", 0));
    write_metadata(&writer, 2, "Q", 1, "B", 0, packed("4", 0));
    write_metadata(&writer, 3, "R", 1, "C", 0, packed("4", 0));
    for (uint32_t i = 0; letters[i]; i++)
        write_event(&writer, (struct test_event){(uint32_t)(letters[i] - 'A' + 1), i + 1,
                                                 .thread = 10, .timestamp = 1000 + i});
    struct text observation = observe(&writer);
    static struct text lines;
    text_truncate(&lines, 0);
    for (const char *at = text_string(&observation); (at = strstr(at, "\na\t")); at++)
        text_format(&lines, "%.*s;", (int)strcspn(at + 3, "\n"), at + 3);
    text_free(&observation);
    return text_string(&lines);
}

Test(behaviour_summary, events_that_trade_places_after_their_first_appearance)
{
    cr_expect_str_eq(neighbours_of("ABCABCABCABCABC"),
                     "an adjacent B\tbefore;an adjacent C\tafter;an adjacent C\tbefore;");
    cr_expect_str_eq(neighbours_of("ABCBACBACBACBAC"),
                     "an adjacent B\tafter;an adjacent C\tbefore;an adjacent C\tafter;");
}

Test(behaviour_summary, events_that_alternate_have_no_order)
{
    cr_expect_str_eq(neighbours_of("ABABABAB"), "");
}

Test(behaviour_summary, what_the_heap_decides_counts_only_if_most_cases_show_it)
{
    struct test_writer writer = {0};
    write_header(&writer, 8);
    write_metadata(&writer, 1, "Microsoft-Windows-DotNETRuntime", 10, "", 2, packed("4", 0));
    write_metadata(&writer, 2, "Microsoft-Windows-DotNETRuntime", 209, "", 0, packed("4", 0));
    write_event(&writer, (struct test_event){1, 1, .thread = 10, .timestamp = 1000, .activity = 1,
                                             .payload = packed("44288w4", 100000, 1, 7, 100000ULL,
                                                               512ULL, "T", 0)});
    write_event(&writer,
                (struct test_event){2, 2, .thread = 10, .timestamp = 1001,
                                    .payload = packed("22822248", 7, 1, 64ULL, 1, 3, 0, 1, 64ULL)});
    struct text observation = observe(&writer);
    assert_holds(text_string(&observation), "f\tAllocationKind\t\tu\t");
    assert_holds(text_string(&observation), "f\tValues.Index\t\tu\t");
    assert_holds(text_string(&observation), "f\tBucketKind\t\tx\t");
    cr_expect_gt(strstr(text_string(&observation), "$activity"),
                 strstr(text_string(&observation), "GCFitBucketInfo"));
    text_free(&observation);
}

Test(behaviour_summary, the_first_of_too_many_events_do_not_stand_for_all)
{
    for (uint32_t count = 25000; count <= 25001; count++) {
        struct test_writer writer = {0};
        write_header(&writer, 8);
        write_metadata(&writer, 1, "P", 1, "A", 0, packed("4", 0));
        for (uint32_t i = 1; i <= count; i++)
            write_event(&writer, (struct test_event){1, i, .thread = 10, .timestamp = 1000 + i});
        struct text observation = observe(&writer);
        assert_holds(text_string(&observation), "n\t2500");
        cr_expect_eq(strstr(text_string(&observation), "f\t$activity\t") != NULL, count == 25000);
        text_free(&observation);
    }
}
