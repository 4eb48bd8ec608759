// The provider Microsoft-Windows-DotNETRuntime, as far as the three runtimes share it. Each host
// calls what its runtime would write.
#ifndef HOST_CLR_H
#define HOST_CLR_H

#include "host/host.h"
#include "host/vm/events.h"

#define CLR_PROVIDER "Microsoft-Windows-DotNETRuntime"

enum {
    CLR_KEYWORD_GC = 0x1,
    CLR_KEYWORD_LOADER = 0x8,
    CLR_KEYWORD_JIT = 0x10,
    CLR_KEYWORD_NGEN = 0x20,
    CLR_KEYWORD_DOMAIN_RESOURCES = 0x800,
    CLR_KEYWORD_EXCEPTION = 0x8000,
    CLR_KEYWORD_THREADING = 0x10000,
    CLR_KEYWORD_IL_MAP = 0x20000,
    CLR_KEYWORD_PERF_TRACK = 0x20000000,
};

enum {
    CLR_EXCEPTION_IS_CLS_COMPLIANT = 0x10
};

// A native event: readers know its name and fields from the manifest.
#define CLR_EVENT(event_id, event_version, event_level, event_keywords)                            \
    .id = (event_id), .version = (event_version), .level = (event_level),                          \
    .keywords = (event_keywords)

// Registers the provider with every event that the hosts share. `callback` may be NULL.
void clr_register(eventpipe_callback *callback);
void clr_add_events(eventpipe_event *more, size_t event_count);

static inline void clr_put_instance(eventpipe_payload *payload)
{
    eventpipe_put_u16(payload, host.instance_id);
}

// Writes an event whose whole payload is ClrInstanceID. `rundown` may be NULL.
void clr_write_instance_only(eventpipe_rundown *rundown, const eventpipe_event *event);

// ---- clr_gc.c ----

typedef enum {
    CLR_SUSPEND_OTHER,
    CLR_SUSPEND_GC,
    CLR_SUSPEND_UNLOAD,
    CLR_SUSPEND_REJIT,
    CLR_SUSPEND_SHUTDOWN,
    CLR_SUSPEND_DEBUGGER,
    CLR_SUSPEND_GC_PREPARATION,
    CLR_SUSPEND_DEBUGGER_SWEEP,
    CLR_SUSPEND_PROFILER,
} clr_suspend_reason;

void clr_gc_register(void);
// Stop and restart the world, with the four suspension events.
void clr_suspend(clr_suspend_reason reason);
void clr_restart(void);
// For host.collect: the GC that CoreCLR and NativeAOT share.
void clr_collect(const gc_request *gc);
// The middle of that: GCStart, gc->inspect and GCEnd.
void clr_collect_while_stopped(const gc_request *gc, uint32_t number);

// ---- clr_code.c: for host.callbacks ----

void clr_code_register(void);
void clr_assembly_loaded(const managed_assembly *assembly);
// The two halves of that, which Mono writes in the other order.
void clr_write_assembly_load(const managed_assembly *assembly);
void clr_write_module_load(const managed_assembly *assembly);
void clr_assembly_unloaded(const managed_assembly *assembly);
void clr_type_loaded(const managed_type *type);
void clr_method_compiling(const managed_method *method);
void clr_method_compiled(const managed_method *method);

// Payloads that rundown shares with the live events.
void clr_put_method(eventpipe_payload *payload, const managed_method *method, bool with_names);
void clr_put_il_map(eventpipe_payload *payload, const managed_method *method);
void clr_put_module(eventpipe_payload *payload, const managed_assembly *assembly);
void clr_put_module_file(eventpipe_payload *payload, uint32_t flags, const char *il_path,
                         const char *native_path);
void clr_put_absent_pdbs(eventpipe_payload *payload);
void clr_put_domain_module(eventpipe_payload *payload, const managed_assembly *assembly);
void clr_put_assembly(eventpipe_payload *payload, const managed_assembly *assembly);

// ---- clr.c: for host.callbacks ----

void clr_thread_started(const managed_thread *thread);
void clr_thread_stopped(const managed_thread *thread);
void clr_exception_thrown(const managed_exception *exception);
void clr_exception_caught(const managed_exception *exception);
// For a runtime that spells the method in its own way. With NULL, the catch block has no events.
void clr_exception_ended(const managed_exception *exception, const char *catcher_name);
void clr_put_thread(eventpipe_payload *payload, const managed_thread *thread);

#endif
