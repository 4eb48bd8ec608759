// One case on one target while it runs: the process, its ports and its sessions.
//
// A function here that returns false leaves the cause in the error. Unless the recording's
// `early_end` or the child's `failure` says otherwise, the target is at fault.
#ifndef DRIVE_CASE_RUN_H
#define DRIVE_CASE_RUN_H

#include "check/recording.h"
#include "drive/child.h"
#include "ipc/port.h"
#include "target/target.h"

// One running session. A scenario's session with `copies: N` has N of these.
struct stream {
    const struct session *session;
    const char *path;
    struct trace_receiver receiver;
    struct channel *connection; // of a user_events session, whose receiver reads the stand-in
    uint64_t id;
    bool was_started;
    bool is_open;
    bool is_abandoned;
    size_t markers_sent;
    size_t step_markers_sent; // of the two around all the steps
};

struct case_run {
    const struct scenario_case *test_case;
    const struct target *target;
    struct loader loader;
    struct recording *recording;
    struct arena *arena;      // the recording's
    struct record *variables; // likewise

    const char *folder; // the target's own, inside the recording's
    struct child child;
    struct ipc_waiter waiter;
    struct ipc_port default_port;
    struct ipc_port own_port; // a connect port, for a suspended start and for TCP
    struct ipc_port *ports;   // the scenario's
    size_t open_port_count;
    ARRAY_OF(struct stream) streams; // complete before the child starts
    ARRAY_OF(struct channel *) held_connections;
    struct record hello;
    struct case_code code;

    size_t current_step; // its index in the case
    bool said_hello;
    bool starts_suspended; // a session has `via: suspended`
    bool was_paused;
};

// case_run.c: the process. Call case_run_close even after a failure.
bool case_run_open(struct case_run *case_run, const struct definitions *definitions,
                   const struct target *target, struct recording *recording, struct error *error);
void case_run_close(struct case_run *case_run);
// Starts a phase, with a deadline of its own. `extra_ms` is work that was asked for.
void case_run_begin(struct case_run *case_run, const struct node *place, double extra_ms,
                    const char *format, ...) PRINTF_LIKE(4);
bool case_run_await_hello(struct case_run *case_run, struct error *error);
// Sends a line to the agent and reads its answer.
bool case_run_ask(struct case_run *case_run, const char *line, struct record *answer,
                  struct error *error);
// Has the agent write the marker SPAN.EDGE, such as steps.begin, if any open session wants markers.
bool case_run_mark(struct case_run *case_run, const char *span, const char *edge,
                   struct error *error);

// For `return`: notes that the harness is at fault, and not the target.
#define HARNESS_ERROR(case_run, failed)                                                            \
    ((case_run)->recording->early_end.kind = EARLY_END_HARNESS, (failed))

// sessions.c: the diagnostics side. A NULL name is the port that the harness uses by default.
struct ipc_port *case_run_port(struct case_run *case_run, const struct node *name);
// Connects and sends. The caller closes the connection.
bool case_run_send(struct case_run *case_run, struct ipc_port *port, const void *bytes, size_t size,
                   struct channel **connection, struct error *error);
// Reads a reply. A target that died instead of answering is a failure, not a closed connection.
bool case_run_receive(struct case_run *case_run, struct channel *connection, uint16_t command,
                      struct record *reply, struct error *error);
// Starts or stops each copy of the session, until a reply is not OK.
bool case_run_switch_session(struct case_run *case_run, const struct session *session, bool starts,
                             struct record *reply, struct error *error);
// Adds the stream's trace, as it is now, to the recording. False when memory runs out.
bool case_run_record_trace(struct case_run *case_run, const struct stream *stream,
                           bool is_extra_trace);
// Brings the target from its start to its first step.
bool case_run_start_up(struct case_run *case_run, struct error *error);
// Stops the sessions, ends the input, and waits for the exit.
bool case_run_shut_down(struct case_run *case_run, struct error *error);

// The variables that every process of a case gets: the caller's PATH, and a private HOME and
// TMPDIR.
void case_run_start_environment(const struct case_run *case_run, struct record *environment);
// Adds those of the caller's variables whose names start with the prefix.
void case_run_inherit(const char *prefix, struct record *environment);

// identity.c: adds `os`, `arch` and `build` to the keys of a hello line that lacks them.
void case_run_identify(struct case_run *case_run, struct record *hello);

// user_events.c: ipc/stand_in.h describes the stand-in.
void case_run_preload_stand_in(struct case_run *case_run, struct record *environment);
// Whether the process that has said hello has loaded the stand-in.
bool case_run_has_stand_in(const struct case_run *case_run);
// Starts the stream's receiver. The caller closes `passed`, which stands for user_events_data.
bool case_run_begin_tracepoints(struct case_run *case_run, struct stream *stream,
                                struct channel **passed, struct error *error);
bool case_run_pass_descriptor(struct case_run *case_run, const struct stream *stream,
                              struct channel *passed, struct error *error);
// Ends the trace, and adds to the reply what the runtime has closed.
bool case_run_end_tracepoints(struct case_run *case_run, struct stream *stream,
                              struct record *reply, struct error *error);
bool case_run_switch_tracepoint(struct case_run *case_run, const struct step *step,
                                struct error *error);

// tool.c
bool case_run_run_tool(struct case_run *case_run, const struct step *step, struct record *reply,
                       struct error *error);

// steps.c
bool case_run_perform_steps(struct case_run *case_run, struct error *error);
// Performs the `count` steps before the current one again, or with 0 all of them. Only a wrong
// reply is recorded, and it ends the case.
bool case_run_repeat_steps(struct case_run *case_run, size_t count, struct error *error);

// leaks.c
void case_run_prepare_for_leaks(const struct case_run *case_run, struct record *environment);
bool case_run_find_leaks(struct case_run *case_run, const struct step *step, struct record *reply,
                         struct error *error);

// stacks.c: fills the recording's `stacks`, as far as it can.
void case_run_record_stacks(struct case_run *case_run);

// files.c
void case_run_find_files(const struct case_run *case_run, const struct step *step,
                         struct record *reply);

#endif
