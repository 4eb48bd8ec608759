// The provider Microsoft-DotNETRuntimeMonoProfiler. No payload of it has a ClrInstanceID.
#ifndef MONO_LIKE_PROFILER_H
#define MONO_LIKE_PROFILER_H

#include "host/host.h"
#include "mono-like/knobs.h"

#define PROFILER_PROVIDER "Microsoft-DotNETRuntimeMonoProfiler"

typedef enum {
    PROFILER_GC_START = 0,
    PROFILER_GC_END = 5,
    PROFILER_GC_BEFORE_STOP = 6,
    PROFILER_GC_AFTER_STOP = 7,
    PROFILER_GC_BEFORE_RESTART = 8,
    PROFILER_GC_AFTER_RESTART = 9,
    PROFILER_GC_BEFORE_STOP_LOCKED = 10,
    PROFILER_GC_AFTER_RESTART_UNLOCKED = 11,
} profiler_gc_phase;

// Unless `diagnostics` switches the provider on, a session that names it gets no events.
void profiler_register(const mono_diagnostics *diagnostics);

void profiler_module_loaded(const managed_assembly *assembly);
void profiler_assembly_loaded(const managed_assembly *assembly);
void profiler_type_loaded(const managed_type *type);
void profiler_method_compiling(const managed_method *method);
void profiler_method_compiled(const managed_method *method);
void profiler_method_entered(const managed_method *method);
void profiler_method_left(const managed_method *method);
void profiler_thread_started(const managed_thread *thread);
void profiler_thread_stopped(const managed_thread *thread);
void profiler_exception_thrown(const managed_exception *exception);
void profiler_exception_caught(const managed_exception *exception);
void profiler_gc(profiler_gc_phase phase, uint32_t generation);
void profiler_allocated(const managed_type *type, uintptr_t object, size_t size);
void profiler_finalize(const char *objects, uint32_t count);
void profiler_monitor_contended(const void *object);
void profiler_monitor_acquired(const void *object);

#endif
