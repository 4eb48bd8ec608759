// Changes some events in a trace that passes through, as a faulty runtime would have
// written them: without gaps in the sequence numbers.
#ifndef SEED_STREAM_H
#define SEED_STREAM_H

#include "blocks.h"
#include "catalogue/catalogue.h"
#include "fields.h"

enum {
    MOST_SEEDS = 100
};

struct seed {
    const char *provider, *event, *field; // the provider may be *
    enum seed_change change;
};

struct seeds {
    struct seed items[MOST_SEEDS];
    size_t count;
    struct catalogue catalogue;
};

// Start with `{.seeds = ...}`.
struct seeded_stream {
    const struct seeds *seeds;
    struct {
        bool has_changed;
        size_t seen; // events
    } of_seed[MOST_SEEDS];
    struct text out; // the caller sends these bytes on
    struct text pending;
    uint64_t read_size, written_size;
    struct nettrace_bytes unread;
    struct nettrace_reader *reader;
    struct nettrace_payload room;
    struct map shifts; // of the sequence numbers, by thread
};

// Fills `out` with the blocks that these bytes complete. False once the trace is over.
bool seeded_stream_add(struct seeded_stream *stream, const void *bytes, size_t size);
void seeded_stream_free(struct seeded_stream *stream);

#endif
