#include "result/result_json.h"

#include "base/suggest.h"

#include <math.h>
#include <string.h>

static json_t *write_value(const struct named_value *value)
{
    if (value->text)
        return json_string(value->text);
    bool is_whole = value->number == floor(value->number) && fabs(value->number) <= 0x1p53;
    return is_whole ? json_integer((json_int_t)value->number) : json_real(value->number);
}

static json_t *write_failure(const struct failure *failure)
{
    json_t *values = json_object();
    for (size_t i = 0; i < FAILURE_MOST_VALUES && failure->values[i].name; i++)
        fields_put(&values, failure->values[i].name, write_value(&failure->values[i]));
    json_t *object = json_pack("{s:s, s:s, s:s}", "check", failure->check, "expected",
                               failure->expected, "actual", failure->actual);
    fields_put_text(&object, "kind", failure_kind_names[failure->kind]);
    fields_put_filled(&object, "values", values);
    fields_put_text(&object, "file", failure->file);
    if (failure->line > 0)
        fields_put(&object, "line", json_integer((json_int_t)failure->line));
    fields_put_text(&object, "source", failure->source);
    fields_put_text(&object, "detail", failure->detail);
    if (failure->known)
        fields_put(&object, "known", json_string(failure->known));
    fields_put_text(&object, "nature", failure->nature);
    fields_put_text(&object, "link", failure->link);
    fields_put_text(&object, "rule", failure->rule);
    return object;
}

static void put_charts(json_t **object, const struct result *result)
{
    if (result->gaps_ms.count > 0) {
        json_t *gaps = json_array();
        for (size_t i = 0; i < result->gaps_ms.count; i++)
            fields_append(&gaps, json_real(result->gaps_ms.items[i]));
        json_t *chart = json_pack("{s:f, s:o}", "expected_ms", result->expected_gap_ms, "ms", gaps);
        if (result->gap_count > 0)
            fields_put(&chart, "count", json_integer((json_int_t)result->gap_count));
        fields_put(object, "gaps", chart);
    }
    json_t *timeline = json_array();
    ARRAY_FOR_EACH(const struct span, span, &result->timeline)
        fields_append(&timeline, json_pack("{s:s, s:s, s:I, s:f, s:f}", "thread", span->thread,
                                           "label", span->label, "depth", (json_int_t)span->depth,
                                           "start_ms", span->start_ms, "end_ms", span->end_ms));
    fields_put_filled(object, "timeline", timeline);
}

static void put_proofs(json_t **object, const struct result *result)
{
    json_t *proofs = json_array();
    ARRAY_FOR_EACH(const struct proof, proof, &result->proofs)
        fields_append(&proofs,
                      json_pack("{s:s, s:I, s:I, s:s, s:s}", "check", proof->check, "line",
                                (json_int_t)proof->line, "column", (json_int_t)proof->column,
                                "claim", proof->claim, "fails_when", proof->fails_when));
    fields_put_filled(object, "proofs", proofs);
}

void result_put(json_t **object, const struct result *result)
{
    fields_put_text(object, "outcome", outcome_names[result->outcome]);
    fields_put_text(object, "reason", result->reason);
    fields_put_text(object, "excuse", error_cause_names[result->error_cause]);
    json_t *failures = json_array();
    for (size_t i = 0; i < result->failures.count; i++)
        fields_append(&failures, write_failure(&result->failures.items[i]));
    fields_put_filled(object, "failures", failures);
    json_t *measurements = json_array();
    ARRAY_FOR_EACH(const struct measurement, figure, &result->measurements)
        fields_append(&measurements, json_pack("{s:s, s:f, s:s}", "name", figure->name, "value",
                                               figure->value, "unit", figure->unit));
    fields_put_filled(object, "measurements", measurements);
    put_charts(object, result);
    put_proofs(object, result);
    fields_put_text(object, "kept", result->kept);
    fields_put_text(object, "not_kept", result->not_kept);
    struct names events = {result->events_read.items, result->events_read.count};
    fields_put_filled(object, "events_read", fields_of_names(&events));
    struct names judged = {result->fields_read.items, result->fields_read.count};
    fields_put_filled(object, "fields_read", fields_of_names(&judged));
}

static void read_values(struct fields *fields, void *failure)
{
    const char *name;
    json_t *value;
    json_object_foreach(fields->object, name, value) {
        if (json_is_number(value))
            failure_add_number(failure, name, json_number_value(value));
        else
            failure_add_text(failure, name, fields_string(fields, name));
    }
}

// Release 0.1.0 stored no kinds. These are the two on which a report or a comparison depends.
static void upgrade_failure(struct failure *failure)
{
    static const char prefix[] = "the agent answers ok to ";
    if (failure->kind != FAILURE_UNSTATED)
        return;
    if (strcmp(failure->check, "deadline") == 0) {
        failure->kind = FAILURE_HANG;
    } else if (text_starts_with(failure->expected, prefix) &&
               text_starts_with(failure->actual, "status is unsupported")) {
        failure->kind = FAILURE_MISSING_VERB;
        failure_add_text(failure, "verb", failure->expected + strlen(prefix));
    }
}

