// One case on one target while it runs: the process, its ports and its sessions.
//
// A function here that returns false leaves the cause in the error. Unless the recording's trouble
// or the child's says otherwise, the target is at fault.
#ifndef DRIVE_STAGE_H
#define DRIVE_STAGE_H

#include "check/recording.h"
#include "drive/child.h"
#include "ipc/port.h"
#include "target/target.h"

// One copy of a session.
struct stream {
    size_t session; // its index in the case
    const char *path;
    struct spool spool;
    uint64_t id;
    bool was_started;
    bool is_open;
    bool is_abandoned;
    size_t markers_sent;
    size_t step_markers_sent; // of the two around all the steps
};

struct stage {
    const struct scenario_case *variant;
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

    bool said_hello;
    bool was_paused;
};

// stage.c: the process. Call stage_close even after a failure.
bool stage_open(struct stage *stage, const struct glossary *glossary, const struct target *target,
                struct recording *recording, struct error *error);
void stage_close(struct stage *stage);
// Starts a phase, with a deadline of its own. `extra_ms` is work that was asked for.
void stage_begin(struct stage *stage, const struct node *place, double extra_ms, const char *format,
                 ...) PRINTF_LIKE(4);
bool stage_await_hello(struct stage *stage, struct error *error);
// Sends a line to the agent and reads its answer.
bool stage_ask(struct stage *stage, const char *line, struct record *answer, struct error *error);
// Has the agent write SPAN.EDGE, if any open session wants markers.
bool stage_mark(struct stage *stage, const char *span, const char *edge, struct error *error);
// Whether the runtime writes the trace itself, with no request from the harness.
bool stage_goes_to_a_file(const struct session *session);

#define STAGE_FAULT(stage, failed) ((stage)->recording->trouble.kind = TROUBLE_HARNESS, (failed))

// sessions.c: the diagnostics side. A NULL name is the port that the harness uses by default.
struct ipc_port *stage_port(struct stage *stage, const struct node *name);
// Connects and sends. The caller closes the connection.
bool stage_send(struct stage *stage, struct ipc_port *port, const void *bytes, size_t size,
                struct channel **connection, struct error *error);
// Reads a reply. A target that died instead of answering is a failure, not a closed connection.
bool stage_receive(struct stage *stage, struct channel *connection, uint16_t command,
                   struct record *reply, struct error *error);
// These two go through the session's copies until a reply is not OK.
bool stage_start_session(struct stage *stage, size_t session, struct record *reply,
                         struct error *error);
bool stage_stop_session(struct stage *stage, size_t session, struct record *reply,
                        struct error *error);
// Adds the stream's trace, as it is now, to the recording. False when memory runs out.
bool stage_record_trace(struct stage *stage, const struct stream *stream, bool is_further);
// Brings the target from its start to its first step.
bool stage_start_up(struct stage *stage, struct error *error);
// Stops the sessions, ends the input, and waits for the exit.
bool stage_wind_down(struct stage *stage, struct error *error);

// identity.c: adds `os`, `arch` and `build` to the keys of a hello line that lacks them.
void stage_identify(struct stage *stage, struct record *hello);

// tool.c
bool stage_run_tool(struct stage *stage, const struct step *step, struct record *reply,
                    struct error *error);

// steps.c
bool stage_perform_steps(struct stage *stage, struct error *error);

// files.c
void stage_find_files(const struct stage *stage, const struct step *step, struct record *reply);

#endif
