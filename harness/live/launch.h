// Runs the user's command with a connect port, at which each runtime that it starts pauses. The
// first of them is the peer. The others are resumed at once.
#ifndef LIVE_LAUNCH_H
#define LIVE_LAUNCH_H

#include "base/array.h"
#include "live/peer.h"

struct launched_runtime {
    const char *cookie;
    long id;
    unsigned requests_sent;
    bool has_restored_variable;
    struct channel *waiting; // a runtime keeps one connection open for the next request
};

struct launch {
    struct peer peer;
    struct process process;
    struct process_exit exit_info;
    bool has_ended, was_asked_to_end;
    const char *folder;
    const char *ports_before; // the user's own DOTNET_DiagnosticPorts
    struct ipc_port port;
    ARRAY_OF(struct launched_runtime) runtimes; // the peer is the first
    ARRAY_OF(long) resumed;                     // those that run, and whose children will not pause
    double next_reaping_ms;
    struct arena arena;
};

// Returns when the peer is paused at its start. `command` ends with NULL. Close the launch even
// after a failure.
bool launch_open(struct launch *launch, const char *const *command, bool redirects_stdout,
                 struct error *error);
bool launch_resume(struct launch *launch, struct error *error);
// Waits for the command to end. It is asked to at `due_ms`, or on an interrupt.
void launch_finish(struct launch *launch, double due_ms);
// Asks a command that is still running to end, and leaves no process that could pause for ever.
void launch_close(struct launch *launch);

#endif
