// A profiler against which events are cross-checked. It writes what the profiler API tells it to
// profiler.facts in the working folder, for the check `witness`, under the names that the events
// give their fields. EPCONFORM_WATCH names what to watch: any of loader, types, jit, threads,
// exceptions and gc.
#include "profiler/corprof.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FAILED 0x80004005U
#define ID "0x%" PRIxPTR

enum {
    LONGEST_NAME = 4096,
    MOST_RANGES = 1024,
    MOST_TYPE_ARGUMENTS = 32,
};

static void *info;
static FILE *facts;

// As a YAML string, whose escapes take whole code points. The caller holds the file's lock.
static void write_name(const uint16_t *name, const char *ending)
{
    fputc('"', facts);
    for (; *name; name++) {
        uint32_t point = *name;
        if ((point & 0xFC00) == 0xD800 && (name[1] & 0xFC00) == 0xDC00)
            point = 0x10000 + ((point & 0x3FF) << 10) + (*++name & 0x3FF);
        if (point >= ' ' && point <= '~' && point != '"' && point != '\\')
            fputc((int)point, facts);
        else
            fprintf(facts, "\\U%08" PRIx32, point);
    }
    fprintf(facts, "%s\"", ending);
}

static void write_domain(uintptr_t domain)
{
    uint16_t name[LONGEST_NAME] = {0};
    uint32_t length;
    uintptr_t process;
    if (!INFO_CALL(info, GET_APP_DOMAIN_INFO,
                   (void *, uintptr_t, uint32_t, uint32_t *, uint16_t *, uintptr_t *), domain,
                   LONGEST_NAME, &length, name, &process))
        return;
    fprintf(facts, "Domain: {AppDomainID: " ID ", AppDomainName: ", domain);
    write_name(name, "");
    fputs("}\n", facts);
}

static uint32_t module_attached(void *self, uintptr_t module, uintptr_t assembly)
{
    uint16_t path[LONGEST_NAME] = {0}, name[LONGEST_NAME] = {0};
    uint32_t length;
    uintptr_t base, domain, other;
    (void)self;
    if (!INFO_CALL(info, GET_MODULE_INFO,
                   (void *, uintptr_t, uintptr_t *, uint32_t, uint32_t *, uint16_t *, uintptr_t *),
                   module, &base, LONGEST_NAME, &length, path, &other))
        return 0;
    if (!INFO_CALL(info, GET_ASSEMBLY_INFO,
                   (void *, uintptr_t, uint32_t, uint32_t *, uint16_t *, uintptr_t *, uintptr_t *),
                   assembly, LONGEST_NAME, &length, name, &domain, &other))
        return 0;
    flockfile(facts);
    fprintf(facts, "Module: {ModuleID: " ID ", AssemblyID: " ID ", AppDomainID: " ID, module,
            assembly, domain);
    fputs(", ModuleILPath: ", facts);
    write_name(path, "");
    fputs(", FullyQualifiedAssemblyName: {starts-with: ", facts);
    write_name(name, ", Version=");
    fputs("}}\n", facts);
    // The host names the domain once CoreLib is loaded.
    static bool has_corelib;
    if (has_corelib)
        write_domain(domain);
    has_corelib = true;
    funlockfile(facts);
    return 0;
}

static uint32_t class_loaded(void *self, uintptr_t type, int32_t status)
{
    uintptr_t module, parent, arguments[MOST_TYPE_ARGUMENTS];
    uint32_t token, count;
    (void)self;
    if (status < 0 ||
        !INFO_CALL(info, GET_CLASS_ID_INFO_2,
                   (void *, uintptr_t, uintptr_t *, uint32_t *, uintptr_t *, uint32_t, uint32_t *,
                    uintptr_t *),
                   type, &module, &token, &parent, MOST_TYPE_ARGUMENTS, &count, arguments))
        return 0;
    flockfile(facts);
    fprintf(facts,
            "Type: {TypeID: " ID ", ModuleID: " ID ", TypeNameID: 0x%" PRIx32
            ", TypeParameterCount: %" PRIu32,
            type, module, token, count);
    for (uint32_t i = 0; i < count && i < MOST_TYPE_ARGUMENTS; i++)
        fprintf(facts, ", TypeParameters.%" PRIu32 ": " ID, i, arguments[i]);
    fputs("}\n", facts);
    funlockfile(facts);
    return 0;
}

// A tiny header is one byte, with the size above two bits. A fat one has it 4 bytes in
// (ECMA-335, II.25.4).
static uint32_t il_size(uintptr_t module, uint32_t token)
{
    const uint8_t *header;
    uint32_t size;
    if (!INFO_CALL(info, GET_IL_FUNCTION_BODY,
                   (void *, uintptr_t, uint32_t, const uint8_t **, uint32_t *), module, token,
                   &header, &size))
        return 0;
    if ((header[0] & 3) == 2)
        return header[0] >> 2;
    return header[4] | (uint32_t)header[5] << 8 | (uint32_t)header[6] << 16;
}

