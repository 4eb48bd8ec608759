// One session's trace, opened for the checks.
#ifndef CHECK_EVIDENCE_H
#define CHECK_EVIDENCE_H

#include "check/recording.h"
#include "trace/trace.h"

// A place in a trace's order: by time, and then as written.
struct moment {
    uint64_t timestamp, offset;
};

struct marker {
    struct moment moment;
    uint64_t thread;
    const char *name;
};

// A zeroed struct has no trace.
struct evidence {
    const struct session *session;
    const struct nettrace_summary *summary; // NULL if there is no trace to check
    const struct nettrace_methods *methods;
    struct nettrace_trace trace;
    ARRAY_OF(struct marker) markers; // in order
    uint64_t first_time, last_time;
    uint64_t agent_thread; // 0 if it is not known
    bool spans_steps;
    bool is_foreign; // it was recorded without the agent, so every window is the whole trace
};

// The events between two markers, or all of them if these are NULL.
struct window {
    const struct marker *begin, *end;
};

// Close it even after a failure.
bool evidence_open(struct evidence *evidence, const struct recording *recording,
                   const struct recorded_trace *trace, const struct catalogue *catalogue,
                   struct error *error);
void evidence_close(struct evidence *evidence);

// The first marker called SPAN.EDGE from `from` on, which may be NULL for the start.
const struct marker *evidence_find_marker(const struct evidence *evidence, const char *span,
                                          const char *edge, const struct marker *from);
double evidence_window_ms(const struct evidence *evidence, struct window window);

// Visits, in order, the window's events of the types that are wanted (by index), until `visit`
// returns false. An event is valid only during its visit.
void evidence_walk(const struct evidence *evidence, struct window window, const bool *is_wanted,
                   bool (*visit)(void *context, const struct nettrace_event *event), void *context);

#endif
