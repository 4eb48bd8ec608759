// What happened when a case was run against a target: all that the judge gets to see.
// harness/drive makes one from a live process, and `verify` from a trace file.
#ifndef CHECK_RECORDING_H
#define CHECK_RECORDING_H

#include "result/result.h"
#include "scenario/scenario.h"

// The marker before a span is NAME.begin, and the one after it NAME.end.
#define RECORDING_ALL_STEPS "steps"

struct recorded_step {
    struct step step;    // with the run's variables put in
    struct record reply; // to its last repeat
    bool has_started;    // `still-paused` received the hello line
    uint64_t seen;       // of the events that `until` waits for
};

enum trace_state {
    TRACE_WRITTEN,
    TRACE_NOT_STARTED,
    TRACE_ABANDONED,
    TRACE_NO_FILE,
    TRACE_TOO_LARGE,
};

// One copy of a session, from one start to its stop.
struct recorded_trace {
    size_t session; // its index in the case
    const char *path;
    enum trace_state state;
    bool spans_steps;    // it was open for both markers around the steps
    bool is_earlier;     // the session was started again afterwards
    bool is_extra_trace; // it is an earlier one, or not of the first copy
};

// What cut the case short.
enum early_end_kind {
    EARLY_END_NONE,
    EARLY_END_STEP,     // the last recorded step was refused
    EARLY_END_REFUSED,  // a request that the harness makes by itself was refused
    EARLY_END_EXITED,   // the target ended
    EARLY_END_TIMEOUT,  // it missed a deadline
    EARLY_END_STARVED,  // it missed one, but the machine was too busy to give it its time
    EARLY_END_PROTOCOL, // it said something that is no answer
    EARLY_END_HARNESS,  // the target is not at fault
};

struct early_end {
    enum early_end_kind kind;
    const struct node *place; // may be NULL
    char doing[200];          // as in "starting the session 'main'"
    const char *request;      // that was refused: "start", "stop" or "resume"
    struct error cause;       // of a refusal, its status
};

struct recorded_exit {
    struct text status; // "0", "42" or "SIGABRT"; empty if the target had to be killed
    bool is_crash;
    const char *crash_kind; // of a crash, as in platform/process.h
    bool printed_more;      // after its last answer
};

// How late a thread of the harness woke from short sleeps while the steps ran.
struct wake_delays {
    const double *ms;
    size_t count;
    double watched_ms; // 0 if nobody watched
};

struct recording {
    const struct scenario_case *test_case;
    // There was no process, just one session's trace, which any client may have asked for.
    bool is_trace_only;
    bool was_launched;
    ARRAY_OF(struct recorded_step) steps;
    ARRAY_OF(struct recorded_trace) traces;
    struct record variables; // the folder, the hello line and the replies of named steps
    struct early_end early_end;
    struct recorded_exit exit_info;
    struct text last_output; // the end of standard output and standard error
    struct text stacks;      // of its threads, if it hung
    struct wake_delays wake_delays;
    const char *folder; // holds the traces, and goes with the recording; may be NULL
    struct arena arena;
};

void recording_append_output(const struct recording *recording, struct text *text);
void recording_free(struct recording *recording);

#endif
