#include "check/judge.h"

#include "base/suggest.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

bool judge_has_failed(const struct judge *judge)
{
    return judge->actual.length > 0 || judge->actual.failed;
}

void judge_out_of_memory(struct judge *judge)
{
    judge->actual.failed = true;
}

void judge_show_event(struct judge *judge, const struct nettrace_event *event)
{
    field_append_event(&judge->fields, event, &judge->detail);
}

static void append_actual(struct judge *judge, const struct nettrace_event *event,
                          const char *format, va_list arguments)
    __attribute__((format(printf, 3, 0)));

static void append_actual(struct judge *judge, const struct nettrace_event *event,
                          const char *format, va_list arguments)
{
    char message[1024];
    vsnprintf(message, sizeof message, format, arguments);
    text_append(&judge->actual, message);
    if (event)
        judge_show_event(judge, event);
}

void judge_fail(struct judge *judge, const struct nettrace_event *event, const char *format, ...)
{
    if (judge_has_failed(judge))
        return;
    va_list arguments;
    va_start(arguments, format);
    append_actual(judge, event, format, arguments);
    va_end(arguments);
}

void judge_fail_field(struct judge *judge, const struct nettrace_event *event, const char *field,
                      const char *format, ...)
{
    enum {
        LONGEST_VALUE = 200
    };
    if (judge_has_failed(judge))
        return;
    text_format(&judge->actual, "%s is ", field);
    field_append(&judge->fields, event, field, &judge->actual);
    if (judge->actual.length > LONGEST_VALUE) {
        text_truncate(&judge->actual, LONGEST_VALUE);
        text_append(&judge->actual, "...");
    }
    va_list arguments;
    va_start(arguments, format);
    append_actual(judge, event, format, arguments);
    va_end(arguments);
}

bool judge_read(struct judge *judge, const struct nettrace_event *event, const char *field,
                struct subject *subject)
{
    *subject = field_read(&judge->fields, event, field);
    if (!subject->missing)
        return true;
    struct error error;
    struct suggestion suggestion = {.typed = field};
    for (size_t i = 0; i < event->type->payload.member_count; i++)
        suggestion_offer(&suggestion, event->type->payload.members[i].name);
    error_set(&error, "%s has no field '%s'", event->type->name, field);
    if (suggestion.best && strcmp(suggestion.best, field) != 0)
        suggestion_add_to_error(&suggestion, &error);
    judge_fail(judge, event, "%s", error.message);
    return false;
}

bool judge_matches(struct judge *judge, const struct conditions *conditions,
                   const struct nettrace_event *event)
{
    for (size_t i = 0; i < conditions->count; i++) {
        const struct condition *condition = &conditions->items[i];
        struct subject subject = field_read(&judge->fields, event, condition->key->text);
        if (subject.missing && !matcher_allows_missing(condition->matcher))
            return judge_read(judge, event, condition->key->text, &subject);
        if (!matcher_matches(condition->matcher, &subject))
            return false;
    }
    return true;
}

static bool fits_thread(const struct evidence *evidence, const struct selector *selector,
                        const struct nettrace_event *event)
{
    return selector->thread == THREAD_ANY || evidence->agent_thread == 0 ||
           (event->thread == evidence->agent_thread) == (selector->thread == THREAD_AGENT);
}

bool judge_picks(struct judge *judge, const struct selector *selector,
                 const struct nettrace_event *event)
{
    return fits_thread(judge->evidence, selector, event) &&
           selector_names_type(selector, event->type) &&
           judge_matches(judge, &selector->where, event);
}

static bool is_marker(const struct nettrace_event *event)
{
    return event->type->id == 1 && strcmp(event->type->provider, MARKER_PROVIDER) == 0;
}

uint64_t check_find_agent_thread(const struct nettrace_trace *trace)
{
    for (size_t i = 0; i < trace->events.count; i++) {
        if (is_marker(&trace->events.items[i]))
            return trace->events.items[i].thread;
    }
    return 0;
}

// Moves `index` on to the marker, or to the end.
static bool seek_marker(struct field_reader *fields, const char *wanted, size_t *index)
{
    for (; *index < fields->trace->events.count; ++*index) {
        const struct nettrace_event *event = &fields->trace->events.items[*index];
        const char *name = is_marker(event) ? field_read(fields, event, "name").text : NULL;
        if (name && strcmp(name, wanted) == 0)
            return true;
    }
    return false;
}

bool check_has_marker(const struct nettrace_trace *trace, const char *name)
{
    struct field_reader fields = {.trace = trace};
    bool found = seek_marker(&fields, name, &(size_t){0});
    field_reader_free(&fields);
    return found;
}

