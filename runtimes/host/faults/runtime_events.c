// Mistakes in the runtime provider's GC, exception and code events.
#include "host/clr/heap.h"
#include "host/faults/fault.h"

enum {
    SUSPEND_END = 8,
    SUSPEND_BEGIN = 9,
    BULK_NODE = 18,
    BULK_EDGE = 19,
    FINALIZE_OBJECT = 29,
    EXCEPTION_THROWN = 80,
    JITTING_STARTED = 145,
    ALLOCATION_SAMPLED = 303,
};

enum {
    SUSPEND_COUNT_OFFSET = 4,
    BULK_COUNT_OFFSET = 4,
    FULL_BULK = 2040,
};

static unsigned treat_preparation_as_not_for_gc(eventpipe_payload *payload)
{
    if (fault_get_field(payload, 0, 4) == CLR_SUSPEND_GC_PREPARATION)
        fault_set_field(payload, SUSPEND_COUNT_OFFSET, 4, UINT32_MAX);
    return 1;
}

// ExceptionHRESULT comes before the last two 16-bit fields.
static unsigned clear_hresult(eventpipe_payload *payload)
{
    fault_set_field(payload, payload->size - 8, 4, 0);
    return 1;
}

static unsigned drop_every_other(eventpipe_payload *payload)
{
    static atomic_uint seen;
    (void)payload;
    return seen++ % 2;
}

static unsigned write_if_full(eventpipe_payload *payload)
{
    return fault_get_field(payload, BULK_COUNT_OFFSET, 4) == FULL_BULK;
}

static void leave_out_stack(eventpipe_event *event)
{
    event->no_stack = true;
}

#define ON_EVENT(id) .provider = CLR_PROVIDER, .event_id = (id)

const fault runtime_faults[] = {
    {"suspend-end-twice", "GCSuspendEEEnd is written twice", ON_EVENT(SUSPEND_END),
     .edit_payload = fault_repeat_event},
    {"suspend-end-stray-instance-id", "GCSuspendEEEnd has ClrInstanceID twice",
     ON_EVENT(SUSPEND_END), .edit_payload = fault_append_instance_id},
    {"suspend-begin-verbose", "GCSuspendEEBegin needs level 5", ON_EVENT(SUSPEND_BEGIN),
     .edit_event = fault_make_verbose},
    {"preparation-without-count", "a background collection's second pause has Count 0xFFFFFFFF",
     ON_EVENT(SUSPEND_BEGIN), .edit_payload = treat_preparation_as_not_for_gc},
    {"finalize-object-informational", "FinalizeObject is written at level 4",
     ON_EVENT(FINALIZE_OBJECT), .edit_event = fault_make_informational},
    {"allocation-sampled-rarely", "allocations are sampled half as often as they should",
     ON_EVENT(ALLOCATION_SAMPLED), .edit_payload = drop_every_other},
    {"snapshot-tail-unflushed", "a heap snapshot lacks its last nodes and edges",
     ON_EVENT(BULK_NODE), .last_event_id = BULK_EDGE, .edit_payload = write_if_full},
    {"exception-without-hresult", "ExceptionThrown has HRESULT 0", ON_EVENT(EXCEPTION_THROWN),
     .edit_payload = clear_hresult},
    {"exception-without-stack", "ExceptionThrown has no stack", ON_EVENT(EXCEPTION_THROWN),
     .edit_event = leave_out_stack},
    {"jit-start-informational", "MethodJittingStarted is written at level 4",
     ON_EVENT(JITTING_STARTED), .edit_event = fault_make_informational},
    {0},
};
