// Writes NetTrace format 4, for events that reach the harness in another form. They must come in
// time order, and have no stacks.
#ifndef NETTRACE_WRITER_H
#define NETTRACE_WRITER_H

#include "base/map.h"
#include "base/text.h"
#include "nettrace/event.h"

// A zeroed struct is ready for nettrace_write_header. When memory runs out, `bytes.failed` is set.
struct nettrace_writer {
    struct text bytes;    // the caller takes them, and may then truncate them to nothing
    uint64_t size;        // of the whole trace so far
    struct text rows;     // of the next event block
    uint64_t oldest, now; // the times of its first and last rows
    struct map metadata_ids;
    struct map sequences; // by thread
};

struct nettrace_row {
    uint32_t metadata_id;
    uint64_t thread;
    uint64_t time_ns;
    struct nettrace_guid activity, related_activity;
    const void *payload;
    size_t payload_size;
};

// `time_ns` is the present, on the clock of the events.
void nettrace_write_header(struct nettrace_writer *writer, uint32_t process, uint64_t time_ns);
// Takes a metadata record without its id, and returns the id. Equal records are written once.
uint32_t nettrace_write_metadata(struct nettrace_writer *writer, const void *record, size_t size);
void nettrace_write_event(struct nettrace_writer *writer, const struct nettrace_row *row);
// Counts one event of the thread as lost.
void nettrace_write_loss(struct nettrace_writer *writer, uint64_t thread);
// Moves the events so far into `bytes`.
void nettrace_write_block(struct nettrace_writer *writer);
void nettrace_write_end(struct nettrace_writer *writer);
void nettrace_writer_free(struct nettrace_writer *writer);

#endif
