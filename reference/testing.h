// A host and a diagnostics client for the library's tests, stress program and benchmark.
// It aborts where a test could not go on.
#ifndef TESTING_H
#define TESTING_H

#include "eventpipe.h"

#include <stdatomic.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// What the host interface calls. NULL does nothing.
extern size_t (*testing_walk_stack)(uintptr_t *frames, size_t capacity);
extern void (*testing_sample_threads)(void);
extern void (*testing_rundown)(eventpipe_rundown *rundown, uint64_t keywords);

// Event 1 of the provider "Test", with one 32-bit field.
extern eventpipe_event testing_tick;
void testing_write_ticks(uint32_t first, uint32_t count);

// An allocator whose Nth call from now fails, if this is set to N.
extern atomic_int testing_allocations_until_failure;
extern atomic_int testing_live_allocations;
void *testing_allocate(size_t size);
void testing_release(void *memory);

// Keeps the latest line.
void testing_log(const char *line);
const char *testing_last_log(void);

// A path in this process's private folder, which is also its TMPDIR. Valid until the next call.
const char *testing_path(const char *name);
// Initialises the library with `testing_log` and the provider "Test", and starts the runtime.
void testing_start(eventpipe_options options);
// Shuts down and removes the private folder.
void testing_finish(void);

const char *testing_default_port(void);
int testing_connect(const char *path);
int testing_listen(const char *path);
void testing_read(int descriptor, void *bytes, size_t size);
uint64_t testing_integer(const uint8_t *bytes, size_t width);

void testing_put_counted(eventpipe_payload *out, const char *text);
void testing_put_provider(eventpipe_payload *out, const char *name, uint64_t keywords,
                          uint32_t level, const char *arguments);
void testing_put_message(eventpipe_payload *out, uint16_t command, const eventpipe_payload *body);

typedef struct {
    uint32_t result;
    size_t size;
    uint8_t payload[4096];
} testing_reply;

void testing_send(int descriptor, uint16_t command, const eventpipe_payload *body);
testing_reply testing_receive(int descriptor);
// One request on a new connection to the default port.
testing_reply testing_ask(uint16_t command, const eventpipe_payload *body);
// CollectTracing3 for one provider, with rundown and without stacks. Returns the connection.
int testing_collect(const char *provider, uint32_t buffer_mb, testing_reply *reply);

#endif
