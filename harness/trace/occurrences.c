#include "trace/occurrences.h"

#include <string.h>

enum {
    SLICE_COUNT = 64,
    // Independent bursts at this rate leave a whole trace empty 6 times in a million.
    ENOUGH_SLICES = 12,
    // More than one GC or one round of tiering writes of an event that depends on timing.
    ENOUGH_EVENTS = 1000,
    // Traces with fewer events are those of a test, which leaves nothing to chance.
    FEW_EVENTS = 100,
};

static uint64_t ticks_of(const struct nettrace_header *header, const struct nettrace_event *event)
{
    return event->timestamp > header->start_ticks ? event->timestamp - header->start_ticks : 0;
}

void trace_span_add(struct trace_span *span, const struct nettrace_header *header,
                    const struct nettrace_event *event)
{
    uint64_t ticks = ticks_of(header, event);
    if (ticks > span->last) {
        span->last = ticks;
        span->seconds = (double)ticks / (double)header->frequency;
    }
    bool is_other_thread = span->count > 0 && event->capture_thread != span->first_thread;
    uint64_t later = ticks > span->first ? ticks : span->first;
    if (span->count == 0 || (is_other_thread && later < span->second_thread_start))
        span->second_thread_start = is_other_thread ? later : UINT64_MAX;
    if (span->count++ == 0 || ticks < span->first) {
        span->first = ticks;
        span->first_thread = event->capture_thread;
        span->first_type = event->type;
    }
}

static void widen_slices(struct occurrences *occurrences)
{
    uint64_t slices = 0;
    for (unsigned i = 0; i < SLICE_COUNT; i++)
        slices |= (occurrences->slices >> i & 1) << i / 2;
    occurrences->slices = slices;
    occurrences->shift++;
}

static void widen_to_cover(struct occurrences *occurrences, uint64_t ticks)
{
    while (ticks >> occurrences->shift >= SLICE_COUNT)
        widen_slices(occurrences);
}

void occurrences_add(struct occurrences *occurrences, const struct nettrace_header *header,
                     const struct nettrace_event *event)
{
    uint64_t ticks = ticks_of(header, event);
    if (occurrences->count++ == 0 || ticks < occurrences->first)
        occurrences->first = ticks;
    widen_to_cover(occurrences, ticks);
    occurrences->slices |= UINT64_C(1) << (ticks >> occurrences->shift);
}

void occurrences_merge(struct occurrences *into, struct occurrences more)
{
    if (more.count > 0 && (into->count == 0 || more.first < into->first))
        into->first = more.first;
    while (into->shift != more.shift)
        widen_slices(into->shift < more.shift ? into : &more);
    into->count += more.count;
    into->slices |= more.slices;
}

// Two traces that begin alike go on alike until a second thread takes part.
static bool is_before_any_race(const struct occurrences *occurrences, const struct trace_span *own,
                               const struct trace_span *other)
{
    return strcmp(own->first_type->name, other->first_type->name) == 0 &&
           occurrences->first < own->second_thread_start;
}

bool occurrences_would_repeat(struct occurrences occurrences, const struct trace_span *own,
                              const struct trace_span *other)
{
    if (other->count == 0 || (own->count < FEW_EVENTS && other->count < FEW_EVENTS))
        return true;
    // A shorter trace has less of a chance to show the event.
    double share = other->seconds < own->seconds ? other->seconds / own->seconds : 1;
    widen_to_cover(&occurrences, own->last);
    return is_before_any_race(&occurrences, own, other) ||
           __builtin_popcountll(occurrences.slices) * share >= ENOUGH_SLICES ||
           (double)occurrences.count * share >= ENOUGH_EVENTS;
}
