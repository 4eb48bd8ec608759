// Applies the invariants to one trace, marks the known defects, and prints the report.
#include "doctor/semantic_check.h"

#include "check/invariants.h"
#include "result/fields.h"
#include "run/expected.h"
#include "trace/check.h"
#include "trace/output.h"

#include <inttypes.h>
#include <string.h>

enum {
    MOST_NAMED = 4, // invariants that do not apply for one reason
};

struct semantic_run {
    struct definitions definitions;
    struct semantic_report report;
    struct result result; // a failure for each violation, in the same order
    size_t known_count;
    const struct semantic_notes *note_source;
    struct record notes;
};

static bool mark_known_defects(struct semantic_run *run, struct error *error)
{
    const struct semantic_runtime *runtime = &run->report.runtime;
    ARRAY_FOR_EACH(const struct semantic_violation, violation, &run->report.violations)
        invariants_report_violation(violation, NULL, &run->result);
    if (run->result.outcome == OUTCOME_ERROR)
        return FAIL_MEMORY(error);
    bool loaded = expected_cover_for_runtime(&run->definitions, runtime, &run->result, error);
    ARRAY_FOR_EACH(const struct failure, failure, &run->result.failures)
        run->known_count += failure->known != NULL;
    return loaded;
}

static void describe_runtime(const struct semantic_runtime *runtime, struct text *text)
{
    const char *parts[] = {runtime->name, runtime->version, runtime->os, runtime->arch};
    text_append(text, "runtime    ");
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i])
            text_format_safely(text, " %s", parts[i]);
    }
    if (!runtime->name)
        text_append(text, runtime->version || runtime->os ? "; its kind is" : "");
    text_append(text,
                runtime->name ? "\n" : " not named by the trace, so no known defect is marked\n");
}

static void describe_violation(const struct semantic_violation *violation,
                               const struct failure *failure, struct text *text)
{
    text_format(text, "\n%s %s: %s\n", failure->known ? "KNOWN" : "VIOLATED",
                violation->invariant->name, violation->invariant->rule);
    text_format(text, "  %s/%s, %" PRIu64 " of %" PRIu64 " times\n  expected  %s\n",
                violation->provider, violation->event, violation->count, violation->checked,
                violation->requirement);
    text_format(text, "  actual    %s (byte %" PRIu64 ")\n", violation->message, violation->offset);
    if (failure->known)
        text_format(text, "  known     %s%s%s\n", failure->known, *failure->link ? " " : "",
                    failure->link);
}

// One known defect may show in dozens of events, which would bury the rest of the report.
static void describe_violations(const struct semantic_run *run, struct text *text)
{
    const struct semantic_violation *violations = run->report.violations.items;
    const struct failure *failures = run->result.failures.items;
    for (size_t i = 0; i < run->report.violations.count; i++) {
        if (i > 0 && failures[i].known && failures[i - 1].known &&
            violations[i].invariant == violations[i - 1].invariant &&
            strcmp(failures[i].known, failures[i - 1].known) == 0)
            text_format(text, "  also in   %s/%s, %" PRIu64 " of %" PRIu64 " times\n",
                        violations[i].provider, violations[i].event, violations[i].count,
                        violations[i].checked);
        else
            describe_violation(&violations[i], &failures[i], text);
    }
}

// Lists the invariants that did not apply, grouped by the reason.
static void describe_unchecked(const struct semantic_run *run, struct text *text)
{
    const struct invariants *invariants = &run->definitions.invariants;
    struct map listed = {0};
    for (size_t i = 0; i < invariants->all.count; i++) {
        const char *reason = run->report.verdicts[i].not_applicable;
        const size_t *first = reason ? map_insert(&listed, reason, strlen(reason), i) : NULL;
        if (!first || *first != i)
            continue;
        text_append(text, listed.count == 1 ? "\nNot applicable, because\n" : "");
        text_format(text, "  %s:", reason);
        size_t names_start = text->length, count = 0;
        for (size_t j = i; j < invariants->all.count; j++) {
            const char *other = run->report.verdicts[j].not_applicable;
            if (other && strcmp(other, reason) == 0 && ++count <= MOST_NAMED)
                text_format(text, " %s", invariants->all.items[j].name);
        }
        if (count > MOST_NAMED) {
            text_truncate(text, names_start);
            text_format(text, " %zu invariants, which --json names", count);
        }
        text_append_char(text, '\n');
    }
    map_free(&listed);
}

static bool print_text(const struct semantic_run *run, const struct trace_input *input, bool is_ok,
                       struct error *error)
{
    const struct semantic_report *report = &run->report;
    size_t held = 0, unchecked = 0, count = run->definitions.invariants.all.count;
    for (size_t i = 0; i < count; i++) {
        unchecked += report->verdicts[i].not_applicable != NULL;
        held += !report->verdicts[i].not_applicable && report->verdicts[i].violations == 0;
    }
    struct text text = {0};
    describe_runtime(&report->runtime, &text);
    ARRAY_FOR_EACH(const struct record_entry, note, &run->notes.entries)
        text_format_safely(&text, "%-11s %s\n", note->key, note->value);
    trace_check_describe(input->summary, &text);
    text_format(&text, "semantic    %zu hold, %zu violated, %zu not applicable\n", held,
                count - held - unchecked, unchecked);
    describe_unchecked(run, &text);
    describe_violations(run, &text);
    const char *verdict = run->known_count > 0 ? "ok apart from known defects" : "ok";
    trace_check_conclude(input, is_ok ? verdict : "FAILED", &text);
    return output_print_text(&text, error);
}

