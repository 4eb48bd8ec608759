// The one place where the reference's writer and the harness's reader meet.
#ifndef ROUNDTRIP_READBACK_H
#define ROUNDTRIP_READBACK_H

#include "../../reference/testing.h"
#include "trace/test_trace.h"

// Starts the library with no server, and with the testing allocator.
void readback_start(eventpipe_system system);
void readback_finish(void);

uint64_t readback_begin(const char *name, const char *providers, uint32_t buffer_mb,
                        bool streaming);
// Fails the test unless every invariant holds. Valid until the next call.
const struct test_trace *readback_load(const char *name);
const struct test_trace *readback_end(uint64_t session, const char *name);
size_t readback_count(const struct test_trace *trace, const char *event_name);

#endif
