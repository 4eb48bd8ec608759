// Faults in how a trace ends: its rundown, and the process's exit.
#include "host/agent/verbs.h"
#include "host/clr/rundown.h"
#include "host/faults/fault.h"

#include <signal.h>

enum {
    SKU_OFFSET = 2,
    SKU_DESKTOP = 1,
    METHOD_ADDRESS_OFFSET = 16,
};

static unsigned claim_desktop(eventpipe_payload *payload)
{
    fault_set_field(payload, SKU_OFFSET, 2, SKU_DESKTOP);
    return 1;
}

static unsigned give_end_address(eventpipe_payload *payload)
{
    uint64_t start = fault_get_field(payload, METHOD_ADDRESS_OFFSET, 8);
    fault_set_field(payload, METHOD_ADDRESS_OFFSET, 8, start + CODE_METHOD_SIZE);
    return 1;
}

static bool unloads_are_lost;

static void lose_unloads(void)
{
    unloads_are_lost = true;
}

SEAM(code_unload_assembly);
void seam_code_unload_assembly(managed_assembly *assembly)
{
    if (!unloads_are_lost)
        real_code_unload_assembly(assembly);
}

// Each way to end but Environment.Exit makes a call of its own before the traces are finished.
static _Thread_local fault_ending ending = ENDING_EXIT;

SEAM(process_finish_traces);
void seam_process_finish_traces(void)
{
    ending = ENDING_RETURN;
    real_process_finish_traces();
}

SEAM(exceptions_throw_unhandled);
void seam_exceptions_throw_unhandled(void)
{
    ending = ENDING_UNHANDLED;
    real_exceptions_throw_unhandled();
}

SEAM(sigwait);
int seam_sigwait(const sigset_t *signals, int *number)
{
    ending = ENDING_SIGNAL;
    return real_sigwait(signals, number);
}

SEAM(eventpipe_shutdown);
void seam_eventpipe_shutdown(eventpipe_exit kind)
{
    if (fault_active->unfinished_at != ending)
        real_eventpipe_shutdown(kind);
}

#define RUNDOWN_EVENT(id) .provider = RUNDOWN_PROVIDER, .event_id = (id)

const fault ending_faults[] = {
    {"rundown-never-completes", "rundown lacks DCEndComplete", RUNDOWN_EVENT(146),
     .edit_payload = fault_drop_event},
    {"rundown-lacks-il-maps", "rundown has no IL maps", RUNDOWN_EVENT(150),
     .edit_payload = fault_drop_event},
    {"rundown-wrong-sku", "the runtime calls itself the desktop CLR", RUNDOWN_EVENT(187),
     .edit_payload = claim_desktop},
    {"rundown-end-addresses", "rundown gives each method's end as its start", RUNDOWN_EVENT(144),
     .edit_payload = give_end_address},
    {"rundown-ignores-keywords", "rundown lists methods whatever its keywords", RUNDOWN_EVENT(144),
     .edit_event = fault_clear_keywords},
    {"rundown-lists-unloaded", "rundown lists an assembly that was unloaded",
     .after_start = lose_unloads},
    {"rundown-before-start", "rundown runs while the runtime is still paused",
     .before_pause = eventpipe_runtime_started},
    {"no-finish-at-return", "returning from main leaves the traces unfinished",
     .unfinished_at = ENDING_RETURN},
    {"no-finish-at-exit", "Environment.Exit leaves the traces unfinished",
     .unfinished_at = ENDING_EXIT},
    {"no-finish-when-unhandled", "an unhandled exception leaves the traces unfinished",
     .unfinished_at = ENDING_UNHANDLED},
    {"no-finish-at-signal", "SIGTERM leaves the traces unfinished", .unfinished_at = ENDING_SIGNAL},
    {0},
};
