// Helpers for the kinds of check: reading fields, and recording failures.
#include "base/suggest.h"
#include "check/context.h"
#include "check/statistics.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>

enum {
    LONGEST_MESSAGE = 1024,
    LONGEST_VALUE = 200
};

bool check_parse_fields(const struct loader *loader, const struct selector *selector,
                        const struct node *node, struct names *fields, struct error *error)
{
    if (!node_add_names(node, loader->arena, fields, error))
        return false;
    if (node && fields->count == 0)
        return NODE_FAIL(node, error, "name at least one field");
    for (size_t i = 0; selector && i < fields->count; i++) {
        if (!selector_expect_field(loader, selector, node_item(node, i), NULL, error))
            return false;
    }
    return true;
}

bool check_has_failed(const struct check_context *check)
{
    return check->actual.length > 0 || check->actual.failed || check->is_aborted;
}

bool check_has_ended(const struct check_context *check)
{
    return check->actual.failed || check->is_aborted;
}

bool check_had_memory(struct check_context *check, bool had_enough)
{
    check->actual.failed |= !had_enough;
    return had_enough;
}

void check_record_value(struct check_context *check, const char *name, double number)
{
    failure_add_number(&check->failure, name, number);
    mismatches_add_value(&check->mismatches, name, "", &(long double){number});
}

void check_record_problem(struct check_context *check, const char *problem)
{
    if (!record_get(&check->mismatches.problems, problem))
        record_set(&check->mismatches.problems, problem, "");
}

void check_record_text(struct check_context *check, const char *name, const char *text)
{
    if (failure_find_value(&check->failure, name))
        return;
    const char *copy = arena_copy(&check->arena, text, strlen(text));
    if (check_had_memory(check, copy != NULL))
        failure_add_text(&check->failure, name, copy);
}

void check_measure(struct check_context *check, double value, const char *unit)
{
    result_measure(check->judge->result, check->expectation->name, value, unit);
}

void check_show_event(struct check_context *check, const struct nettrace_event *event)
{
    field_append_event(&check->fields, event, &check->detail);
}