static bool find_marker(struct judge *judge, const char *span, const char *edge, size_t *index)
{
    char wanted[160];
    snprintf(wanted, sizeof wanted, "%s.%s", span, edge);
    const struct nettrace_trace *trace = judge->evidence->trace;
    if (seek_marker(&judge->fields, wanted, index))
        return true;
    // Once is enough, however many checks look between the markers.
    struct findings *findings = judge->inquiry->findings;
    size_t i;
    const json_t *failure;
    json_array_foreach(json_object_get(findings->details, "failures"), i, failure) {
        if (strcmp(json_string_value(json_object_get(failure, "check")), "trace.markers") == 0)
            return false;
    }
    char actual[256];
    snprintf(actual, sizeof actual, "%s is not among the trace's %zu events", wanted,
             trace->events.count);
    findings_fail(findings, (struct failure){"trace.markers", judge->expectation->place,
                                             "the markers that the agent wrote", actual, NULL});
    return false;
}

static bool find_window(struct judge *judge, const struct selector *selector, size_t *first,
                        size_t *end)
{
    const struct evidence *evidence = judge->evidence;
    const struct nettrace_event *events = evidence->trace->events.items;
    const char *span = selector->during        ? selector->during->text
                       : evidence->spans_steps ? CHECK_ALL_STEPS
                                               : "trace";
    *first = 0;
    *end = evidence->trace->events.count;
    if (strcmp(span, "trace") == 0 || evidence->is_foreign) {
        judge->window_ms =
            *end ? judge_time(judge, &events[*end - 1]) - judge_time(judge, events) : 0;
        return true;
    }
    if (!find_marker(judge, span, "begin", first))
        return false;
    *end = *first;
    if (!find_marker(judge, span, "end", end))
        return false;
    judge->window_ms = judge_time(judge, &events[*end]) - judge_time(judge, &events[*first]);
    ++*first;
    return true;
}

bool judge_select(struct judge *judge, const struct selector *selectors, size_t count,
                  event_array *events)
{
    const struct inquiry *inquiry = judge->inquiry;
    judge->evidence =
        &inquiry->evidence[scenario_find_session(inquiry->variant, selectors->session)];
    const struct nettrace_trace *trace = judge->evidence->trace;
    judge->fields.trace = trace;
    size_t first, end;
    if (!trace || !find_window(judge, selectors, &first, &end))
        return false;
    // Names are compared once for each type, not for each event.
    bool *is_named = calloc(trace->summary->types.count + 1, sizeof *is_named);
    if (!is_named) {
        judge_out_of_memory(judge);
        return false;
    }
    for (size_t type = 0; type < trace->summary->types.count; type++) {
        for (size_t i = 0; i < count; i++)
            is_named[type] |= selector_names_type(&selectors[i], trace->summary->types.items[type]);
    }
    for (size_t at = first; at < end && !judge_has_failed(judge); at++) {
        const struct nettrace_event *event = &trace->events.items[at];
        bool picked = false;
        for (size_t i = 0; is_named[event->type->index] && !picked && i < count; i++)
            picked = judge_picks(judge, &selectors[i], event);
        if (picked && !ARRAY_PUSH(events, event))
            judge_out_of_memory(judge);
    }
    free(is_named);
    return !judge_has_failed(judge);
}

void judge_each_group(struct judge *judge, struct group events, enum grouping per,
                      void (*visit)(struct judge *, struct group, void *), void *context)
{
    if (per == PER_TRACE || events.count == 0) {
        visit(judge, events, context);
        return;
    }
    ARRAY_OF(event_array) groups = {0};
    struct map indexes = {0};
    for (size_t i = 0; i < events.count && !judge_has_failed(judge); i++) {
        const struct nettrace_event *event = events.events[i];
        const size_t *index =
            per == PER_THREAD
                ? map_insert(&indexes, &event->thread, sizeof event->thread, groups.count)
                : map_insert(&indexes, &event->activity, sizeof event->activity, groups.count);
        if (!index || (*index >= groups.count && !ARRAY_PUSH(&groups, (event_array){0})) ||
            !ARRAY_PUSH(&groups.items[*index], event))
            judge_out_of_memory(judge);
    }
    for (size_t i = 0; i < groups.count; i++) {
        if (!judge_has_failed(judge))
            visit(judge, (struct group){groups.items[i].items, groups.items[i].count}, context);
        free(groups.items[i].items);
    }
    free(groups.items);
    map_free(&indexes);
}

double judge_time(const struct judge *judge, const struct nettrace_event *event)
{
    return nettrace_milliseconds(&judge->evidence->trace->summary->header, event->timestamp);
}
