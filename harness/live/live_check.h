// `check --semantic` on a running process or on a command. It sends only well-formed requests,
// forces no GC, and always stops its session.
#ifndef LIVE_LIVE_CHECK_H
#define LIVE_LIVE_CHECK_H

#include "trace/tools.h"

struct live_request {
    long process; // 0 for a command
    struct names command;
    double seconds;         // may be infinite
    struct names providers; // as the user typed them
    uint32_t buffer_mb;
    const char *save; // a file for the trace, or NULL
};

// `lacks_verdict` says that the outcome is due to an interrupt, or to a runtime that fell silent.
enum trace_outcome live_check_run(const struct live_request *live,
                                  const struct trace_request *request, bool *lacks_verdict,
                                  struct error *error);

#endif
