#include "mono-like/profiler.h"

#include "host/vm/events.h"

#define KEYWORD_GC 0x1
#define KEYWORD_LOADER 0x8
#define KEYWORD_JIT 0x10
#define KEYWORD_CONTENTION 0x4000
#define KEYWORD_EXCEPTION 0x8000
#define KEYWORD_THREADING 0x10000
#define KEYWORD_ALLOCATION 0x200000
#define KEYWORD_FINALIZATION 0x1000000
#define KEYWORD_METHOD_TRACING 0x20000000
#define KEYWORD_TYPE_LOADING 0x8000000000
#define KEYWORD_MONITOR 0x10000000000

enum {
    JIT_BEGIN,
    JIT_FAILED,
    JIT_DONE,
    JIT_DONE_VERBOSE,
    JIT_CODE_BUFFER,
    CLASS_LOADING,
    CLASS_LOADED,
    VTABLE_LOADING,
    VTABLE_LOADED,
    MODULE_LOADING,
    MODULE_LOADED,
    ASSEMBLY_LOADING,
    ASSEMBLY_LOADED,
    METHOD_ENTER,
    METHOD_LEAVE,
    EXCEPTION_THROW,
    EXCEPTION_CLAUSE,
    GC_EVENT,
    GC_ALLOCATION,
    GC_FINALIZING,
    GC_FINALIZED,
    GC_FINALIZING_OBJECT,
    GC_FINALIZED_OBJECT,
    MONITOR_CONTENTION,
    MONITOR_ACQUIRED,
    THREAD_STARTED,
    THREAD_STOPPING,
    THREAD_STOPPED,
    THREAD_EXITED,
    THREAD_NAME,
};

enum {
    CODE_BUFFER_METHOD = 0,
    CLAUSE_CATCH = 0,
};

#define WITH_STACK(event_id, keyword)                                                              \
    .id = (event_id), .level = LEVEL_INFORMATIONAL, .keywords = (keyword)
#define INFORMATIONAL(event_id, keyword) WITH_STACK(event_id, keyword), .no_stack = true
#define VERBOSE(event_id, keyword)                                                                 \
    .id = (event_id), .level = LEVEL_VERBOSE, .keywords = (keyword), .no_stack = true

static eventpipe_event events[] = {
    [JIT_BEGIN] = {INFORMATIONAL(8, KEYWORD_JIT)},
    [JIT_FAILED] = {INFORMATIONAL(9, KEYWORD_JIT)},
    [JIT_DONE] = {INFORMATIONAL(10, KEYWORD_JIT), .version = 1},
    [JIT_DONE_VERBOSE] = {VERBOSE(62, KEYWORD_JIT)},
    [JIT_CODE_BUFFER] = {INFORMATIONAL(13, KEYWORD_JIT)},
    [CLASS_LOADING] = {VERBOSE(14, KEYWORD_TYPE_LOADING)},
    [CLASS_LOADED] = {INFORMATIONAL(16, KEYWORD_TYPE_LOADING), .version = 1},
    [VTABLE_LOADING] = {VERBOSE(17, KEYWORD_TYPE_LOADING)},
    [VTABLE_LOADED] = {INFORMATIONAL(19, KEYWORD_TYPE_LOADING)},
    [MODULE_LOADING] = {VERBOSE(20, KEYWORD_LOADER)},
    [MODULE_LOADED] = {INFORMATIONAL(22, KEYWORD_LOADER)},
    [ASSEMBLY_LOADING] = {VERBOSE(25, KEYWORD_LOADER)},
    [ASSEMBLY_LOADED] = {INFORMATIONAL(26, KEYWORD_LOADER)},
    [METHOD_ENTER] = {INFORMATIONAL(29, KEYWORD_METHOD_TRACING)},
    [METHOD_LEAVE] = {INFORMATIONAL(30, KEYWORD_METHOD_TRACING)},
    [EXCEPTION_THROW] = {WITH_STACK(36, KEYWORD_EXCEPTION)},
    [EXCEPTION_CLAUSE] = {INFORMATIONAL(37, KEYWORD_EXCEPTION)},
    [GC_EVENT] = {INFORMATIONAL(38, KEYWORD_GC)},
    [GC_ALLOCATION] = {WITH_STACK(39, KEYWORD_ALLOCATION)},
    [GC_FINALIZING] = {INFORMATIONAL(44, KEYWORD_FINALIZATION)},
    [GC_FINALIZED] = {INFORMATIONAL(45, KEYWORD_FINALIZATION)},
    [GC_FINALIZING_OBJECT] = {INFORMATIONAL(46, KEYWORD_FINALIZATION)},
    [GC_FINALIZED_OBJECT] = {INFORMATIONAL(47, KEYWORD_FINALIZATION)},
    [MONITOR_CONTENTION] = {WITH_STACK(54, KEYWORD_MONITOR | KEYWORD_CONTENTION)},
    [MONITOR_ACQUIRED] = {WITH_STACK(56, KEYWORD_MONITOR)},
    [THREAD_STARTED] = {INFORMATIONAL(57, KEYWORD_THREADING)},
    [THREAD_STOPPING] = {VERBOSE(58, KEYWORD_THREADING)},
    [THREAD_STOPPED] = {INFORMATIONAL(59, KEYWORD_THREADING)},
    [THREAD_EXITED] = {INFORMATIONAL(60, KEYWORD_THREADING)},
    [THREAD_NAME] = {VERBOSE(61, KEYWORD_THREADING)},
};

