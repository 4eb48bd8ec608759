// Samples of stopped threads.
#ifndef HOST_SAMPLE_H
#define HOST_SAMPLE_H

#include "host/vm/managed.h"

typedef struct {
    uint64_t thread_id;
    eventpipe_sample_type type;
    size_t frame_count;
    uintptr_t frames[EVENTPIPE_MAX_FRAMES];
} sample;

// Both need the world stopped.
void sample_take(sample *self, const managed_thread *thread);
// Writes a sample of each thread that has managed frames.
void sample_write_all(void);

void sample_write(const sample *self);

#endif
