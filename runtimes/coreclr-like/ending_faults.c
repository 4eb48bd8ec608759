// Faults in how a trace ends: its rundown, and the process's exit.
#include "common/rundown.h"
#include "coreclr-like/coreclr.h"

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
    {.name = "rundown-lists-unloaded", .breaks = "rundown lists an assembly that was unloaded"},
    {.name = "rundown-before-start", .breaks = "rundown runs while the runtime is still paused"},
    {.name = "no-finish-at-return", .breaks = "returning from main leaves the traces unfinished"},
    {.name = "no-finish-at-exit", .breaks = "Environment.Exit leaves the traces unfinished"},
    {.name = "no-finish-when-unhandled",
     .breaks = "an unhandled exception leaves the traces unfinished"},
    {.name = "no-finish-at-signal", .breaks = "SIGTERM leaves the traces unfinished"},
    {0},
};
