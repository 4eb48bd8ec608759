// How a check reads events, and says what it found.
#include "base/suggest.h"
#include "check/inquiry.h"
#include "check/statistics.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>

bool inquiry_has_failed(const struct inquiry *inquiry)
{
    return inquiry->actual.length > 0 || inquiry->actual.failed || inquiry->is_over;
}

bool inquiry_check_memory(struct inquiry *inquiry, bool had_enough)
{
    inquiry->actual.failed |= !had_enough;
    return had_enough;
}

void inquiry_note(struct inquiry *inquiry, const char *name, double number)
{
    failure_add_number(&inquiry->failure, name, number);
}

static void note_text(struct inquiry *inquiry, const char *name, const char *text)
{
    const char *copy = arena_copy(&inquiry->arena, text, strlen(text));
    if (inquiry_check_memory(inquiry, copy != NULL))
        failure_add_text(&inquiry->failure, name, copy);
}

void inquiry_measure(struct inquiry *inquiry, double value, const char *unit)
{
    result_measure(inquiry->hearing->result, inquiry->expectation->name, value, unit);
}

void inquiry_show_event(struct inquiry *inquiry, const struct nettrace_event *event)
{
    field_append_event(&inquiry->fields, event, &inquiry->detail);
}

static void append_actual(struct inquiry *inquiry, const struct nettrace_event *event,
                          const char *format, va_list arguments)
    __attribute__((format(PRINTF_DIALECT, 3, 0)));

static void append_actual(struct inquiry *inquiry, const struct nettrace_event *event,
                          const char *format, va_list arguments)
{
    char message[1024];
    vsnprintf(message, sizeof message, format, arguments);
    text_append(&inquiry->actual, message);
    if (!event)
        return;
    note_text(inquiry, "event", event->type->name);
    inquiry_show_event(inquiry, event);
}

void inquiry_fail(struct inquiry *inquiry, const struct nettrace_event *event, const char *format,
                  ...)
{
    if (inquiry_has_failed(inquiry))
        return;
    va_list arguments;
    va_start(arguments, format);
    append_actual(inquiry, event, format, arguments);
    va_end(arguments);
}

void inquiry_note_field(struct inquiry *inquiry, const struct nettrace_event *event,
                        const char *field)
{
    struct text shown = {0};
    field_append(&inquiry->fields, event, field, &shown);
    const char *bare = field_read(&inquiry->fields, event, field).text;
    note_text(inquiry, field, bare ? bare : text_string(&shown));
    text_free(&shown);
}

void inquiry_fail_field(struct inquiry *inquiry, const struct nettrace_event *event,
                        const char *field, const char *format, ...)
{
    enum {
        LONGEST_VALUE = 200
    };
    if (inquiry_has_failed(inquiry))
        return;
    text_format(&inquiry->actual, "%s is ", field);
    field_append(&inquiry->fields, event, field, &inquiry->actual);
    inquiry_note_field(inquiry, event, field);
    if (inquiry->actual.length > LONGEST_VALUE) {
        text_truncate(&inquiry->actual, LONGEST_VALUE);
        text_append(&inquiry->actual, "...");
    }
    va_list arguments;
    va_start(arguments, format);
    append_actual(inquiry, event, format, arguments);
    va_end(arguments);
}

bool inquiry_read(struct inquiry *inquiry, const struct nettrace_event *event, const char *field,
                  struct subject *subject)
{
    *subject = field_read(&inquiry->fields, event, field);
    if (!subject->missing)
        return true;
    inquiry->is_starved |= !inquiry_has_failed(inquiry);
    struct error error;
    struct suggestion suggestion = {.typed = field};
    for (size_t i = 0; i < event->type->payload.member_count; i++)
        suggestion_offer(&suggestion, event->type->payload.members[i].name);
    error_set(&error, "%s has no field '%s'", event->type->name, field);
    if (suggestion.best && strcmp(suggestion.best, field) != 0)
        suggestion_add_to_error(&suggestion, &error);
    failure_add_text(&inquiry->failure, "missing", field);
    inquiry_fail(inquiry, event, "%s", error.message);
    return false;
}

bool inquiry_read_key(struct inquiry *inquiry, const struct nettrace_event *event,
                      const char *field, struct text *key)
{
    struct subject subject;
    return field_read_key(&inquiry->fields, event, field, key)
               ? inquiry_check_memory(inquiry, !key->failed)
               : inquiry_read(inquiry, event, field, &subject);
}

bool inquiry_matches(struct inquiry *inquiry, const struct conditions *conditions,
                     const struct nettrace_event *event)
{
    for (size_t i = 0; i < conditions->count; i++) {
        const struct condition *condition = &conditions->items[i];
        struct subject subject = field_read(&inquiry->fields, event, condition->key->text);
        if (subject.missing && !matcher_allows_missing(condition->matcher))
            return inquiry_read(inquiry, event, condition->key->text, &subject);
        if (!matcher_matches(condition->matcher, &subject))
            return false;
    }
    return true;
}

double inquiry_time(const struct inquiry *inquiry, const struct nettrace_event *event)
{
    return nettrace_milliseconds(&inquiry->evidence->summary->header, event->timestamp);
}

bool inquiry_judge_share(struct inquiry *inquiry, uint64_t matching, double least, double most)
{
    uint64_t count = inquiry->taken;
    double share = (double)matching / (double)count;
    inquiry_measure(inquiry, round(share * 1000) / 10, "%");
    if (share >= least && share <= most)
        return false;
    double chance = share < least ? statistics_binomial_tail(count - matching, count, 1 - least)
                                  : statistics_binomial_tail(matching, count, most);
    struct error message;
    error_set(&message, "%" PRIu64 " of %" PRIu64 " (%.1f%%)", matching, count, share * 100);
    if (chance < STATISTICS_FALSE_ALARM) {
        inquiry_note(inquiry, "matching", (double)matching);
        inquiry_note(inquiry, "count", (double)count);
        inquiry_note(inquiry, "percent", share * 100);
        inquiry_fail(inquiry, NULL, "%s", message.message);
        return true;
    }
    error_set(&message, "%s: %s is out of bounds, but the events are too few to be sure",
              inquiry->expectation->name, message.message);
    result_inconclusive(inquiry->hearing->result, message.message);
    return false;
}
