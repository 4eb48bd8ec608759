// JUnit XML: a suite for each target and a test for each case. CI systems know only four states,
// so a known failure counts as skipped, and a case without a verdict as an error.
// It keeps to junit-10.xsd, against which Jenkins validates, and which forbids other attributes.
#include "compare/changes_json.h"
#include "report/changes_render.h"
#include "report/describe.h"
#include "report/markup.h"
#include "report/render.h"
#include "report/verdict.h"

#include <ctype.h>
#include <string.h>

struct totals {
    size_t tests;
    size_t failures;
    size_t errors;
    size_t skipped;
    double seconds;
};

static const char *element_of(enum row_status row_status)
{
    if (row_status_fails_run(row_status))
        return "failure";
    if (row_status_lacks_verdict(row_status))
        return "error";
    return row_status == ROW_PASSED ? NULL : "skipped";
}

static void append_attribute(struct text *out, const char *name, const char *value)
{
    text_format(out, " %s=\"", name);
    size_t start = out->length;
    text_append_safely(out, value);
    markup_xml(out, start);
    text_append_char(out, '"');
}

static void append_totals(struct text *out, const struct totals *totals)
{
    text_format(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" time=\"%.3f\"", totals->tests,
                totals->failures, totals->errors, totals->seconds);
}

static void append_problem(struct text *out, const struct row *row, const char *element)
{
    text_format(out, "      <%s message=\"%s: ", element, row_status_label(row->row_status));
    size_t start = out->length;
    describe_briefly(out, row);
    markup_xml(out, start);
    if (!row->expected)
        text_format(out, "\" type=\"%s", row_status_label(row->row_status));
    start = markup_start(out, "\">");
    describe_fully(out, row, 0);
    markup_xml(out, start);
    text_format(out, "</%s>\n", element);
}

static void append_case(struct text *out, const struct row *row, const char *suite,
                        struct totals *totals)
{
    // Azure Pipelines lists tests by name alone, so the name repeats the target.
    text_format(out, "    <testcase classname=\"%s\" name=\"", suite);
    size_t start = out->length;
    describe_name(out, row);
    markup_xml(out, start);
    text_format(out, " on %s\" time=\"%.3f\">\n", suite, row->seconds);

    const char *element = element_of(row->row_status);
    if (element) {
        append_problem(out, row, element);
    } else if (row->result.measurements.count > 0 || row->attempts.count > 1) {
        start = markup_start(out, "      <system-out>");
        describe_fully(out, row, 0);
        markup_xml(out, start);
        text_append(out, "</system-out>\n");
    }
    text_append(out, "    </testcase>\n");
    totals->tests++;
    totals->failures += row_status_fails_run(row->row_status);
    totals->errors += row_status_lacks_verdict(row->row_status);
    totals->skipped += element && strcmp(element, "skipped") == 0;
    totals->seconds += row->seconds;
}

// Reports an error of the whole suite as a test case, so that it does not look like a clean run.
static void append_suite_error(struct text *out, const char *suite, const char *name,
                               const char *cause, struct totals *totals)
{
    text_format(out, "    <testcase classname=\"%s\" name=\"%s on %s\" time=\"0\">\n", suite, name,
                suite);
    text_append(out, "      <error type=\"error\"");
    append_attribute(out, "message", cause);
    text_append(out, "/>\n    </testcase>\n");
    totals->tests++;
    totals->errors++;
}

static void append_properties(struct text *out, const struct document_target *target)
{
    struct text command = {0};
    describe_command(&command, target);
    const char *const properties[][2] = {{"runtime", target->runtime},
                                         {"version", target->version},
                                         {"build", target->build},
                                         {"hash", target->hash},
                                         {"os", target->os},
                                         {"arch", target->arch},
                                         {"command", text_string(&command)}};
    text_append(out, "    <properties>\n");
    for (size_t i = 0; i < COUNT_OF(properties); i++) {
        if (!*properties[i][1])
            continue;
        text_format(out, "      <property name=\"%s\"", properties[i][0]);
        append_attribute(out, "value", properties[i][1]);
        text_append(out, "/>\n");
    }
    text_append(out, "    </properties>\n");
    out->failed |= command.failed;
    text_free(&command);
}

