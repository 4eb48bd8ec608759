#include "drive/live_counter.h"

#include "platform/io.h"

#include <stdlib.h>
#include <string.h>

static bool open_reader(struct live_counter *counter)
{
    counter->descriptor = io_open(counter->path, IO_READ);
    if (counter->descriptor < 0)
        return false;
    counter->reader = nettrace_reader_create(
        (struct nettrace_source){.descriptor = counter->descriptor},
        (struct nettrace_options){.lookup = catalogue_lookup(counter->catalogue),
                                  .skip_stacks = counter->selector->where.count == 0,
                                  .skip_payload_check = true});
    if (!counter->reader) {
        io_close(counter->descriptor);
        return false;
    }
    counter->fields.catalogue = counter->catalogue;
    nettrace_reader_follow(counter->reader, true);
    return true;
}

static void mark_sorted_until(struct live_counter *counter, uint64_t time)
{
    size_t kept = 0;
    for (size_t i = 0; i < counter->unsorted.count; i++) {
        if (counter->unsorted.items[i] > time)
            counter->unsorted.items[kept++] = counter->unsorted.items[i];
    }
    counter->unsorted.count = kept;
}

// A sequence point says that all events before it are in order.
static void note_sequence_points(struct live_counter *counter)
{
    uint64_t count = nettrace_reader_summary(counter->reader)->sequence_point_count;
    if (count != counter->sequence_points)
        counter->unsorted.count = 0;
    counter->sequence_points = count;
}

uint64_t live_counter_read(struct live_counter *counter)
{
    const struct selector *selector = counter->selector;
    const struct nettrace_event *event;
    if (!counter->reader && !open_reader(counter))
        return 0;
    uint64_t sorted_time = 0;
    while (nettrace_reader_next(counter->reader, &event) == NETTRACE_EVENT) {
        uint64_t counted = counter->count;
        note_sequence_points(counter);
        if (strcmp(event->type->provider, MARKER_PROVIDER) == 0) {
            counter->markers_seen++;
            counter->agent_thread = event->thread;
            counter->marker_time = event->timestamp;
        } else if (counter->markers_seen >= counter->markers_sent &&
                   event->timestamp > counter->marker_time &&
                   selector_names_type(selector, event->type)) {
            counter->count +=
                selector_fits_thread(selector, event->thread, counter->agent_thread) &&
                field_matches(&counter->fields, &selector->where, event);
        }
        if (counter->in_order && counter->count > counted &&
            !ARRAY_PUSH(&counter->unsorted, event->timestamp))
            counter->count = counted;
        if (event->is_sorted && event->timestamp > sorted_time)
            sorted_time = event->timestamp;
    }
    // Once for all that has arrived, since it goes through every time that is held.
    if (sorted_time > 0)
        mark_sorted_until(counter, sorted_time);
    note_sequence_points(counter);
    return counter->count - counter->unsorted.count;
}

void live_counter_close(struct live_counter *counter)
{
    free(counter->unsorted.items);
    if (!counter->reader)
        return;
    field_reader_free(&counter->fields);
    nettrace_reader_free(counter->reader);
    io_close(counter->descriptor);
}
