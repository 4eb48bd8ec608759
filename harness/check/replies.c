#include "check/replies.h"

#include <inttypes.h>
#include <string.h>

// Where a reply is compared with an earlier one, it may be the earlier one that is wrong.
static void add_expected_value(const struct field_matcher *field_matcher, struct arena *arena,
                               struct failure *failure)
{
    const struct node *wanted = matcher_node(field_matcher->matcher);
    const char *name =
        wanted->had_variable ? arena_format(arena, "%s.expected", field_matcher->key->text) : NULL;
    if (name)
        failure_add_text(failure, name, wanted->text);
}

void replies_match(const struct field_matchers *field_matchers, const struct record *record,
                   struct failure failure, struct result *result)
{
    struct text expected = {0};
    struct text actual = {0};
    struct text wrong = {0};
    struct arena arena = {0};
    for (size_t i = 0; i < field_matchers->count; i++) {
        struct field_matcher *field_matcher = &field_matchers->items[i];
        const char *value = record_get(record, field_matcher->key->text);
        if (matcher_matches_text(field_matcher->matcher, value))
            continue;
        const char *joint = actual.length > 0 ? " and " : "";
        text_append(&expected, joint);
        field_matchers_describe(&(struct field_matchers){field_matcher, 1}, &expected);
        text_format(&actual, "%s%s is %.300s", joint, field_matcher->key->text,
                    !value   ? "missing"
                    : *value ? value
                             : "\"\"");
        text_format(&wrong, "%s%s%s", wrong.length > 0 ? ", " : "", value ? "" : "missing ",
                    field_matcher->key->text);
        if (value)
            failure_add_text(&failure, field_matcher->key->text, value);
        add_expected_value(field_matcher, &arena, &failure);
    }
    failure_add_text(&failure, "wrong", text_string(&wrong));
    failure.expected = text_string(&expected);
    failure.actual = text_string(&actual);
    if (actual.length > 0)
        result_fail(result, failure);
    result_check_memory(result, !record->failed && !actual.failed && !wrong.failed);
    arena_free(&arena);
    text_free(&wrong);
    text_free(&expected);
    text_free(&actual);
}

bool replies_is_refusal(const struct step *step, const struct record *reply)
{
    const char *status = record_get(reply, "status");
    return status && strcmp(status, step->kind == STEP_VERB ? "ok" : "OK") != 0;
}

const struct field_matcher *field_matchers_find(const struct field_matchers *field_matchers,
                                                const char *key)
{
    ARRAY_FOR_EACH(const struct field_matcher, field_matcher, field_matchers) {
        if (strcmp(field_matcher->key->text, key) == 0)
            return field_matcher;
    }
    return NULL;
}

static bool is_unforeseen_refusal(const struct step *step, const struct record *reply)
{
    return !field_matchers_find(&step->reply, "status") && replies_is_refusal(step, reply);
}

// What a C# Main returns is its exit code, unless the scenario uses it as a value.
static bool has_failing_exit_code(const struct step *step, const struct record *reply)
{
    if (step->kind != STEP_VERB || !record_get(reply, "exit-code") ||
        field_matchers_find(&step->reply, "result"))
        return false;
    if (!step->name)
        return true;
    struct text variable = {0};
    text_format(&variable, "${%s.result}", step->name);
    bool is_used = strstr(step->place->source->content, text_string(&variable)) != NULL;
    text_free(&variable);
    return !is_used;
}

bool replies_accept(const struct step *step, const struct record *reply)
{
    bool matches = !is_unforeseen_refusal(step, reply) && !has_failing_exit_code(step, reply);
    for (size_t i = 0; matches && i < step->reply.count; i++)
        matches = matcher_matches_text(step->reply.items[i].matcher,
                                       record_get(reply, step->reply.items[i].key->text));
    return matches;
}

static void report_refusal(const struct step *step, const struct record *reply,
                           struct failure failure, struct result *result)
{
    const char *status = record_get(reply, "status");
    const char *message = record_get(reply, "message");
    struct error expected, actual;
    error_set(&expected, "the agent answers ok to %s", step->place->text);
    error_set(&actual, "status is %s%s%s", status, message ? ": " : "", message ? message : "");
    failure.expected = step->kind == STEP_VERB ? expected.message : "status is OK";
    failure.actual = actual.message;
    failure_add_text(&failure, "status", status);
    if (message)
        failure_add_text(&failure, "message", message);
    if (step->kind != STEP_VERB) {
        failure.kind = FAILURE_REFUSED;
    } else if (strcmp(status, "unsupported") == 0) {
        failure.kind = FAILURE_MISSING_VERB;
        failure_add_text(&failure, "verb", step->place->text);
    }
    result_fail(result, failure);
}

void replies_judge(const struct recorded_step *recorded, struct result *result)
{
    const struct step *step = &recorded->step;
    const struct record *reply = &recorded->reply;
    struct error expected, actual;
    struct failure failure = {step_name(step), FAILURE_MISMATCH, step->place, expected.message,
                              .actual = actual.message};
    if (recorded->has_started) {
        failure.expected = "a runtime that is still paused";
        failure.actual = "it has started: the hello line came";
        failure_add_text(&failure, "paused", "false");
        result_fail(result, failure);
    } else if (is_unforeseen_refusal(step, reply)) {
        report_refusal(step, reply, failure, result);
    } else if (has_failing_exit_code(step, reply)) {
        error_set(&actual, "Main returns %s", record_get(reply, "exit-code"));
        failure.expected = "Main returns 0";
        failure_add_text(&failure, "result", record_get(reply, "exit-code"));
        result_fail(result, failure);
    } else if (!replies_accept(step, reply)) {
        struct text detail = {0};
        for (size_t i = 0; i < reply->entries.count && detail.length < 1000; i++)
            text_format(&detail, "%s=%.200s\n", reply->entries.items[i].key,
                        reply->entries.items[i].value);
        failure.detail = text_string(&detail);
        replies_match(&step->reply, reply, failure, result);
        text_free(&detail);
    } else if (step->until_is_required && recorded->seen < step->until_count) {
        struct text awaited = {0};
        selector_describe(&step->until, &awaited);
        error_set(&expected, "at least %" PRIu64 " in the live stream while the step repeats: %s",
                  step->until_count, text_string(&awaited));
        text_free(&awaited);
        error_set(&actual, "%" PRIu64 " after %" PRIu64 " repeats", recorded->seen, step->repeat);
        failure_add_number(&failure, "count", (double)recorded->seen);
        result_fail(result, failure);
    }
}