static uint32_t method_compiled(void *self, uintptr_t method, int32_t status, int32_t may_block)
{
    uintptr_t type, module;
    uint32_t token, parts;
    struct code_info code[2];
    (void)self, (void)may_block;
    if (status < 0 || !INFO_CALL(info, GET_FUNCTION_INFO,
                                 (void *, uintptr_t, uintptr_t *, uintptr_t *, uint32_t *), method,
                                 &type, &module, &token))
        return 0;
    if (!INFO_CALL(info, GET_CODE_INFO_2,
                   (void *, uintptr_t, uint32_t, uint32_t *, struct code_info *), method, 2, &parts,
                   code))
        return 0;
    // Code that several instantiations share has no one type.
    char owner[32] = "{not: 0}";
    if (type)
        snprintf(owner, sizeof owner, ID, type);
    fprintf(facts,
            "Method: {MethodID: " ID ", ModuleID: " ID ", TypeID: %s, MethodToken: 0x%" PRIx32
            ", MethodILSize: %" PRIu32 ", MethodStartAddress: " ID ", MethodSize: %zu}\n",
            method, module, owner, token, il_size(module, token), code->start, code->size);
    return 0;
}

static uint32_t allow_inlining(void *self, uintptr_t caller, uintptr_t callee, int32_t *is_allowed)
{
    (void)self, (void)caller, (void)callee;
    *is_allowed = 1;
    return 0;
}

static uint32_t thread_assigned(void *self, uintptr_t thread, uint32_t os_thread)
{
    (void)self;
    fprintf(facts, "Thread: {ManagedThreadID: " ID ", OSThreadID: %" PRIu32 "}\n", thread,
            os_thread);
    return 0;
}

static uint32_t exception_thrown(void *self, uintptr_t exception)
{
    (void)self, (void)exception;
    fputs("Throw: {}\n", facts);
    return 0;
}

static uint32_t write_handler(const char *kind, uintptr_t method)
{
    struct clause_info clause;
    if (INFO_CALL(info, GET_NOTIFIED_EXCEPTION_CLAUSE_INFO, (void *, struct clause_info *),
                  &clause))
        fprintf(facts, "%s: {MethodID: " ID ", EntryEIP: " ID "}\n", kind, method,
                clause.program_counter);
    return 0;
}

static uint32_t filter_entered(void *self, uintptr_t method)
{
    (void)self;
    return write_handler("Filter", method);
}

static uint32_t finally_entered(void *self, uintptr_t method)
{
    (void)self;
    return write_handler("Finally", method);
}

static uint32_t catch_entered(void *self, uintptr_t method, uintptr_t exception)
{
    (void)self, (void)exception;
    return write_handler("Catch", method);
}

static void write_generations(void)
{
    static struct generation_range ranges[MOST_RANGES];
    uint32_t count;
    if (!INFO_CALL(info, GET_GENERATION_BOUNDS,
                   (void *, uint32_t, uint32_t *, struct generation_range *), MOST_RANGES, &count,
                   ranges))
        return;
    for (const struct generation_range *range = ranges;
         range < ranges + (count < MOST_RANGES ? count : MOST_RANGES); range++) {
        fprintf(facts,
                "Range: {Generation: %d, RangeStart: " ID ", RangeUsedLength: %" PRIuPTR
                ", RangeReservedLength: %" PRIuPTR "}\n",
                range->generation, range->start, range->used, range->reserved);
        // Generations 3 and 4 are the large and the pinned object heap, whose segments are not
        // shared.
        if (range->generation >= 3)
            fprintf(facts, "Segment: {Address: " ID ", Size: %" PRIuPTR ", Type: %s}\n",
                    range->start, range->reserved,
                    range->generation == 3 ? "LargeObjectHeap" : "PinnedObjectHeap");
    }
}

static uint32_t gc_started(void *self, int generations, const int32_t *is_collected, int reason)
{
    static unsigned count;
    (void)self, (void)generations, (void)reason;
    fprintf(facts, "GC: {Count: %u, Depth: %d}\n", ++count,
            is_collected[2] ? 2 : !!is_collected[1]);
    write_generations();
    return 0;
}

static uint32_t gc_finished(void *self)
{
    (void)self;
    write_generations();
    return 0;
}

static uint32_t objects_moved(void *self, uint32_t count, const uintptr_t *from,
                              const uintptr_t *to, const uint32_t *lengths)
{
    (void)self;
    for (uint32_t i = 0; i < count; i++)
        fprintf(facts,
                "Moved: {OldRangeBase: " ID ", NewRangeBase: " ID ", RangeLength: %" PRIu32 "}\n",
                from[i], to[i], lengths[i]);
    return 0;
}

