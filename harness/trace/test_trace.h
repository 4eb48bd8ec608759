// A whole trace in memory, for tests. A damaged trace loads too: it has the events before the
// fault, and its summary has the cause.
#ifndef TRACE_TEST_TRACE_H
#define TRACE_TEST_TRACE_H

#include "catalogue/test_catalogue.h"
#include "trace/methods.h"

struct test_trace {
    // In the order written while reading goes on; then sorted by time, with ties as written.
    ARRAY_OF(struct nettrace_event) events;
    const struct nettrace_summary *summary;
    struct nettrace_methods methods; // ready once reading has ended
    struct nettrace_reader *reader;
    struct arena arena;
    bool finished;
};

// The bytes are freed.
void test_load(struct test_trace *trace, struct text *bytes);
// For a trace that is still arriving: begin, then read until `finished`.
void test_trace_begin(struct test_trace *trace, struct nettrace_source source,
                      const struct catalogue *catalogue);
void test_trace_read(struct test_trace *trace);
void test_trace_free(struct test_trace *trace);

#endif
