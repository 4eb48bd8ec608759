#include "run/expected.h"
#include "yaml/test_yaml.h"

#include <string.h>

TestSuite(expected, .timeout = 120);

static const struct failure miscount = {
    .check = "count",
    .kind = FAILURE_MISMATCH,
    .expected = "4",
    .actual = "10 events",
    .values = {{"count", NULL, 10}, {"event", "Tick", 0}},
};
static const struct failure crash = {
    .check = "process", .kind = FAILURE_CRASH, .expected = "0", .actual = "exit status SIGSEGV"};

// What the entries make of a result of a/b [ipc] on version 10.0.12 of "host". Frees the result.
static const char *status_of(const char *entries, struct result result)
{
    static const char *const names[ROW_COUNT] = {"<unsupported>",     "<passed>", "<known>",
                                                 "<inconclusive>",    "<error>",  "<stale>",
                                                 "<unexpected pass>", "<failed>"};
    struct error error;
    struct target target = {.name = "host", .version = "10.0.12"};
    struct row row = {.result = result};
    const struct node *document = test_yaml(arena_format(&test_arena, "failures: [%s]", entries));
    cr_assert(known_parse(NULL, document, &test_arena, &target.known, &error), "%s", error.message);
    expected_apply(&target, "a/b", &(struct scenario_case){.name = "ipc"}, &row);
    enum row_status row_status = row_status_of(&row);
    cr_expect_eq(row.expected, row_status <= ROW_KNOWN_FAILURE, "%s", entries);
    result_free(&row.result);
    target_free(&target);
    return names[row_status];
}

static const char *entry(const char *keys)
{
    return arena_format(&test_arena, "{scenario: a/b, reason: r, %s}", keys);
}

static const char *after_a_miscount(const char *keys)
{
    struct result result = {0};
    result_fail(&result, miscount);
    return status_of(entry(keys), result);
}

static const char *after_a_miscount_and_a_crash(const char *entries)
{
    struct result result = {0};
    result_fail(&result, miscount);
    result_fail(&result, crash);
    return status_of(entries, result);
}

Test(expected, an_entry_covers_only_its_cases_targets_and_versions)
{
    static const struct example examples[] = {
        {"check: count", "<known>"},
        {"check: count, case: [startup, 'i*']", "<known>"},
        {"check: count, case: startup", "<failed>"},
        {"check: count, target: 'h*'", "<known>"},
        {"check: count, target: other", "<failed>"},
        {"check: count, versions: '>=10.0.12'", "<known>"},
        {"check: count, versions: '<10.0.12'", "<failed>"},
    };
    assert_examples(after_a_miscount, examples);
}

Test(expected, an_entry_covers_only_the_failure_that_it_pins)
{
    static const struct example examples[] = {
        {"check: count, kind: [crash, mismatch]", "<known>"},
        {"check: count, kind: crash", "<failed>"},
        {"check: count, values: {count: {min: 5}, event: Tick}", "<known>"},
        {"check: count, values: {count: 0}", "<failed>"},
        {"check: count, values: {event: Tock}", "<failed>"},
        {"check: count, values: {other: 10}", "<failed>"},
        {"check: count, actual: 10 came", "<known>"},
        {"check: count, actual: '0'", "<failed>"},
        {"check: count, actual: 10 cam", "<failed>"},
    };
    assert_examples(after_a_miscount, examples);
}

// From "ACTUAL OF TODAY|WHAT THE ENTRY SAYS".
static const char *after_a_message(const char *texts)
{
    size_t length = strcspn(texts, "|");
    struct result result = {0};
    result_fail(&result,
                (struct failure){.check = "c", .actual = arena_copy(&test_arena, texts, length)});
    return status_of(
        entry(arena_format(&test_arena, "check: c, actual: \"%s\"", texts + length + 1)), result);
}

// fixtures/released has the other messages.
Test(expected, format_1_matches_messages_as_they_were_worded)
{
    static const struct example examples[] = {
        {"4 events, of which 2 lost|4, of which 2 lost", "<known>"},
        {"4 events, of which 2 lost|4, of which 3 lost", "<failed>"},
        {"in session b, 1 lost event|in session b, 1 were lost", "<known>"},
        {"s is a in b in Stop, which has no stop event|s is a in b in a Stop that never stopped",
         "<known>"},
        {"n is 1 in Stop, but 2 in its start event Start|n is 1 in Stop, and 2 in the open Start",
         "<known>"},
        {"n is 1 in Stop, but the matching event comes later|a Stop, and its match comes only "
         "later",
         "<known>"},
        {"$activity is 01 in more than one Start|01, which an earlier Start had", "<known>"},
        {"n is [[1], 2] in 2 events; the first difference is at event 1|[[1], 2], which differs at "
         "item 1",
         "<known>"},
        {"n is [1] in 1 event; the first difference is at event 2|differs at item 1", "<failed>"},
        {"measured 80 ms (10th percentile of 9 intervals; median 81 ms); the trace header says 80 "
         "ms|among 9; median 81 ms); the header says 80 ms",
         "<known>"},
    };
    assert_examples(after_a_message, examples);
}

Test(expected, each_listed_check_must_fail_and_no_other_may)
{
    static const struct example examples[] = {
        {"check: [count, order]", "<stale>"},
        {"check: count, may-also-fail: order", "<known>"},
        {"check: order, may-also-fail: count", "<stale>"},
        {"check: order", "<failed>"},
    };
    assert_examples(after_a_miscount, examples);
    cr_expect_str_eq(after_a_miscount_and_a_crash(entry("check: count")), "<failed>");
    cr_expect_str_eq(after_a_miscount_and_a_crash(entry("check: [process, count], kind: crash")),
                     "<known>");
    const char *both =
        arena_format(&test_arena, "%s, %s", entry("check: count"), entry("check: process"));
    cr_expect_str_eq(after_a_miscount_and_a_crash(both), "<known>");
}

Test(expected, an_entry_is_not_stale_while_its_check_fails_in_another_known_way)
{
    struct result result = {0};
    result_fail(&result, miscount);
    const char *both =
        arena_format(&test_arena, "%s, %s", entry("check: count, values: {count: 0}"),
                     entry("check: count, values: {count: 10}"));
    cr_expect_str_eq(status_of(both, result), "<known>");
}

Test(expected, a_pass_is_expected_unless_an_entry_says_otherwise)
{
    cr_expect_str_eq(status_of("", (struct result){0}), "<passed>");
    cr_expect_str_eq(status_of(entry("check: count"), (struct result){0}), "<unexpected pass>");
}

Test(expected, an_entry_gives_no_verdict_to_a_case_that_has_none)
{
    struct result unsupported = {0}, error = {0}, unsure = {0};
    result_unsupported(&unsupported, "why");
    result_error(&error, ERROR_CAUSE_SETUP, "why");
    result_inconclusive(&unsure, "why");
    result_fail(&unsure, miscount);
    cr_expect_str_eq(status_of(entry("check: count"), unsupported), "<unsupported>");
    cr_expect_str_eq(status_of(entry("check: count"), error), "<error>");
    cr_expect_str_eq(status_of(entry("check: count"), unsure), "<inconclusive>");
}
