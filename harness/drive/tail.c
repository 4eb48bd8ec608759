#include "drive/tail.h"

#include "platform/io.h"

#include <string.h>

static bool open_reader(struct tail *tail)
{
    tail->descriptor = io_open(tail->path, IO_READ);
    if (tail->descriptor < 0)
        return false;
    tail->reader = nettrace_reader_create(
        (struct nettrace_source){.descriptor = tail->descriptor},
        (struct nettrace_options){.knowledge = catalogue_knowledge(tail->catalogue),
                                  .skip_stacks = tail->selector->where.count == 0,
                                  .skip_payload_check = true});
    if (!tail->reader) {
        io_close(tail->descriptor);
        return false;
    }
    nettrace_reader_follow(tail->reader, true);
    return true;
}

uint64_t tail_count(struct tail *tail)
{
    const struct selector *selector = tail->selector;
    const struct nettrace_event *event;
    if (!tail->reader && !open_reader(tail))
        return 0;
    while (nettrace_reader_next(tail->reader, &event) == NETTRACE_EVENT) {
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
    }
    return tail->count;
}

void tail_close(struct tail *tail)
{
    if (!tail->reader)
        return;
    field_reader_free(&tail->fields);
    nettrace_reader_free(tail->reader);
    io_close(tail->descriptor);
}