static const mono_diagnostics *wanted;

static void warn_that_it_is_off(void *context, const eventpipe_provider_change *change)
{
    (void)context;
    if (change->starting)
        fputs(PROFILER_PROVIDER " is off; start with "
                                "MONO_DIAGNOSTICS=--diagnostic-mono-profiler=enable\n",
              stderr);
}

void profiler_register(const mono_diagnostics *diagnostics)
{
    wanted = diagnostics;
    if (diagnostics->profiler)
        events_register(PROFILER_PROVIDER, events, COUNT_OF(events), NULL, NULL);
    else
        events_register(PROFILER_PROVIDER, NULL, 0, warn_that_it_is_off, NULL);
}

// Writes an event that holds one id.
static void write_id(int event, uint64_t id)
{
    EVENTPIPE_PAYLOAD(payload, 8);
    eventpipe_put_u64(&payload, id);
    eventpipe_write(&events[event], &payload);
}

static void write_id_and_name(int event, uint64_t id, const char *name)
{
    EVENTPIPE_PAYLOAD(payload, EVENTS_PAYLOAD_CAPACITY);
    eventpipe_put_u64(&payload, id);
    eventpipe_put_string(&payload, name);
    eventpipe_write(&events[event], &payload);
}

void profiler_module_loaded(const managed_assembly *assembly)
{
    char path[CODE_NAME_CAPACITY];
    EVENTPIPE_PAYLOAD(payload, EVENTS_PAYLOAD_CAPACITY);
    events_put_id(&payload, &assembly->module);
    eventpipe_write(&events[MODULE_LOADING], &payload);
    eventpipe_put_string(&payload, code_assembly_path(assembly, path));
    eventpipe_put_string(&payload, "00000000-0000-0000-0000-000000000000"); // ModuleSignature
    eventpipe_write(&events[MODULE_LOADED], &payload);
}

void profiler_assembly_loaded(const managed_assembly *assembly)
{
    char name[CODE_NAME_CAPACITY];
    EVENTPIPE_PAYLOAD(payload, EVENTS_PAYLOAD_CAPACITY);
    events_put_id(&payload, assembly);
    events_put_id(&payload, &assembly->module);
    eventpipe_write(&events[ASSEMBLY_LOADING], &payload);
    eventpipe_put_string(&payload, code_assembly_name(assembly, name));
    eventpipe_write(&events[ASSEMBLY_LOADED], &payload);
}

// Each item takes 9 bytes, with no padding.
static void put_arguments(eventpipe_payload *payload, generic_arguments arguments)
{
    eventpipe_put_u32(payload, arguments.count);
    for (uint32_t i = 0; i < arguments.count; i++) {
        eventpipe_put_u8(payload, arguments.types[i]->element_type);
        events_put_id(payload, arguments.types[i]);
    }
}

static void put_vtable_id(eventpipe_payload *payload, const managed_type *type)
{
    events_put_id(payload, &type->loaded);
}

// The hosts' names are CoreCLR's, where Mono writes List`1[T] as List<T>.
static void put_class_name(eventpipe_payload *payload, const managed_type *type)
{
    char name[CODE_NAME_CAPACITY];
    const char *list = type->arguments.count > 0 ? strchr(type->name, '[') : NULL;
    if (list)
        snprintf(name, sizeof name, "%.*s<%.*s>", (int)strcspn(type->name, "`"), type->name,
                 (int)strlen(list) - 2, list + 1);
    eventpipe_put_string(payload, list ? name : type->name);
}

// A bad layout is found only later, so such a class is Loaded, and gets no vtable.
void profiler_type_loaded(const managed_type *type)
{
    EVENTPIPE_PAYLOAD(payload, EVENTS_PAYLOAD_CAPACITY);
    events_put_id(&payload, type);
    events_put_id(&payload, &type->assembly->module);
    eventpipe_write(&events[CLASS_LOADING], &payload);
    put_class_name(&payload, type);
    put_arguments(&payload, type->arguments);
    eventpipe_write(&events[CLASS_LOADED], &payload);
    if (type->broken)
        return;

    payload.size = 0;
    put_vtable_id(&payload, type);
    events_put_id(&payload, type);
    events_put_id(&payload, &code_domain);
    eventpipe_write(&events[VTABLE_LOADING], &payload);
    eventpipe_write(&events[VTABLE_LOADED], &payload);
}

static void write_jit(int event, const managed_method *method)
{
    EVENTPIPE_PAYLOAD(payload, EVENTS_PAYLOAD_CAPACITY);
    events_put_id(&payload, method);
    events_put_id(&payload, &method->type->assembly->module);
    eventpipe_put_u32(&payload, method->token);
    if (event == JIT_DONE)
        put_arguments(&payload, method->arguments);
    eventpipe_write(&events[event], &payload);
}