bool check_fail(struct check_context *check, const struct nettrace_event *event, const char *format,
                ...)
{
    check->mismatches.count++;
    if (check_has_failed(check))
        return false;
    char message[LONGEST_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    text_append(&check->actual, message);
    if (event) {
        check_record_text(check, "event", event->type->name);
        check_show_event(check, event);
    }
    return true;
}

void check_record_field(struct check_context *check, const struct nettrace_event *event,
                        const char *path, const char *name)
{
    struct text shown = {0};
    field_append(&check->fields, event, path, &shown);
    struct actual_value value = field_read(&check->fields, event, path);
    const char *text = value.text ? value.text : text_string(&shown);
    check_record_text(check, name, text);
    check_record_problem(check, name);
    mismatches_add_field(&check->mismatches, name, text, value.is_number ? &value.number : NULL);
    text_free(&shown);
}

bool check_fail_field(struct check_context *check, const struct nettrace_event *event,
                      const char *field, const char *format, ...)
{
    char rest[LONGEST_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(rest, sizeof rest, format, arguments);
    va_end(arguments);
    check_record_field(check, event, field, field);
    struct text start = {0};
    text_format(&start, "%s is ", field);
    field_append(&check->fields, event, field, &start);
    bool is_first = check_fail(check, event, "%.*s%s%s", LONGEST_VALUE, text_string(&start),
                               start.length > LONGEST_VALUE ? "..." : "", rest);
    text_free(&start);
    return is_first;
}

static void append_literal(const struct nettrace_value *value, const struct node *literal,
                           struct text *text)
{
    long double number;
    if (value->kind == NETTRACE_STRING) {
        text_append_quoted(text, literal->text, strlen(literal->text));
        return;
    }
    bool is_unsigned = value->kind == NETTRACE_UNSIGNED || value->kind == NETTRACE_POINTER;
    if (!is_unsigned || !matcher_read_number(literal->text, &number) || number < 0 ||
        number >= 0x1p64L || number != floorl(number)) {
        node_append_flow(text, literal);
        return;
    }
    struct nettrace_value wanted = *value;
    wanted.number = (uint64_t)number;
    nettrace_value_format(&wanted, text);
}

void check_append_matcher(struct check_context *check, const struct nettrace_event *event,
                          const char *field, const struct node *matcher, struct text *text)
{
    if (matcher->kind == NODE_LIST) {
        text_append_char(text, '[');
        for (size_t i = 0; i < matcher->count; i++) {
            text_append(text, i > 0 ? ", " : "");
            check_append_matcher(check, event, field, matcher->items[i], text);
        }
        text_append_char(text, ']');
        return;
    }
    bool is_missing = field_read(&check->fields, event, field).missing;
    const struct nettrace_value *value =
        is_missing ? NULL : field_find_in_payload(&check->fields, event, field);
    if (value && matcher->kind == NODE_SCALAR)
        append_literal(value, matcher, text);
    else
        node_append_flow(text, matcher);
}

bool check_read(struct check_context *check, const struct nettrace_event *event, const char *field,
                struct actual_value *actual)
{
    *actual = field_read(&check->fields, event, field);
    if (!actual->missing)
        return true;
    struct error error;
    error_set(&error, "missing %s", field);
    check_record_problem(check, error.message);
    if (check_has_failed(check)) {
        check->mismatches.count += !check->is_replaying;
        return false;
    }
    check->lacked_input = true;
    struct suggestion suggestion = {.typed = field};
    for (size_t i = 0; i < event->type->payload.member_count; i++)
        suggestion_offer(&suggestion, event->type->payload.members[i].name);
    error_set(&error, "%s has no field '%s'", event->type->name, field);
    if (suggestion.best && strcmp(suggestion.best, field) != 0)
        suggestion_add_to_error(&suggestion, &error);
    check_record_text(check, "missing", field);
    struct error decode_error;
    if (!nettrace_payload_fits(event, false, &decode_error))
        check_record_value(check, "$size", event->payload_size);
    check_fail(check, event, "%s", error.message);
    return false;
}

bool check_read_key(struct check_context *check, const struct nettrace_event *event,
                    const char *field, struct text *key)
{
    struct actual_value actual;
    return field_read_key(&check->fields, event, field, key)
               ? check_had_memory(check, !key->failed)
               : check_read(check, event, field, &actual);
}

bool check_matches(struct check_context *check, const struct field_matchers *field_matchers,
                   const struct nettrace_event *event)
{
    ARRAY_FOR_EACH(const struct field_matcher, field_matcher, field_matchers) {
        struct actual_value actual = field_read(&check->fields, event, field_matcher->key->text);
        if (actual.missing && !matcher_allows_missing(field_matcher->matcher))
            return check_read(check, event, field_matcher->key->text, &actual);
        if (!matcher_matches(field_matcher->matcher, &actual))
            return false;
    }
    return true;
}

double check_time(const struct check_context *check, const struct nettrace_event *event)
{
    return nettrace_milliseconds(&check->session_trace->summary->header, event->timestamp);
}

bool check_judge_share(struct check_context *check, uint64_t matching, double least, double most)
{
    uint64_t count = check->event_count;
    double share = (double)matching / (double)count;
    check_measure(check, round(share * 1000) / 10, "%");
    if (share >= least && share <= most)
        return false;
    double chance = share < least ? statistics_binomial_tail(count - matching, count, 1 - least)
                                  : statistics_binomial_tail(matching, count, most);
    struct error message;
    error_set(&message, "%" PRIu64 " of %" PRIu64 " (%.1f%%)", matching, count, share * 100);
    if (chance < STATISTICS_FALSE_ALARM) {
        check_record_value(check, "matching", (double)matching);
        check_record_value(check, "count", (double)count);
        check_record_value(check, "percent", share * 100);
        check_fail(check, NULL, "%s", message.message);
        return true;
    }
    error_set(&message, "%s: %s is out of bounds, but the events are too few to be sure",
              check->expectation->name, message.message);
    result_inconclusive(check->judge->result, message.message);
    return false;
}
