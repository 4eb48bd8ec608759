// Mistakes in the runtime provider's collector, exception, contention, pool and code events.
#include "host/clr/heap.h"
#include "host/faults/fault.h"

enum {
    GC_START = 1,
    GC_END = 2,
    SUSPEND_END = 8,
    SUSPEND_BEGIN = 9,
    ALLOCATION_TICK = 10,
    FINALIZERS_END = 13,
    BULK_NODE = 18,
    BULK_EDGE = 19,
    FINALIZE_OBJECT = 29,
    WORKER_START = 50,
    TYPE_LOAD_STOP = 74,
    EXCEPTION_THROWN = 80,
    CONTENTION_START = 81,
    THREAD_CREATED = 85,
    CONTENTION_STOP = 91,
    METHOD_LOAD_VERBOSE = 143,
    JITTING_STARTED = 145,
    ASSEMBLY_UNLOAD = 155,
    CATCH_STOP = 251,
    ALLOCATION_SAMPLED = 303,
};

enum {
    SUSPEND_COUNT_OFFSET = 4,
    GC_DEPTH_OFFSET = 4,
    GC_REASON_OFFSET = 8,
    GC_REASON_INDUCED = 1,
    BULK_COUNT_OFFSET = 4,
    FULL_BULK = 2040,
};

static unsigned count_from_zero(eventpipe_payload *payload)
{
    fault_set_field(payload, 0, 4, fault_get_field(payload, 0, 4) - 1);
    return 1;
}

static unsigned clear_first_field(eventpipe_payload *payload)
{
    fault_set_field(payload, 0, 4, 0);
    return 1;
}

static unsigned clear_depth(eventpipe_payload *payload)
{
    fault_set_field(payload, GC_DEPTH_OFFSET, 4, 0);
    return 1;
}

static unsigned call_it_induced(eventpipe_payload *payload)
{
    fault_set_field(payload, GC_REASON_OFFSET, 4, GC_REASON_INDUCED);
    return 1;
}

static unsigned treat_preparation_as_not_for_gc(eventpipe_payload *payload)
{
    if (fault_get_field(payload, 0, 4) == CLR_SUSPEND_GC_PREPARATION)
        fault_set_field(payload, SUSPEND_COUNT_OFFSET, 4, UINT32_MAX);
    return 1;
}

// LockOwnerThreadID ends the payload.
static unsigned name_waiter_as_owner(eventpipe_payload *payload)
{
    fault_set_field(payload, payload->size - 8, 8, eventpipe_thread_id());
    return 1;
}

// ExceptionHRESULT comes before the last two 16-bit fields.
static unsigned clear_hresult(eventpipe_payload *payload)
{
    fault_set_field(payload, payload->size - 8, 4, 0);
    return 1;
}

// OSThreadID comes before ClrInstanceID, and after ManagedThreadIndex.
static unsigned repeat_index_as_os_id(eventpipe_payload *payload)
{
    fault_set_field(payload, payload->size - 6, 4, fault_get_field(payload, payload->size - 10, 4));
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
    {"gc-counts-from-zero", "GCStart numbers the first collection 0", ON_EVENT(GC_START),
     .edit_payload = count_from_zero},
    {"gc-always-induced", "GCStart gives one reason for every collection", ON_EVENT(GC_START),
     .edit_payload = call_it_induced},
    {"gc-end-depth-zero", "GCEnd does not say which generation was collected", ON_EVENT(GC_END),
     .edit_payload = clear_depth},
    {"finalizers-uncounted", "GCFinalizersEnd has Count 0", ON_EVENT(FINALIZERS_END),
     .edit_payload = clear_first_field},
    {"finalize-object-informational", "FinalizeObject is written at level 4",
     ON_EVENT(FINALIZE_OBJECT), .edit_event = fault_make_informational},
    {"allocation-tick-twice", "each allocation tick is written twice", ON_EVENT(ALLOCATION_TICK),
     .edit_payload = fault_repeat_event},
    {"allocation-sampled-rarely", "allocations are sampled half as often as they should",
     ON_EVENT(ALLOCATION_SAMPLED), .edit_payload = drop_every_other},
    {"snapshot-tail-unflushed", "a heap snapshot lacks its last nodes and edges",
     ON_EVENT(BULK_NODE), .last_event_id = BULK_EDGE, .edit_payload = write_if_full},
    {"exception-without-hresult", "ExceptionThrown has HRESULT 0", ON_EVENT(EXCEPTION_THROWN),
     .edit_payload = clear_hresult},
    {"exception-without-stack", "ExceptionThrown has no stack", ON_EVENT(EXCEPTION_THROWN),
     .edit_event = leave_out_stack},
    {"catch-never-stops", "a catch block has no stop event", ON_EVENT(CATCH_STOP),
     .edit_payload = fault_drop_event},
    {"contention-never-stops", "a wait for a monitor has no stop event", ON_EVENT(CONTENTION_STOP),
     .edit_payload = fault_drop_event},
    {"contention-blames-waiter", "the thread that waits is named as the lock's owner",
     ON_EVENT(CONTENTION_START), .edit_payload = name_waiter_as_owner},
    {"pool-workers-uncounted", "a new worker reports that none is active", ON_EVENT(WORKER_START),
     .edit_payload = clear_first_field},
    {"thread-index-as-os-id", "ThreadCreated gives the managed id for the system's",
     ON_EVENT(THREAD_CREATED), .edit_payload = repeat_index_as_os_id},
    {"jit-start-informational", "MethodJittingStarted is written at level 4",
     ON_EVENT(JITTING_STARTED), .edit_event = fault_make_informational},
    {"method-load-twice", "a compiled method is announced twice", ON_EVENT(METHOD_LOAD_VERBOSE),
     .edit_payload = fault_repeat_event},
    {"type-load-never-stops", "a type load has no stop event", ON_EVENT(TYPE_LOAD_STOP),
     .edit_payload = fault_drop_event},
    {"assembly-unload-silent", "an assembly is unloaded without an event",
     ON_EVENT(ASSEMBLY_UNLOAD), .edit_payload = fault_drop_event},
    {0},
};
