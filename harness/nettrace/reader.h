// Reads a NetTrace stream (formats 4, 5 and 6) an event at a time, in the order written, and checks
// the general invariants as it goes. However the bytes are split, and with any number of threads,
// the results are the same.
#ifndef NETTRACE_READER_H
#define NETTRACE_READER_H

#include "base/arena.h"
#include "base/error.h"
#include "nettrace/summary.h"
#include "platform/libc.h"

// Where the bytes come from: `read` if it is set, else `descriptor`, which the caller closes.
struct nettrace_source {
    int descriptor;
    // Like read(2): 0 at the end, or -1 with errno set, to EAGAIN if no bytes have come yet.
    ssize_t (*read)(void *context, void *buffer, size_t size);
    void *context;
};

// Supplies the names and layouts that a trace leaves out. If it is zeroed, no payload is checked.
struct nettrace_type_lookup {
    // Adds what the metadata left out of a new type, whose name may be empty. False when memory
    // runs out.
    bool (*complete)(const void *context, struct nettrace_type *type, struct arena *arena);
    // For an event whose type `needs_version`: false if no version fits its payload.
    bool (*find_version)(const void *context, const struct nettrace_event *event, uint8_t *version);
    // Whether a payload fits its type's layout. `thorough` also looks for byte-swapped values.
    bool (*payload_fits)(const struct nettrace_event *event, bool thorough, struct error *error);
    const void *context;
};

struct nettrace_options {
    struct nettrace_type_lookup lookup;
    bool skip_stacks; // check stack ids, but give every event an empty stack
    bool skip_payload_check;
    size_t threads; // the most for nettrace_reader_skip, which may call the source from any of them
    size_t job_size; // the bytes that one of them takes at a time; 0 for the best size
};

enum nettrace_status {
    NETTRACE_EVENT,
    NETTRACE_WAITING, // the source has no more bytes yet; call again when it may
    NETTRACE_END,     // the end marker came, and then the end of the source
    NETTRACE_FAULT,   // see the summary; every whole event before the fault has been given
};

struct nettrace_reader;

// NULL when memory runs out.
struct nettrace_reader *nettrace_reader_create(struct nettrace_source source,
                                               struct nettrace_options options);
void nettrace_reader_free(struct nettrace_reader *reader);

// For a file that is still being written: while this is on, its end counts as NETTRACE_WAITING.
void nettrace_reader_follow(struct nettrace_reader *reader, bool follow);
// The event, its payload and its stack are valid until the next call; its type, until the reader is
// freed. NETTRACE_END and NETTRACE_FAULT are final, and are given again by later calls.
enum nettrace_status nettrace_reader_next(struct nettrace_reader *reader,
                                          const struct nettrace_event **event);
// Reads on without giving the events, which is faster, and leaves the same summary. Never returns
// NETTRACE_EVENT.
enum nettrace_status nettrace_reader_skip(struct nettrace_reader *reader);
// The pointer never changes, and what it points to is up to date after each call.
const struct nettrace_summary *nettrace_reader_summary(const struct nettrace_reader *reader);

// Bytes in memory as a source. Both the struct and the bytes must outlive the reading.
struct nettrace_bytes {
    const void *next;
    size_t left;
};

struct nettrace_source nettrace_source_of_bytes(struct nettrace_bytes *bytes);

#endif
