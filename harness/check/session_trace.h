// One session's trace, opened for the checks. Opening reads it once, for the invariants, the
// markers and the names of methods. A check whose events were too many to keep reads it again.
#ifndef CHECK_SESSION_TRACE_H
#define CHECK_SESSION_TRACE_H

#include "check/kept_events.h"
#include "check/recording.h"
#include "semantic/semantic.h"
#include "trace/input.h"
#include "trace/methods.h"

// A place in a trace's order: by time, and then as written.
struct trace_position {
    uint64_t timestamp, offset;
};

// An event that the agent writes before or after a step.
struct marker {
    struct trace_position position;
    uint64_t thread;
    const char *name;
};

// A zeroed struct has no trace.
struct session_trace {
    const struct session *session;
    const struct nettrace_summary *summary; // NULL if there is no trace to check
    const struct catalogue *catalogue;
    struct trace_input input;
    struct semantic_report semantic;
    struct kept_events kept;
    struct nettrace_methods methods;
    ARRAY_OF(struct marker) markers; // in order
    // For each chunk of events as written, the earliest time in it or after it.
    ARRAY_OF(uint64_t) earliest_times;
    bool is_in_order; // the events are written in time order
    uint64_t last_time;
    uint64_t agent_thread;
    bool knows_agent_thread;
    bool spans_steps;
    bool lacks_agent; // it was recorded without the agent, so every window is the whole trace
    const struct alteration *alteration; // a mutation that `prove` makes, or NULL
    struct arena arena;
};

// The events between two markers, or all of them if these are NULL.
struct window {
    const struct marker *begin, *end;
};

// Its `session` must be set. Close it even after a failure.
bool session_trace_open(struct session_trace *session_trace, const struct recording *recording,
                        const struct recorded_trace *trace, const struct definitions *definitions,
                        struct error *error);
void session_trace_close(struct session_trace *session_trace);

// The first marker called SPAN.EDGE from `from` on, which may be NULL for the start.
const struct marker *session_trace_find_marker(const struct session_trace *session_trace,
                                               const char *span, const char *edge,
                                               const struct marker *from);
double session_trace_window_ms(const struct session_trace *session_trace, struct window window);

// False ends the walk. The event is valid only during the call; its type is the summary's.
typedef bool session_trace_visitor(void *context, const struct nettrace_event *event);

struct walk {
    struct window window;
    const bool *is_wanted; // by the index of the type
    bool takes_any_order;  // otherwise the events come in time order
    session_trace_visitor *visit;
    void *context;
};

// A visitor may start another walk.
bool session_trace_walk(const struct session_trace *session_trace, const struct walk *walk,
                        struct error *error);

#endif
