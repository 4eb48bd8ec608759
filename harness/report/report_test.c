#include "compare/compare.h"
#include "report/render.h"
#include "result/document_json.h"

#include <criterion/criterion.h>
#include <string.h>

TestSuite(report, .timeout = 120);

// Documents are written with ' for ", to stay readable.
static bool parse(struct document *document, struct error *error, const char *json)
{
    char *copy = strdup(json);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    bool parsed = document_parse(document, copy, strlen(copy), error);
    free(copy);
    return parsed;
}

// A run with one case that has these keys, after one that passes.
static struct document run_with(const char *keys)
{
    struct document document = {0};
    struct error error;
    char json[1024];
    snprintf(json, sizeof json,
             "{'format': 1, 'results': ["
             "{'scenario': 'a/a', 'case': 'x', 'target': 't', 'outcome': 'pass', 'expected': true},"
             "{'scenario': 'a/b', 'case': 'x', 'target': 't', %s}]}",
             keys);
    cr_assert(parse(&document, &error, json), "%s", error.message);
    return document;
}

#define CASE "'scenario': 'a/b', 'case': 'x', 'target': 't'"
#define PASS "'outcome': 'pass', 'expected': true"
#define FAILS "'outcome': 'fail', 'expected': false"
#define KNOWN "'outcome': 'fail', 'expected': true"
#define UNSUPPORTED "'outcome': 'unsupported', 'expected': true"
#define INCONCLUSIVE "'outcome': 'inconclusive', 'expected': false"
#define UNEXPECTED_PASS "'outcome': 'pass', 'expected': false"
#define BY(check, kind)                                                                            \
    ", 'failures': [{'check': '" check "', 'kind': '" kind "', 'expected': '', 'actual': ''}]"

Test(report, damaged_documents_are_refused_with_the_reason)
{
    static const char *const refusals[][2] = {
        {"", "the file is empty"},
        {"{'format': 1, 'results': [", "cut short at line 1"},
        {"<xml/>", "not valid JSON at line 1, column 1"},
        {"{'format': 1, 'format': 1}", "duplicate object key"},
        {"[]", "no 'format' number"},
        {"{'format': '1'}", "no 'format' number"},
        {"{'format': 2}", "format 2 is newer"},
        {"{'format': 1}", "'results' is missing"},
        {"{'format': 1, 'results': {}}", "'results' must be an array"},
        {"{'format': 1, 'results': [], 'partial': 1}", "'partial' must be true or false"},
        {"{'format': 1, 'results': [], 'plan': {'cases': -1}}", "plan: 'cases' must be a whole"},
        {"{'format': 1, 'results': [], 'shard': {'index': 3, 'count': 2}}", "no shard 3 of 2"},
        {"{'format': 1, 'results': [], 'targets': [{'name': 't'}, {'name': 't'}]}", "listed twice"},
        {"{'format': 1, 'results': [{" CASE ", " PASS "}], 'plan': {'cases': 2}}",
         "hold 1 cases, but their plan has 2"},
        {"{'format': 1, 'results': [], 'shard': {'index': 1, 'count': 2, 'cases': 1}}",
         "their plan has 1"},
        {"{'format': 1, 'results': [7]}", "results[0]: expected a JSON object"},
        {"{'format': 1, 'results': [{" CASE "}]}", "results[0]: 'outcome' is missing"},
        {"{'format': 1, 'results': [{" CASE ", 'outcome': 'pas', 'expected': true}]}",
         "unknown outcome 'pas'; did you mean 'pass'?"},
        {"{'format': 1, 'results': [{" CASE ", " FAILS ", 'failures': [{'check': 'c'}]}]}",
         "results[0]: failures[0]: 'expected' is missing"},
        {"{'format': 1, 'results': [{" CASE ", " PASS ", 'attempts': [1]}]}", "array of strings"},
        {"{'format': 1, 'results': [{" CASE ", " PASS "}], 'scenarios': {'a/b': {'title': 1}}}",
         "scenarios: a/b: 'title' must be a string"},
        {"{'format': 1, 'results': [{" CASE ", " PASS "}, {" CASE ", " FAILS "}]}",
         "case x of a/b on t is there twice"},
    };
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        struct document document = {0};
        struct error error = {{0}};
        cr_expect_not(parse(&document, &error, refusals[i][0]), "%s", refusals[i][0]);
        cr_expect_not_null(strstr(error.message, refusals[i][1]), "got: %s", error.message);
        document_free(&document);
    }
}

