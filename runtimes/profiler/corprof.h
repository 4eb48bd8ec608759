// The parts of ICorProfilerCallback3 and ICorProfilerInfo3 that the witness uses. A method's number
// is its place in corprof.idl, counted from the first after IUnknown's.
#ifndef PROFILER_CORPROF_H
#define PROFILER_CORPROF_H

#include "profiler/com.h"

#include <stddef.h>

#define COM_PROFILER_INFO_3                                                                        \
    ((com_guid){0xB555ED4F, 0x452A, 0x4E54, {0x8B, 0x39, 0xB5, 0x36, 0x0B, 0xAD, 0x32, 0xA0}})

enum callback_method {
    INITIALIZE = 0,
    MODULE_ATTACHED_TO_ASSEMBLY = 14,
    CLASS_LOAD_FINISHED = 16,
    JIT_COMPILATION_FINISHED = 21,
    JIT_INLINING = 25,
    THREAD_ASSIGNED_TO_OS_THREAD = 28,
    MOVED_REFERENCES = 46,
    OBJECT_REFERENCES = 49,
    EXCEPTION_THROWN = 51,
    EXCEPTION_SEARCH_FILTER_ENTER = 54,
    EXCEPTION_UNWIND_FINALLY_ENTER = 61,
    EXCEPTION_CATCHER_ENTER = 63,
    GARBAGE_COLLECTION_STARTED = 70,
    SURVIVING_REFERENCES = 71,
    GARBAGE_COLLECTION_FINISHED = 72,
    HANDLE_CREATED = 75,
    CALLBACK_METHOD_COUNT = 80,
};

enum info_method {
    GET_OBJECT_SIZE = 7,
    GET_FUNCTION_INFO = 12,
    SET_EVENT_MASK = 13,
    GET_MODULE_INFO = 17,
    GET_IL_FUNCTION_BODY = 19,
    GET_APP_DOMAIN_INFO = 22,
    GET_ASSEMBLY_INFO = 23,
    GET_CLASS_ID_INFO_2 = 38,
    GET_CODE_INFO_2 = 39,
    GET_GENERATION_BOUNDS = 51,
    GET_NOTIFIED_EXCEPTION_CLAUSE_INFO = 53,
    GET_RUNTIME_INFORMATION = 64,
};

enum event_mask {
    MONITOR_CLASS_LOADS = 0x2,
    MONITOR_MODULE_LOADS = 0x4,
    MONITOR_JIT_COMPILATION = 0x20,
    MONITOR_EXCEPTIONS = 0x40,
    MONITOR_GC = 0x80,
    MONITOR_THREADS = 0x200,
};

struct code_info {
    uintptr_t start;
    size_t size;
};

struct generation_range {
    int generation;
    uintptr_t start, used, reserved;
};

struct clause_info {
    int type;
    uintptr_t program_counter, frame_pointer, shadow_stack_pointer;
};

typedef void com_method(void);

struct com_object_methods {
    com_unknown unknown;
    com_method *numbered[CALLBACK_METHOD_COUNT];
};

// Calls a method of ICorProfilerInfo3, and is true if it succeeds. Each argument must have the type
// that corprof.idl gives it.
#define INFO_CALL(info, method, types, ...)                                                        \
    (((int32_t(*) types)(*(const struct com_object_methods *const *)(info))->numbered[method])(    \
         info, __VA_ARGS__) >= 0)

// witness.c
#define WITNESS_CLASS ((com_guid){0x04030201, 0x0605, 0x0807, {9, 10, 11, 12, 13, 14, 15, 17}})
// Puts its callbacks in the places of those that it wants.
void witness_install(com_method *callbacks[CALLBACK_METHOD_COUNT]);

#endif
