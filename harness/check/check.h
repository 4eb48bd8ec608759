// Judges traces: the general invariants, and each of a scenario's expectations.
#ifndef CHECK_CHECK_H
#define CHECK_CHECK_H

#include "base/record.h"
#include "check/findings.h"
#include "scenario/scenario.h"
#include "trace/trace.h"

// The marker before a span is NAME.begin, and the one after it NAME.end.
#define CHECK_ALL_STEPS "steps"

// One session's trace, and what the run knows about it.
struct evidence {
    const struct session *session;
    const struct nettrace_trace *trace; // NULL if there is none to check
    bool spans_steps;                   // it was open for both markers around the steps
    uint64_t agent_thread;              // 0 if it is not known
    bool is_foreign; // it was recorded without the agent, so every window is the whole trace
};

// How late a thread of the harness woke from short sleeps while the steps ran.
struct lateness {
    const double *ms;
    size_t count;
    double watched_ms; // 0 if nobody watched
};

struct golden_policy {
    const char *family; // may be NULL
    // If set, what differs is written to a pending file, which says that it came from here.
    const char *record_from;
    const char *variant_reason; // record a variant for the family, for this reason
};

struct inquiry {
    const struct scenario_case *variant;
    const struct evidence *evidence; // one for each of the case's sessions
    struct lateness lateness;
    bool is_slow_machine;
    struct golden_policy goldens;
    struct findings *findings;
};

// `knows_filter` is false for a trace that the scenario's session did not record.
void check_invariants(const struct evidence *evidence, bool knows_filter,
                      struct findings *findings);
void check_expectation(const struct inquiry *inquiry, const struct expectation *expectation);
// Matches texts, such as a reply, and reports all that differ as one failure.
bool check_record(const struct conditions *conditions, const struct record *record,
                  struct failure failure, struct findings *findings);
bool check_has_marker(const struct nettrace_trace *trace, const char *name);
// The thread that wrote the first marker, or 0.
uint64_t check_find_agent_thread(const struct nettrace_trace *trace);

#endif
