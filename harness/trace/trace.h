// A whole trace in memory, with every invariant checked. A damaged trace loads too: it has the
// events before the fault, and its summary has the cause.
#ifndef TRACE_TRACE_H
#define TRACE_TRACE_H

#include "catalogue/catalogue.h"
#include "trace/methods.h"

struct nettrace_trace {
    // In the order written while reading goes on; then sorted by time, with ties as written.
    ARRAY_OF(struct nettrace_event) events;
    const struct nettrace_summary *summary;
    struct nettrace_methods methods; // ready once reading has ended
    struct nettrace_reader *reader;  // for nettrace_reader_follow
    struct arena arena;
    bool finished;
};

// Each of these fills in the whole struct. Free it even after a failure, which is only ever a file
// that cannot be opened or a lack of memory.
bool nettrace_trace_load(struct nettrace_trace *trace, const char *path,
                         const struct catalogue *catalogue, struct error *error);
bool nettrace_trace_load_bytes(struct nettrace_trace *trace, const void *bytes, size_t size,
                               const struct catalogue *catalogue, struct error *error);
// For a trace that is still arriving: begin, then call nettrace_trace_read until `finished`.
bool nettrace_trace_begin(struct nettrace_trace *trace, struct nettrace_source source,
                          const struct catalogue *catalogue, struct error *error);

// Appends the events that the source has now, but no more than `most` of them.
bool nettrace_trace_read(struct nettrace_trace *trace, size_t most, struct error *error);
// Stops early: sorts the events so far and makes `methods` ready. The summary stays as it is.
void nettrace_trace_finish(struct nettrace_trace *trace);
void nettrace_trace_free(struct nettrace_trace *trace);

#endif
