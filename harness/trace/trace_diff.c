#include "trace/trace_diff.h"

#include "trace/line_diff.h"

#include <stdlib.h>
#include <string.h>

enum {
    HELD_FOR_EACH_EVENT = 64, // bytes beside its payload
};

static void add_to_digest(struct trace_side *side, const struct nettrace_event *event)
{
    const struct nettrace_guid ids[] = {event->activity, event->related_activity};
    const uint64_t parts[] = {event->type->index, event->thread, event->timestamp,
                              map_quick_hash((const char *)ids, sizeof ids),
                              map_quick_hash((const char *)event->payload, event->payload_size)};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        side->digest = (side->digest + parts[i]) * UINT64_C(0x9e3779b97f4a7c15);
}

static void hold(struct trace_side *side, const struct nettrace_event *event)
{
    side->held_size += event->payload_size + (size_t)HELD_FOR_EACH_EVENT;
    if (side->held_size <= side->most_held) {
        normaliser_add(&side->normaliser, event);
        return;
    }
    struct normalise_options options = side->normaliser.options;
    normaliser_free(&side->normaliser);
    side->normaliser = (struct normaliser){.options = options};
    side->holds_no_events = true;
}

void trace_side_add(struct trace_side *side, const struct nettrace_event *event)
{
    while (side->type_counts.count <= event->type->index) {
        if (!ARRAY_PUSH(&side->type_counts, (struct type_count){0})) {
            side->failed = true;
            return;
        }
    }
    struct type_count *counts = &side->type_counts.items[event->type->index];
    struct error unused;
    side->count++;
    occurrences_add(&counts->occurrences, &side->summary->header, event);
    counts->undecodable += event->type->layout != NETTRACE_LAYOUT_UNKNOWN &&
                           !nettrace_payload_fits(event, false, &unused);
    add_to_digest(side, event);
    if (!side->holds_no_events)
        hold(side, event);
}

void trace_side_free(struct trace_side *side)
{
    free(side->type_counts.items);
    normaliser_free(&side->normaliser);
}

static bool start_lines(struct trace_side *side, struct line_source *lines)
{
    // On Linux the main thread has the process's id.
    side->normaliser.options.first_thread = side->summary->header.process;
    *lines = (struct line_source){side->normaliser.line_count, normaliser_append_line,
                                  &side->normaliser};
    return normaliser_finish(&side->normaliser);
}

bool trace_diff_make(struct trace_diff *diff, struct trace_side *before, struct trace_side *after,
                     size_t most_lines, struct error *error)
{
    if (before->failed || after->failed || !trace_diff_types(diff, before, after))
        return FAIL_MEMORY(error);
    if (diff->is_schema_only)
        return true;
    if (before->holds_no_events || after->holds_no_events) {
        diff->has_too_many_events = before->digest != after->digest;
        return true;
    }
    struct line_source old_lines;
    struct line_source lines;
    if (!start_lines(before, &old_lines) || !start_lines(after, &lines))
        return FAIL_MEMORY(error);
    line_diff_sources(old_lines, lines, most_lines, &diff->events);
    return !diff->events.failed || FAIL_MEMORY(error);
}

void trace_diff_free(struct trace_diff *diff)
{
    free(diff->differences.items);
    free(diff->rare.items);
    text_free(&diff->events);
    arena_free(&diff->arena);
}