static void read_failure(struct fields *fields, void *result)
{
    fields_require(fields, (const char *[]){"check", "expected", "actual", NULL});
    struct failure failure = {0};
    failure.check = fields_string(fields, "check");
    failure.kind = (enum failure_kind)fields_choice(fields, "kind", failure_kind_names);
    failure.file = fields_string(fields, "file");
    failure.line = fields_count(fields, "line");
    failure.source = fields_string(fields, "source");
    failure.expected = fields_string(fields, "expected");
    failure.actual = fields_string(fields, "actual");
    failure.detail = fields_string(fields, "detail");
    failure.known = fields_has(fields, "known") ? fields_string(fields, "known") : NULL;
    failure.nature = fields_string(fields, "nature");
    failure.link = fields_string(fields, "link");
    failure.rule = fields_string(fields, "rule");
    fields_read_object(fields, "values", read_values, &failure);
    upgrade_failure(&failure);
    result_fail(result, failure);
}

static void read_measurement(struct fields *fields, void *result)
{
    fields_require(fields, (const char *[]){"name", "value", NULL});
    const char *name = fields_string(fields, "name");
    double value = fields_number(fields, "value");
    result_measure(result, name, value, fields_string(fields, "unit"));
}

static void read_gaps(struct fields *fields, void *item)
{
    struct result *result = item;
    result->expected_gap_ms = fields_number(fields, "expected_ms");
    result->gap_count = fields_count(fields, "count");
    const json_t *gaps = fields_array(fields, "ms");
    for (size_t i = 0; i < json_array_size(gaps); i++)
        result_check_memory(
            result, ARRAY_PUSH(&result->gaps_ms, json_number_value(json_array_get(gaps, i))));
}

static void read_span(struct fields *fields, void *result)
{
    struct span span;
    span.thread = fields_string(fields, "thread");
    span.label = fields_string(fields, "label");
    span.depth = fields_count(fields, "depth");
    span.start_ms = fields_number(fields, "start_ms");
    span.end_ms = fields_number(fields, "end_ms");
    result_add_span(result, span);
}

static void read_proof(struct fields *fields, void *result)
{
    struct proof proof;
    proof.check = fields_string(fields, "check");
    proof.line = fields_count(fields, "line");
    proof.column = fields_count(fields, "column");
    proof.claim = fields_string(fields, "claim");
    proof.fails_when = fields_string(fields, "fails_when");
    result_add_proof(result, proof);
}

// NULL if the key is missing or empty.
static const char *read_optional_text(struct fields *fields, const char *key, struct result *result)
{
    const char *text = fields_string(fields, key);
    return *text ? result_copy_text(result, text) : NULL;
}

void result_read(struct fields *fields, void *item)
{
    struct result *result = item;
    fields_require(fields, (const char *[]){"outcome", NULL});
    const char *name = fields_string(fields, "outcome");
    enum outcome outcome = (enum outcome)fields_choice(fields, "outcome", outcome_names);
    if (!fields->failed && strcmp(name, outcome_names[outcome]) != 0) {
        error_set(fields->error, "unknown outcome '%s'", name);
        suggest_from_list(name, outcome_names, fields->error);
        fields->failed = true;
    }
    result->reason = read_optional_text(fields, "reason", result);
    fields_read_each(fields, "failures", read_failure, result);
    fields_read_each(fields, "measurements", read_measurement, result);
    fields_read_object(fields, "gaps", read_gaps, result);
    fields_read_each(fields, "timeline", read_span, result);
    fields_read_each(fields, "proofs", read_proof, result);
    result->kept = read_optional_text(fields, "kept", result);
    result->not_kept = read_optional_text(fields, "not_kept", result);
    struct names events = fields_strings(fields, "events_read");
    for (size_t i = 0; i < events.count; i++)
        result_check_memory(
            result, ARRAY_PUSH(&result->events_read, result_copy_text(result, events.items[i])));
    struct names judged = fields_strings(fields, "fields_read");
    for (size_t i = 0; i < judged.count; i++)
        result_check_memory(
            result, ARRAY_PUSH(&result->fields_read, result_copy_text(result, judged.items[i])));
    // Up to here, only running out of memory makes it an error.
    if (result->outcome != OUTCOME_ERROR) {
        result->outcome = outcome;
        result->error_cause = (enum error_cause)fields_choice(fields, "excuse", error_cause_names);
    }
}

void result_append_json(struct text *text, const struct result *result)
{
    json_t *object = json_object();
    result_put(&object, result);
    fields_put_text(&object, "observation", result->observation);
    fields_append_json(text, object, JSON_COMPACT);
}

void result_parse(struct result *result, const char *text)
{
    struct error error;
    json_t *object = json_loads(text, 0, NULL);
    struct fields fields = fields_of(object, &result->arena, &error);
    result_read(&fields, result);
    const char *observation = fields_string(&fields, "observation");
    if (*observation) {
        result->observation = arena_copy(&result->arena, observation, strlen(observation));
        result_check_memory(result, result->observation != NULL);
    }
    json_decref(object);
    if (!fields.failed)
        return;
    result_free(result);
    error_wrap(&error, "the harness's worker gave no result");
    result_error(result, ERROR_CAUSE_HARNESS, error.message);
}
