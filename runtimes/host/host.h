// What makes one host differ from the next. Each program defines `host`, and the library's
// eventpipe_host_sample_threads and eventpipe_host_rundown; host/main.c does the rest.
#ifndef HOST_HOST_H
#define HOST_HOST_H

#include "host/agent/request.h"
#include "host/vm/code.h"
#include "host/vm/gc.h"
#include "host/vm/managed.h"

#include <eventpipe.h>
#include <stdio.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// A table of verbs ends with an entry that has no name.
typedef struct {
    const char *name;
    void (*run)(request *self);
} verb;

typedef struct {
    const managed_type *type;
    const char *message;
    uint32_t hresult;
    const managed_method *thrower;
} managed_exception;

// Called when something happens in the runtime, to write its events. Any of these may be NULL.
typedef struct {
    void (*assembly_loaded)(const managed_assembly *assembly);
    void (*assembly_unloaded)(const managed_assembly *assembly);
    void (*type_loaded)(const managed_type *type); // also when it is broken
    void (*method_compiling)(const managed_method *method);
    void (*method_compiled)(const managed_method *method); // also when it is broken
    void (*method_entered)(const managed_method *method);
    void (*method_left)(const managed_method *method);
    void (*thread_started)(const managed_thread *thread);
    void (*thread_stopped)(const managed_thread *thread);
    void (*exception_thrown)(const managed_exception *exception);
    void (*exception_caught)(const managed_exception *exception);
    void (*monitor_contended)(const void *object);
    void (*monitor_acquired)(const void *object); // after contention
} host_callbacks;

#define HOST_NOTIFY(what, subject) (host.callbacks.what ? host.callbacks.what(subject) : (void)0)

typedef struct {
    const char *name;
    uint16_t instance_id; // ClrInstanceID
    uint16_t exception_flags;
    bool is_aot; // and so knows no type or static field by name

    // Reads the knobs. `startup` is the storage for options->startup_session.
    void (*configure)(eventpipe_options *options, eventpipe_file_session *startup);
    // Registers the runtime's own providers, before a suspending port holds up the start.
    void (*register_providers)(void);
    // Runs on the verb thread, once it is a managed one and before `hello`. May be NULL.
    void (*start)(void);
    // Stops the world, calls gc_begin and gc->inspect, and restarts the world.
    void (*collect)(const gc_request *gc);
    // Runs on the finalizer thread, and reports `count` dead objects of one byte each.
    void (*finalize)(const char *objects, uint32_t count);
    host_callbacks callbacks;

    // It ends with NULL. These verbs come before the ones that all hosts have.
    const verb *const *verbs;
} host_description;

extern const host_description host;

// The release of .NET whose behaviour the hosts follow.
enum {
    HOST_VERSION_MAJOR = 10,
    HOST_VERSION_MINOR = 0,
    HOST_VERSION_PATCH = 12
};
#define HOST_VERSION "10.0.12"

// The program's file, and the folder that holds it.
const char *host_program(void);
const char *host_folder(void);

#endif
