// The parts of the write path that the rest of the library uses.
#ifndef EP_WRITE_H
#define EP_WRITE_H

#include "eventpipe.h"

// Writes an event that describes another thread, with that thread's stack.
void ep_write_for_thread(const eventpipe_event *event, const eventpipe_payload *payload,
                         uint64_t thread_id, const uintptr_t *frames, size_t frame_count);

static inline bool ep_payload_fits(const eventpipe_payload *payload)
{
    return payload->size <= payload->capacity && payload->size <= EVENTPIPE_MAX_PAYLOAD;
}

#endif