static uint32_t objects_survived(void *self, uint32_t count, const uintptr_t *starts,
                                 const uint32_t *lengths)
{
    (void)self;
    for (uint32_t i = 0; i < count; i++)
        fprintf(facts, "Survived: {RangeBase: " ID ", RangeLength: %" PRIu32 "}\n", starts[i],
                lengths[i]);
    return 0;
}

static uint32_t object_found(void *self, uintptr_t object, uintptr_t type, uint32_t count,
                             const uintptr_t *references)
{
    uint32_t size;
    (void)self;
    if (!INFO_CALL(info, GET_OBJECT_SIZE, (void *, uintptr_t, uint32_t *), object, &size))
        return 0;
    // The profiler API rounds a size up to the smallest that the heap allocates.
    uint32_t least = size == 3 * sizeof object ? 2 * sizeof object : size;
    fprintf(facts,
            "Object: {Address: " ID ", TypeID: " ID ", Size: {min: %" PRIu32 ", max: %" PRIu32
            "}, EdgeCount: %" PRIu32 "}\n",
            object, type, least, size, count);
    for (uint32_t i = 0; i < count; i++)
        fprintf(facts, "Reference: {Value: " ID "}\n", references[i]);
    return 0;
}

static uint32_t handle_created(void *self, uintptr_t handle, uintptr_t object)
{
    (void)self;
    fprintf(facts, "Handle: {HandleID: " ID ", ObjectID: " ID "}\n", handle, object);
    return 0;
}

static void write_runtime(void)
{
    uint16_t instance, major, minor, build, patch, text[LONGEST_NAME];
    uint32_t length;
    int kind;
    if (INFO_CALL(info, GET_RUNTIME_INFORMATION,
                  (void *, uint16_t *, int *, uint16_t *, uint16_t *, uint16_t *, uint16_t *,
                   uint32_t, uint32_t *, uint16_t *),
                  &instance, &kind, &major, &minor, &build, &patch, LONGEST_NAME, &length, text))
        fprintf(facts, "Runtime: {ClrInstanceID: %u, Sku: %d, VMMajorVersion: %u}\n", instance,
                kind, major);
}

static uint32_t wanted_events(void)
{
    static const struct {
        const char *name;
        uint32_t mask;
    } categories[] = {{"loader", MONITOR_MODULE_LOADS},   {"types", MONITOR_CLASS_LOADS},
                      {"jit", MONITOR_JIT_COMPILATION},   {"threads", MONITOR_THREADS},
                      {"exceptions", MONITOR_EXCEPTIONS}, {"gc", MONITOR_GC}};
    const char *names = getenv("EPCONFORM_WATCH");
    uint32_t mask = 0;
    for (size_t i = 0; names && i < sizeof categories / sizeof *categories; i++)
        mask |= strstr(names, categories[i].name) ? categories[i].mask : 0;
    return mask;
}

// The file stays open for as long as any thread may call back, and `exit` flushes it.
static uint32_t initialize(void *self, void *runtime)
{
    const com_unknown *methods = *(const com_unknown **)runtime;
    (void)self;
    facts = fopen("profiler.facts", "w");
    if (!facts || methods->query_interface(runtime, &COM_PROFILER_INFO_3, &info) != 0)
        return FAILED;
    write_runtime();
    return INFO_CALL(info, SET_EVENT_MASK, (void *, uint32_t), wanted_events()) ? 0 : FAILED;
}

void witness_install(com_method *callbacks[CALLBACK_METHOD_COUNT])
{
    callbacks[INITIALIZE] = (com_method *)initialize;
    callbacks[MODULE_ATTACHED_TO_ASSEMBLY] = (com_method *)module_attached;
    callbacks[CLASS_LOAD_FINISHED] = (com_method *)class_loaded;
    callbacks[JIT_COMPILATION_FINISHED] = (com_method *)method_compiled;
    callbacks[JIT_INLINING] = (com_method *)allow_inlining;
    callbacks[THREAD_ASSIGNED_TO_OS_THREAD] = (com_method *)thread_assigned;
    callbacks[MOVED_REFERENCES] = (com_method *)objects_moved;
    callbacks[OBJECT_REFERENCES] = (com_method *)object_found;
    callbacks[EXCEPTION_THROWN] = (com_method *)exception_thrown;
    callbacks[EXCEPTION_SEARCH_FILTER_ENTER] = (com_method *)filter_entered;
    callbacks[EXCEPTION_UNWIND_FINALLY_ENTER] = (com_method *)finally_entered;
    callbacks[EXCEPTION_CATCHER_ENTER] = (com_method *)catch_entered;
    callbacks[GARBAGE_COLLECTION_STARTED] = (com_method *)gc_started;
    callbacks[SURVIVING_REFERENCES] = (com_method *)objects_survived;
    callbacks[GARBAGE_COLLECTION_FINISHED] = (com_method *)gc_finished;
    callbacks[HANDLE_CREATED] = (com_method *)handle_created;
}
