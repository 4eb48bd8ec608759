#include "common/clr.h"
#include "coreclr-like/coreclr.h"

const fault coreclr_faults[] = {
    {"no-restart-end", "a suspension lacks its last event, GCRestartEEEnd",
     .provider = CLR_PROVIDER, .event_id = 3, .edit_payload = fault_drop_event},
    {0},
};