Test(report, each_status_gives_its_exit_status)
{
    static const struct {
        const char *keys;
        enum row_status row_status;
        enum verdict verdict;
    } rows[] = {
        {PASS ", 'a_later_key': {}", ROW_PASSED, VERDICT_AS_EXPECTED},
        {KNOWN, ROW_KNOWN_FAILURE, VERDICT_AS_EXPECTED},
        {UNSUPPORTED, ROW_UNSUPPORTED, VERDICT_AS_EXPECTED},
        {FAILS, ROW_FAILED, VERDICT_UNEXPECTED},
        {UNEXPECTED_PASS, ROW_UNEXPECTED_PASS, VERDICT_UNEXPECTED},
        {FAILS ", 'stale': [{}], 'failures': [{'check': 'c', 'expected': '', 'actual': '', "
               "'known': 'why'}]",
         ROW_STALE, VERDICT_UNEXPECTED},
        {FAILS ", 'stale': [{}], 'failures': [{'check': 'c', 'expected': '', 'actual': ''}]",
         ROW_FAILED, VERDICT_UNEXPECTED},
        {INCONCLUSIVE, ROW_INCONCLUSIVE, VERDICT_NONE},
        {"'outcome': 'error', 'expected': false", ROW_ERROR, VERDICT_NONE},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct document document = run_with(rows[i].keys);
        cr_expect_eq(document.rows.items[1].row_status, rows[i].row_status, "%s", rows[i].keys);
        cr_expect_eq(verdict_of(&document), rows[i].verdict, "%s", rows[i].keys);
        document.partial = true;
        cr_expect_eq(verdict_of(&document),
                     rows[i].verdict == VERDICT_UNEXPECTED ? VERDICT_UNEXPECTED : VERDICT_NONE);
        document_free(&document);
    }
}

Test(report, each_change_has_its_class_and_verdicts)
{
    static const struct {
        const char *old;
        const char *new;
        enum change change;
        enum verdict verdict;
        enum verdict verdict_if_it_must_be_fixed;
    } rows[] = {
        {PASS, PASS, CHANGE_UNCHANGED, 0, 1},
        {KNOWN, PASS, CHANGE_FIXED, 0, 0},
        {FAILS, UNEXPECTED_PASS, CHANGE_FIXED, 0, 0},
        {PASS, KNOWN, CHANGE_REGRESSED, 1, 1},
        {PASS, UNSUPPORTED, CHANGE_REGRESSED, 1, 1},
        {KNOWN, FAILS, CHANGE_STILL_FAILING, 0, 1},
        {FAILS, UNSUPPORTED, CHANGE_REMOVED, 0, 1},
        {UNSUPPORTED, PASS, CHANGE_ADDED, 0, 1},
        {PASS, INCONCLUSIVE, CHANGE_UNDECIDED, 3, 3},
        {INCONCLUSIVE, FAILS, CHANGE_UNDECIDED, 3, 1},
        {INCONCLUSIVE, PASS, CHANGE_UNDECIDED, 0, 3},
        {UNSUPPORTED, FAILS, CHANGE_REGRESSED, 1, 1},
        {UNSUPPORTED, KNOWN, CHANGE_ADDED, 0, 1},
        {FAILS BY("deadline", ""), PASS, CHANGE_UNDECIDED, 0, 3},
        {FAILS BY("deadline", "hang") ", 'attempts': ['fail', 'pass']", PASS, CHANGE_UNDECIDED, 0,
         3},
        {FAILS BY("deadline", "hang") ", 'attempts': ['fail', 'fail']", PASS, CHANGE_FIXED, 0, 0},
        {KNOWN
         ", 'failures': [{'check': 'deadline', 'expected': '', 'actual': '', 'known': 'why'}]",
         PASS, CHANGE_FIXED, 0, 0},
        {FAILS BY("deadline", "hang"), FAILS BY("count", "mismatch"), CHANGE_UNDECIDED, 3, 1},
        {FAILS BY("count", "mismatch"), FAILS BY("order", "mismatch"), CHANGE_REGRESSED, 1, 1},
        {FAILS BY("gc", "missing-verb"), FAILS BY("order", "mismatch"), CHANGE_STILL_FAILING, 0, 1},
        {FAILS BY("process", "exit"), FAILS BY("process", "crash"), CHANGE_REGRESSED, 1, 1},
        {FAILS BY("process", "crash"), FAILS BY("process", "exit"), CHANGE_STILL_FAILING, 0, 1},
        {FAILS, FAILS ", 'reason': 'too busy'", CHANGE_UNDECIDED, 3, 1},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct document old = run_with(rows[i].old);
        struct document new = run_with(rows[i].new);
        struct comparison comparison = {0};
        struct error error;
        cr_assert(comparison_make(&comparison, &old, &new, NULL, &error));
        cr_expect_eq(comparison.cases.items[1].change, rows[i].change, "row %zu", i);
        cr_expect_eq(comparison_verdict(&comparison), rows[i].verdict, "row %zu", i);
        cr_assert(comparison_require_fix(&comparison, "a/b", &error));
        cr_expect_eq(comparison_verdict(&comparison), rows[i].verdict_if_it_must_be_fixed,
                     "row %zu", i);
        comparison_free(&comparison);
        document_free(&old);
        document_free(&new);
    }
}

Test(report, control_characters_reach_no_report)
{
    static void (*const renderers[])(struct text *, const struct document *) = {
        render_junit, render_tap, render_markdown};
    struct document document = run_with(FAILS ", 'reason': 'a\\u001b[2J\\r\\u202e\\uffffb'");
    for (size_t i = 0; i < COUNT_OF(renderers); i++) {
        struct text out = {0};
        renderers[i](&out, &document);
        cr_expect_not_null(strstr(text_string(&out), "a\\x1b[2J\\r\\u202e\\uffffb"));
        cr_expect_null(strpbrk(text_string(&out), "\033\r"));
        text_free(&out);
    }
    document_free(&document);
}