// The name with only the major version: dotnet@10.0.12/linux-arm64 gives dotnet@10/linux-arm64, and
// dotnet:FOLDER gives "coreclr 10".
static void append_major_name(struct text *out, const struct document_target *target)
{
    bool is_folder = text_starts_with(target->name, "dotnet:") && *target->version;
    const char *at = strrchr(target->name, '@');
    if (!is_folder && !(at && isdigit((unsigned char)at[1]))) {
        text_append_safely(out, target->name);
        return;
    }
    const char *version = is_folder ? target->version : at + 1;
    if (is_folder)
        text_format_safely(out, "%s ", target->runtime);
    else
        text_append_printable(out, target->name, (size_t)(version - target->name));
    text_append_printable(out, version, strcspn(version, "./"));
    text_append_safely(out, strchrnul(version, '/'));
}

// CI systems keep a test's history by its name, which must therefore survive a new patch. Only
// targets with the same major version in one run need their whole names.
static void append_stable_name(struct text *name, const struct document *document,
                               const struct document_target *target)
{
    append_major_name(name, target);
    struct text other = {0};
    bool is_shared = false;
    for (size_t i = 0; !is_shared && i < document->target_count; i++) {
        text_truncate(&other, 0);
        append_major_name(&other, &document->targets[i]);
        is_shared =
            &document->targets[i] != target && strcmp(text_string(&other), text_string(name)) == 0;
    }
    text_free(&other);
    if (is_shared) {
        text_truncate(name, 0);
        describe_target(name, document, target);
    }
}

static void append_suite(struct text *out, const struct document *document,
                         const struct document_target *target, struct totals *all)
{
    struct text name = {0};
    append_stable_name(&name, document, target);
    markup_xml(&name, 0);
    struct text cases = {0};
    struct totals totals = {0};
    append_properties(&cases, target);
    if (*target->error)
        append_suite_error(&cases, text_string(&name), "start", target->error, &totals);
    for (size_t i = 0; !*target->error && i < document->rows.count; i++) {
        if (document->rows.items[i].target == target)
            append_case(&cases, &document->rows.items[i], text_string(&name), &totals);
    }
    if (verdict_lacks_checks(document, target))
        append_suite_error(&cases, text_string(&name), "checks", "every case is unsupported",
                           &totals);
    if (document->partial)
        append_suite_error(&cases, text_string(&name), "finish", "the run was interrupted",
                           &totals);

    text_format(out, "  <testsuite name=\"%s\"", text_string(&name));
    append_totals(out, &totals);
    text_format(out, " skipped=\"%zu\"", totals.skipped);
    if (*document->started)
        append_attribute(out, "timestamp", document->started);
    text_format(out, ">\n%s  </testsuite>\n", text_string(&cases));
    all->tests += totals.tests;
    all->failures += totals.failures;
    all->errors += totals.errors;
    out->failed |= name.failed || cases.failed;
    text_free(&name);
    text_free(&cases);
}

static void append_change(struct text *out, const json_t *entry)
{
    size_t start = markup_start(out, "    <testcase classname=\"baseline\" name=\"changed ");
    changes_append_title(out, entry);
    markup_xml(out, start);
    start = markup_start(out, "\" time=\"0\">\n      <failure type=\"change\" message=\"");
    text_format_safely(out, "%s -> %s", changes_json_text(entry, "old"),
                       changes_json_text(entry, "new"));
    markup_xml(out, start);
    start = markup_start(out, "\">");
    changes_append_details(out, entry);
    markup_xml(out, start);
    text_append(out, "</failure>\n    </testcase>\n");
}

// A suite with a failed test for each unexpected change, or else with one that passed.
static void append_changes(struct text *out, const json_t *changes, struct totals *all)
{
    size_t count = changes_json_count_unexpected(changes), index = 0;
    struct totals totals = {count > 0 ? count : 1, .failures = count};
    text_append(out, "  <testsuite name=\"baseline\"");
    append_totals(out, &totals);
    text_append(out, " skipped=\"0\">\n");
    for (const json_t *entry; (entry = changes_next_unexpected(changes, &index));)
        append_change(out, entry);
    if (count == 0)
        text_append(out, "    <testcase classname=\"baseline\" name=\"behaviour against the "
                         "baseline\" time=\"0\"/>\n");
    text_append(out, "  </testsuite>\n");
    all->tests += totals.tests;
    all->failures += totals.failures;
}

void render_junit(struct text *out, const struct document *document)
{
    struct text suites = {0};
    struct totals totals = {.seconds = document->seconds};
    for (size_t i = 0; i < document->target_count; i++)
        append_suite(&suites, document, &document->targets[i], &totals);
    if (document->changes)
        append_changes(&suites, document->changes, &totals);
    text_append(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"epconform\"");
    append_totals(out, &totals);
    text_format(out, ">\n%s</testsuites>\n", text_string(&suites));
    out->failed |= suites.failed;
    text_free(&suites);
}
