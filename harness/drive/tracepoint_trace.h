// Turns what the user_events stand-in reports into a NetTrace trace, so that a user_events session
// is judged like any other. As a kernel would, the stand-in supplies each event's thread and time.
#ifndef DRIVE_TRACEPOINT_TRACE_H
#define DRIVE_TRACEPOINT_TRACE_H

#include "catalogue/catalogue.h"
#include "ipc/request.h"
#include "nettrace/writer.h"

struct tracepoint_trace {
    struct nettrace_writer writer;
    const struct ipc_session *request;
    const struct catalogue *catalogue;
    uint32_t process;
    bool records_calls;           // the session names IPC_CALLS_PROVIDER
    struct arena arena;           // owns the names
    ARRAY_OF(const char *) names; // of the tracepoints, by write index
    struct map described;         // write index and event id, to the metadata id
    struct text payload;
};

// The request and the catalogue must outlive it. NULL when memory runs out.
struct tracepoint_trace *tracepoint_trace_create(const struct ipc_session *request,
                                                 const struct catalogue *catalogue,
                                                 uint32_t process);
// False for a packet that does not follow the protocol.
bool tracepoint_trace_add(struct tracepoint_trace *trace, const void *packet, size_t size,
                          struct error *error);
// `is_closed` says that the target has closed the descriptor.
void tracepoint_trace_end(struct tracepoint_trace *trace, bool is_closed);
// Takes NULL too.
void tracepoint_trace_free(struct tracepoint_trace *trace);

#endif
