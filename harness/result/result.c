#include "result/result.h"

#include "base/file.h"
#include "result/fields.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LONGEST_FIELD_LINE 2000

const char *const outcome_names[] = {"pass", "fail", "unsupported", "inconclusive", "error", NULL};
const char *const failure_kind_names[] = {
    "",        "mismatch", "crash",     "exit", "hang", "protocol", "missing-verb",
    "refused", "no-trace", "bad-trace", NULL};
const char *const error_cause_names[] = {"",        "harness", "scenario", "set-up",
                                         "no-room", "not-run", "limit",    NULL};

const struct named_value *failure_find_value(const struct failure *failure, const char *name)
{
    for (size_t i = 0; i < FAILURE_MOST_VALUES && failure->values[i].name; i++) {
        if (strcmp(failure->values[i].name, name) == 0)
            return &failure->values[i];
    }
    return NULL;
}

static void add_value(struct failure *failure, struct named_value value)
{
    size_t count = 0;
    while (count < FAILURE_MOST_VALUES && failure->values[count].name)
        count++;
    if (count < FAILURE_MOST_VALUES && !failure_find_value(failure, value.name))
        failure->values[count] = value;
}

void failure_add_text(struct failure *failure, const char *name, const char *text)
{
    add_value(failure, (struct named_value){.name = name, .text = text ? text : ""});
}

void failure_add_number(struct failure *failure, const char *name, double number)
{
    // JSON has no way to write the others.
    if (isfinite(number))
        add_value(failure, (struct named_value){.name = name, .number = number});
}

bool result_check_memory(struct result *result, bool had_enough)
{
    if (!had_enough) {
        result->outcome = OUTCOME_ERROR;
        result->error_cause = ERROR_CAUSE_HARNESS;
        result->reason = "out of memory";
    }
    return had_enough;
}

const char *result_copy_text(struct result *result, const char *text)
{
    const char *copy = text && *text ? fields_copy_storable(&result->arena, text) : "";
    return result_check_memory(result, copy != NULL) ? copy : "";
}

void result_fail(struct result *result, struct failure failure)
{
    struct text source = {0};
    if (failure.place) {
        node_append_source_line(&source, failure.place);
        failure.file = file_shorten(failure.place->source->path);
        failure.line = failure.place->line;
        failure.source = text_string(&source);
        failure.place = NULL;
    }
    const char **texts[] = {&failure.check,  &failure.expected, &failure.actual,
                            &failure.detail, &failure.file,     &failure.source,
                            &failure.nature, &failure.link,     &failure.rule};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = result_copy_text(result, *texts[i]);
    text_free(&source);
    failure.known = failure.known ? result_copy_text(result, failure.known) : NULL;
    for (size_t i = 0; i < FAILURE_MOST_VALUES && failure.values[i].name; i++) {
        struct named_value *value = &failure.values[i];
        value->name = result_copy_text(result, value->name);
        value->text = value->text ? result_copy_text(result, value->text) : NULL;
    }
    result_check_memory(result, ARRAY_PUSH(&result->failures, failure));
    if (result->outcome != OUTCOME_ERROR)
        result->outcome = OUTCOME_FAIL;
}

void result_measure(struct result *result, const char *name, double value, const char *unit)
{
    struct measurement measurement = {result_copy_text(result, name), value,
                                      result_copy_text(result, unit)};
    result_check_memory(result, ARRAY_PUSH(&result->measurements, measurement));
}

void result_add_proof(struct result *result, struct proof proof)
{
    proof.check = result_copy_text(result, proof.check);
    proof.claim = result_copy_text(result, proof.claim);
    proof.fails_when = result_copy_text(result, proof.fails_when);
    result_check_memory(result, ARRAY_PUSH(&result->proofs, proof));
}

void result_add_span(struct result *result, struct span span)
{
    span.thread = result_copy_text(result, span.thread);
    span.label = result_copy_text(result, span.label);
    result_check_memory(result, ARRAY_PUSH(&result->timeline, span));
}

// The number that goes with the name, or NULL if memory has run out. It starts as SIZE_MAX.
static size_t *find_noted(struct result *result, const char *name)
{
    size_t *index = map_insert(&result->noted, name, strlen(name), SIZE_MAX);
    result_check_memory(result, index != NULL);
    return index;
}

static bool is_newly_noted(struct result *result, const char *name)
{
    size_t known = result->noted.count;
    return find_noted(result, name) && result->noted.count > known;
}

void result_note_event(struct result *result, const char *name)
{
    if (is_newly_noted(result, name))
        result_check_memory(result,
                            ARRAY_PUSH(&result->events_read, result_copy_text(result, name)));
}

void result_note_field(struct result *result, const char *provider, const char *event,
                       const char *field)
{
    char start[300], whole[450];
    snprintf(start, sizeof start, "%s/%s ", provider, event);
    snprintf(whole, sizeof whole, "%s%s", start, field);
    size_t *index = is_newly_noted(result, whole) ? find_noted(result, start) : NULL;
    if (!index)
        return;
    const char **lines = result->fields_read.items;
    // Adding a field copies the line, so an event with very many fields gets several lines.
    if (*index != SIZE_MAX && strlen(lines[*index]) < LONGEST_FIELD_LINE) {
        const char *longer = arena_format(&result->arena, "%s %s", lines[*index], field);
        if (result_check_memory(result, longer != NULL))
            lines[*index] = longer;
    } else if (result_check_memory(
                   result, ARRAY_PUSH(&result->fields_read, result_copy_text(result, whole)))) {
        *index = result->fields_read.count - 1;
    }
}

void result_error(struct result *result, enum error_cause error_cause, const char *reason)
{
    if (result->outcome == OUTCOME_ERROR)
        return;
    result->outcome = OUTCOME_ERROR;
    result->error_cause = error_cause;
    result->reason = result_copy_text(result, reason);
}

void result_inconclusive(struct result *result, const char *reason)
{
    if (result->outcome == OUTCOME_PASS)
        result->outcome = OUTCOME_INCONCLUSIVE;
    if (!result->reason)
        result->reason = result_copy_text(result, reason);
}

void result_unsupported(struct result *result, const char *reason)
{
    if (result->outcome != OUTCOME_PASS)
        return;
    result->outcome = OUTCOME_UNSUPPORTED;
    result->reason = result_copy_text(result, reason);
}

void result_free(struct result *result)
{
    free(result->failures.items);
    free(result->measurements.items);
    free(result->gaps_ms.items);
    free(result->timeline.items);
    free(result->proofs.items);
    free(result->events_read.items);
    free(result->fields_read.items);
    map_free(&result->noted);
    arena_free(&result->arena);
    *result = (struct result){0};
}

size_t result_count_failures(const struct result *result, enum failure_kind kind)
{
    size_t count = 0;
    for (size_t i = 0; result->outcome == OUTCOME_FAIL && i < result->failures.count; i++)
        count += result->failures.items[i].kind == kind;
    return count;
}

bool result_has_hung(const struct result *result)
{
    return result_count_failures(result, FAILURE_HANG) > 0;
}

bool result_only_hung(const struct result *result)
{
    return result_has_hung(result) &&
           result_count_failures(result, FAILURE_HANG) == result->failures.count;
}

bool result_check_is_general(const char *check)
{
    return text_starts_with(check, "trace.") || text_starts_with(check, "semantic.") ||
           strcmp(check, "process") == 0 || strcmp(check, "deadline") == 0 ||
           strcmp(check, "protocol") == 0;
}
