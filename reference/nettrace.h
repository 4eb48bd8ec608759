// Writes one NetTrace stream, in the format that .NET 5 to 10 write. It allocates only when it
// is created. One thread uses it at a time.
#ifndef EP_NETTRACE_H
#define EP_NETTRACE_H

#include "buffer.h"

typedef struct ep_nettrace ep_nettrace;

typedef struct {
    ep_definition *definition;
    uint64_t timestamp;
    uint64_t capture_thread_id;
    uint32_t sequence;
    bool sorted;                      // no later event in the stream has an earlier timestamp
    const ep_record_context *context; // NULL: about the capture thread, in no activity
    const uintptr_t *frames;
    size_t frame_count;
    const uint8_t *payload;
    size_t payload_size;
} ep_nettrace_event;

// Stamps the trace's start, and writes nothing yet. The descriptor stays the caller's.
ep_nettrace *ep_nettrace_create(int descriptor, unsigned slot);
void ep_nettrace_destroy(ep_nettrace *trace);

// The first failed write. After it, nothing more is written.
int ep_nettrace_error(const ep_nettrace *trace);

void ep_nettrace_write_header(ep_nettrace *trace, uint64_t sampling_interval_ns);
void ep_nettrace_add_event(ep_nettrace *trace, const ep_nettrace_event *event);
void ep_nettrace_flush(ep_nettrace *trace);

// A sequence point divides the stream in time, and gives each thread's sequence number so far.
void ep_nettrace_begin_sequence_point(ep_nettrace *trace, uint64_t timestamp);
void ep_nettrace_add_thread(ep_nettrace *trace, uint64_t thread_id, uint32_t sequence);
void ep_nettrace_end_sequence_point(ep_nettrace *trace);

void ep_nettrace_write_end(ep_nettrace *trace);

#endif
