// Faults in how a trace ends: its rundown, and the process's exit.
#include "host/agent/verbs.h"
#include "host/clr/rundown.h"
#include "host/faults/fault.h"

#include <signal.h>

static bool unloads_are_lost;

static void lose_unloads(void)
{
    unloads_are_lost = true;
}

WRAP(code_unload_assembly);
void wrap_code_unload_assembly(managed_assembly *assembly)
{
    if (!unloads_are_lost)
        real_code_unload_assembly(assembly);
}

// Every way to end except Environment.Exit calls one of the functions below first, which tells them
// apart.
static _Thread_local fault_exit_path exit_path = EXIT_PATH_EXIT;

WRAP(process_finish_traces);
void wrap_process_finish_traces(void)
{
    exit_path = EXIT_PATH_RETURN;
    real_process_finish_traces();
}

WRAP(exceptions_throw_unhandled);
void wrap_exceptions_throw_unhandled(void)
{
    exit_path = EXIT_PATH_UNHANDLED;
    real_exceptions_throw_unhandled();
}

WRAP(sigwait);
int wrap_sigwait(const sigset_t *signals, int *number)
{
    exit_path = EXIT_PATH_SIGNAL;
    return real_sigwait(signals, number);
}

WRAP(eventpipe_shutdown);
void wrap_eventpipe_shutdown(eventpipe_exit kind)
{
    if (fault_active->unfinished_at != exit_path)
        real_eventpipe_shutdown(kind);
}

const fault shutdown_faults[] = {
    {"rundown-ignores-keywords", "rundown lists methods whatever its keywords",
     .provider = RUNDOWN_PROVIDER, .event_id = 144, .edit_event = fault_clear_keywords},
    {"rundown-lists-unloaded", "rundown lists an assembly that was unloaded",
     .after_start = lose_unloads},
    {"rundown-before-start", "rundown runs while the runtime is still paused",
     .before_pause = eventpipe_runtime_started},
    {"no-finish-at-return", "returning from main leaves the traces unfinished",
     .unfinished_at = EXIT_PATH_RETURN},
    {"no-finish-at-exit", "Environment.Exit leaves the traces unfinished",
     .unfinished_at = EXIT_PATH_EXIT},
    {"no-finish-when-unhandled", "an unhandled exception leaves the traces unfinished",
     .unfinished_at = EXIT_PATH_UNHANDLED},
    {"no-finish-at-signal", "SIGTERM leaves the traces unfinished",
     .unfinished_at = EXIT_PATH_SIGNAL},
    {0},
};