void profiler_method_compiling(const managed_method *method)
{
    write_jit(JIT_BEGIN, method);
}

// "int32  ()" is "int()" to Mono. Parameters keep CoreCLR's spelling.
static void put_signature(eventpipe_payload *payload, const managed_method *method)
{
    char signature[CODE_NAME_CAPACITY];
    const char *parameters = strchr(method->signature, '(');
    int result_length = (int)strcspn(method->signature, " ");
    if (strstr(method->signature, "int32  ("))
        snprintf(signature, sizeof signature, "int%s", parameters);
    else
        snprintf(signature, sizeof signature, "%.*s%s", result_length, method->signature,
                 parameters ? parameters : "()");
    eventpipe_put_string(payload, signature);
}

void profiler_method_compiled(const managed_method *method)
{
    if (method->broken) {
        write_jit(JIT_FAILED, method);
        return;
    }
    EVENTPIPE_PAYLOAD(payload, EVENTS_PAYLOAD_CAPACITY);
    eventpipe_put_pointer(&payload, method->address);
    eventpipe_put_u64(&payload, CODE_METHOD_SIZE);
    eventpipe_put_u8(&payload, CODE_BUFFER_METHOD);
    eventpipe_write(&events[JIT_CODE_BUFFER], &payload);

    write_jit(JIT_DONE, method);

    payload.size = 0;
    events_put_id(&payload, method);
    eventpipe_put_string(&payload, method->type->name);
    eventpipe_put_string(&payload, method->name);
    put_signature(&payload, method);
    eventpipe_write(&events[JIT_DONE_VERBOSE], &payload);
}

static bool is_traced(const managed_method *method)
{
    const char *calls = wanted->calls;
    return strcmp(calls, "all") == 0 ||
           (strncmp(calls, "T:", 2) == 0 && strcmp(calls + 2, method->type->name) == 0);
}

void profiler_method_entered(const managed_method *method)
{
    if (is_traced(method))
        write_id(METHOD_ENTER, (uintptr_t)method);
}

void profiler_method_left(const managed_method *method)
{
    if (is_traced(method))
        write_id(METHOD_LEAVE, (uintptr_t)method);
}

void profiler_thread_started(const managed_thread *thread)
{
    write_id(THREAD_STARTED, thread->os_id);
    write_id_and_name(THREAD_NAME, thread->os_id, thread->name);
}

void profiler_thread_stopped(const managed_thread *thread)
{
    write_id(THREAD_STOPPING, thread->os_id);
    write_id(THREAD_STOPPED, thread->os_id);
    write_id(THREAD_EXITED, thread->os_id);
}

static void put_exception(eventpipe_payload *payload, const managed_exception *exception)
{
    events_put_id(payload, exception->type);
    eventpipe_put_pointer(payload, (uintptr_t)exception);
}

void profiler_exception_thrown(const managed_exception *exception)
{
    EVENTPIPE_PAYLOAD(payload, 16);
    put_exception(&payload, exception);
    eventpipe_write(&events[EXCEPTION_THROW], &payload);
}

void profiler_exception_caught(const managed_exception *exception)
{
    EVENTPIPE_PAYLOAD(payload, 32);
    eventpipe_put_u8(&payload, CLAUSE_CATCH);
    eventpipe_put_u32(&payload, 0); // ClauseIdx
    events_put_id(&payload, exception->thrower);
    put_exception(&payload, exception);
    eventpipe_write(&events[EXCEPTION_CLAUSE], &payload);
}

void profiler_gc(profiler_gc_phase phase, uint32_t generation)
{
    EVENTPIPE_PAYLOAD(payload, 5);
    eventpipe_put_u8(&payload, (uint8_t)phase);
    eventpipe_put_u32(&payload, generation);
    eventpipe_write(&events[GC_EVENT], &payload);
}

void profiler_allocated(const managed_type *type, uintptr_t object, size_t size)
{
    if (!wanted->allocations)
        return;
    EVENTPIPE_PAYLOAD(payload, 24);
    put_vtable_id(&payload, type);
    eventpipe_put_pointer(&payload, object);
    eventpipe_put_u64(&payload, size);
    eventpipe_write(&events[GC_ALLOCATION], &payload);
}

// Unlike the other ids, an object's is as wide as a pointer.
static void write_object(int event, const void *object)
{
    EVENTPIPE_PAYLOAD(payload, 8);
    eventpipe_put_pointer(&payload, (uintptr_t)object);
    eventpipe_write(&events[event], &payload);
}

void profiler_finalize(const char *objects, uint32_t count)
{
    eventpipe_write(&events[GC_FINALIZING], NULL);
    for (uint32_t i = 0; i < count; i++) {
        write_object(GC_FINALIZING_OBJECT, &objects[i]);
        write_object(GC_FINALIZED_OBJECT, &objects[i]);
        managed_safepoint();
    }
    eventpipe_write(&events[GC_FINALIZED], NULL);
}

void profiler_monitor_contended(const void *object)
{
    write_object(MONITOR_CONTENTION, object);
}

void profiler_monitor_acquired(const void *object)
{
    write_object(MONITOR_ACQUIRED, object);
}
