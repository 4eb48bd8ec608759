#include "check/evidence.h"

#include "base/number.h"
#include "check/field.h"

#include <stdlib.h>
#include <string.h>

static struct moment moment_of(const struct nettrace_event *event)
{
    return (struct moment){event->timestamp, event->offset};
}

static bool is_before(struct moment left, struct moment right)
{
    return left.timestamp != right.timestamp ? left.timestamp < right.timestamp
                                             : left.offset < right.offset;
}

static bool list_markers(struct evidence *evidence, struct error *error)
{
    struct field_reader fields = {.evidence = evidence};
    bool listed = true;
    for (size_t i = 0; listed && i < evidence->trace.events.count; i++) {
        const struct nettrace_event *event = &evidence->trace.events.items[i];
        evidence->first_time = i == 0 ? event->timestamp : evidence->first_time;
        evidence->last_time = event->timestamp;
        if (event->type->id != 1 || strcmp(event->type->provider, MARKER_PROVIDER) != 0)
            continue;
        const char *name = field_read(&fields, event, "name").text;
        struct marker marker = {moment_of(event), event->thread,
                                arena_format(&evidence->trace.arena, "%s", name ? name : "")};
        listed = marker.name && ARRAY_PUSH(&evidence->markers, marker);
    }
    field_reader_free(&fields);
    return listed || FAIL_MEMORY(error);
}

bool evidence_open(struct evidence *evidence, const struct recording *recording,
                   const struct recorded_trace *trace, const struct catalogue *catalogue,
                   struct error *error)
{
    if (!nettrace_trace_load(&evidence->trace, trace->path, catalogue, error) ||
        !list_markers(evidence, error))
        return false;
    const struct nettrace_summary *summary = evidence->trace.summary;
    const char *thread = record_get(&recording->variables, "thread");
    if (recording->is_trace_only && summary->fault == NETTRACE_UNREADABLE)
        return FAIL(error, "%s: %s", trace->path, summary->cause.message);
    evidence->summary = summary;
    evidence->methods = &evidence->trace.methods;
    evidence->agent_thread = evidence->markers.count > 0 ? evidence->markers.items->thread : 0;
    if (evidence->agent_thread == 0 && thread)
        number_parse_unsigned(thread, &evidence->agent_thread);
    evidence->is_foreign = recording->is_trace_only && evidence->agent_thread == 0;
    evidence->spans_steps =
        recording->is_trace_only
            ? evidence_find_marker(evidence, RECORDING_ALL_STEPS, "end", NULL) != NULL
            : trace->spans_steps;
    return true;
}

void evidence_close(struct evidence *evidence)
{
    nettrace_trace_free(&evidence->trace);
    free(evidence->markers.items);
}

const struct marker *evidence_find_marker(const struct evidence *evidence, const char *span,
                                          const char *edge, const struct marker *from)
{
    char name[160];
    snprintf(name, sizeof name, "%s.%s", span, edge);
    const struct marker *markers = evidence->markers.items;
    for (size_t i = from ? (size_t)(from - markers) : 0; i < evidence->markers.count; i++) {
        if (strcmp(markers[i].name, name) == 0)
            return &markers[i];
    }
    return NULL;
}

double evidence_window_ms(const struct evidence *evidence, struct window window)
{
    const struct nettrace_header *header = &evidence->summary->header;
    return nettrace_milliseconds(header,
                                 window.end ? window.end->moment.timestamp : evidence->last_time) -
           nettrace_milliseconds(header, window.begin ? window.begin->moment.timestamp
                                                      : evidence->first_time);
}

void evidence_walk(const struct evidence *evidence, struct window window, const bool *is_wanted,
                   bool (*visit)(void *context, const struct nettrace_event *event), void *context)
{
    for (size_t i = 0; i < evidence->trace.events.count; i++) {
        const struct nettrace_event *event = &evidence->trace.events.items[i];
        bool is_inside = !window.begin || (is_before(window.begin->moment, moment_of(event)) &&
                                           is_before(moment_of(event), window.end->moment));
        if (is_inside && is_wanted[event->type->index] && !visit(context, event))
            return;
    }
}