static json_t *violation_json(const struct semantic_violation *violation,
                              const struct failure *failure)
{
    json_t *object = json_object();
    fields_put_text(&object, "provider", violation->provider);
    fields_put_text(&object, "event", violation->event);
    fields_put_text(&object, "field", *violation->field ? violation->field : NULL);
    fields_put(&object, "count", json_integer((json_int_t)violation->count));
    fields_put(&object, "offset", json_integer((json_int_t)violation->offset));
    fields_put_text(&object, "expected", violation->requirement);
    fields_put_text(&object, "actual", violation->message);
    fields_put_text(&object, "known", failure->known);
    fields_put_text(&object, "link", *failure->link ? failure->link : NULL);
    return object;
}

static json_t *invariant_json(const struct semantic_run *run, size_t index)
{
    const struct invariant *invariant = &run->definitions.invariants.all.items[index];
    const struct semantic_verdict *verdict = &run->report.verdicts[index];
    json_t *object = json_object(), *violations = json_array();
    bool is_known = true;
    for (size_t i = 0; i < run->report.violations.count; i++) {
        const struct failure *failure = &run->result.failures.items[i];
        if (run->report.violations.items[i].invariant != invariant)
            continue;
        is_known &= failure->known != NULL;
        fields_append(&violations, violation_json(&run->report.violations.items[i], failure));
    }
    const char *status = verdict->violations == 0 ? "holds" : is_known ? "known" : "violated";
    fields_put_text(&object, "name", invariant->name);
    fields_put_text(&object, "rule", invariant->rule);
    fields_put_text(&object, "status", verdict->not_applicable ? "not-applicable" : status);
    fields_put_text(&object, "reason", verdict->not_applicable);
    fields_put(&object, "checked", json_integer((json_int_t)verdict->checked));
    fields_put(&object, "violations", violations);
    return object;
}

static bool print_json(const struct semantic_run *run, const struct trace_input *input, bool is_ok,
                       struct error *error)
{
    json_t *document = trace_check_json(input->summary);
    json_t *runtime = json_object(), *invariants = json_array();
    fields_put_text(&runtime, "name", run->report.runtime.name);
    fields_put_text(&runtime, "version", run->report.runtime.version);
    fields_put_text(&runtime, "os", run->report.runtime.os);
    fields_put_text(&runtime, "arch", run->report.runtime.arch);
    for (size_t i = 0; i < run->definitions.invariants.all.count; i++)
        fields_append(&invariants, invariant_json(run, i));
    fields_put(&document, "ok", json_boolean(is_ok));
    fields_put(&document, "runtime", runtime);
    ARRAY_FOR_EACH(const struct record_entry, note, &run->notes.entries)
        fields_put_text(&document, note->key, note->value);
    fields_put(&document, "semantic", invariants);
    return output_print_json(document, error);
}

static enum trace_outcome judge(struct semantic_run *run, const struct trace_input *input,
                                const struct semantic_options *options,
                                const struct trace_request *request, struct error *error)
{
    if (!definitions_load(&run->definitions, error) ||
        !semantic_check(&run->definitions.invariants, input->reader, options, &run->report, error))
        return TRACE_UNUSABLE;
    enum trace_outcome outcome = trace_check_outcome(input, &request->manifests, error);
    if (outcome == TRACE_UNUSABLE || !mark_known_defects(run, error))
        return TRACE_UNUSABLE;
    bool is_ok = outcome == TRACE_CLEAN && run->known_count == run->report.violations.count;
    if (run->note_source)
        is_ok &= run->note_source->add(run->note_source->context, input->summary, &run->notes);
    if (!(request->as_json ? print_json : print_text)(run, input, is_ok, error))
        return TRACE_UNUSABLE;
    return is_ok ? TRACE_CLEAN : TRACE_HAS_PROBLEMS;
}

enum trace_outcome semantic_check_source(struct nettrace_source source, const char *name,
                                         const struct semantic_options *options,
                                         const struct semantic_notes *notes,
                                         const struct trace_request *request, struct error *error)
{
    struct trace_input input = {.name = name};
    input.reader = nettrace_reader_create(
        source, (struct nettrace_options){.lookup = catalogue_lookup(&request->catalogue)});
    if (!input.reader) {
        error_set(error, "out of memory");
        return TRACE_UNUSABLE;
    }
    input.summary = nettrace_reader_summary(input.reader);
    struct semantic_run run = {.note_source = notes};
    enum trace_outcome outcome = judge(&run, &input, options, request, error);
    record_free(&run.notes);
    result_free(&run.result);
    semantic_report_free(&run.report);
    definitions_free(&run.definitions);
    nettrace_reader_free(input.reader);
    return outcome;
}

enum trace_outcome trace_run_semantic_check(struct trace_request *request, struct error *error)
{
    struct trace_input input;
    enum trace_outcome outcome = TRACE_UNUSABLE;
    if (trace_input_open(&input, request->paths[0], error))
        outcome =
            semantic_check_source((struct nettrace_source){.descriptor = input.descriptor},
                                  input.name, &(struct semantic_options){0}, NULL, request, error);
    trace_input_close(&input);
    return outcome;
}
