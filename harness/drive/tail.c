#include "drive/tail.h"

#include "platform/io.h"

#include <stdlib.h>
#include <string.h>

static bool open_reader(struct tail *tail)
{
    tail->descriptor = io_open(tail->path, IO_READ);
    if (tail->descriptor < 0)
        return false;
    tail->reader = nettrace_reader_create(
        (struct nettrace_source){.descriptor = tail->descriptor},
        (struct nettrace_options){.lookup = catalogue_lookup(tail->catalogue),
                                  .skip_stacks = tail->selector->where.count == 0,
                                  .skip_payload_check = true});
    if (!tail->reader) {
        io_close(tail->descriptor);
        return false;
    }
    tail->fields.catalogue = tail->catalogue;
    nettrace_reader_follow(tail->reader, true);
    return true;
}

static void release_until(struct tail *tail, uint64_t time)
{
    size_t kept = 0;
    for (size_t i = 0; i < tail->held.count; i++) {
        if (tail->held.items[i] > time)
            tail->held.items[kept++] = tail->held.items[i];
    }
    tail->held.count = kept;
}

static void note_sequence_points(struct tail *tail)
{
    uint64_t count = nettrace_reader_summary(tail->reader)->sequence_point_count;
    if (count != tail->sequence_points)
        tail->held.count = 0;
    tail->sequence_points = count;
}

uint64_t tail_count(struct tail *tail)
{
    const struct selector *selector = tail->selector;
    const struct nettrace_event *event;
    if (!tail->reader && !open_reader(tail))
        return 0;
    while (nettrace_reader_next(tail->reader, &event) == NETTRACE_EVENT) {
        uint64_t counted = tail->count;
        note_sequence_points(tail);
        if (strcmp(event->type->provider, MARKER_PROVIDER) == 0) {
            tail->markers_seen++;
            tail->agent_thread = event->thread;
            tail->marker_time = event->timestamp;
        } else if (tail->markers_seen >= tail->markers_sent &&
                   event->timestamp > tail->marker_time &&
                   selector_names_type(selector, event->type)) {
            tail->count += selector_fits_thread(selector, event->thread, tail->agent_thread) &&
                           field_matches(&tail->fields, &selector->where, event);
        }
        if (tail->in_order && tail->count > counted && !ARRAY_PUSH(&tail->held, event->timestamp))
            tail->count = counted;
        if (event->is_sorted)
            release_until(tail, event->timestamp);
    }
    note_sequence_points(tail);
    return tail->count - tail->held.count;
}

void tail_close(struct tail *tail)
{
    free(tail->held.items);
    if (!tail->reader)
        return;
    field_reader_free(&tail->fields);
    nettrace_reader_free(tail->reader);
    io_close(tail->descriptor);
}
