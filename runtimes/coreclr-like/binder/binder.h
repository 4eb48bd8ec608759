// The binder: load contexts, their caches, and the stages through which a name is resolved.
// Any thread may load. No lock is held while a handler runs, so handlers may load too.
// Contexts, assemblies and handlers last as long as the process. When memory runs out, a load
// fails and a context is NULL.
#ifndef BINDER_H
#define BINDER_H

#include "coreclr-like/binder/assembly.h"
#include "host/vm/code.h"

typedef struct load_context load_context;

typedef struct loaded_assembly {
    const assembly_file *file;
    load_context *context;
    const char *path;      // empty if it was loaded from bytes
    atomic_bool tracked;   // loaded with LoadFrom, which then looks for its references beside it
    managed_assembly code; // for loader events and rundown
    struct loaded_assembly *next;
} loaded_assembly;

// With neither member set, nothing was found.
typedef struct {
    loaded_assembly *assembly;
    const char *exception; // its message
} bind_result;

typedef struct bind_handler {
    const char *name;
    bind_result (*run)(const struct bind_handler *handler, const assembly_name *name,
                       const loaded_assembly *requester);
    struct bind_handler *next;
} bind_handler;

typedef enum {
    BIND_ON_LOAD,             // a custom context's Load method; a second replaces the first
    BIND_ON_RESOLVING,        // a context's Resolving event
    BIND_ON_ASSEMBLY_RESOLVE, // AppDomain.AssemblyResolve, whatever the context
} bind_hook;

// Loads the core library and the agent.
void binder_initialize(void);
load_context *binder_default_context(void);
load_context *binder_create_context(const char *name, const char *type_name);
const char *binder_describe_context(const load_context *context);
const loaded_assembly *binder_agent_assembly(void);
void binder_add_handler(load_context *context, bind_hook hook, bind_handler *handler);

// `requester` may be NULL.
bind_result binder_load_name(load_context *context, const assembly_name *name,
                             const loaded_assembly *requester);
loaded_assembly *binder_load_path(load_context *context, const assembly_file *file);
loaded_assembly *binder_load_bytes(load_context *context, const assembly_file *file);
// Assembly.LoadFile, which gives each file a context of its own, and Assembly.LoadFrom.
loaded_assembly *binder_load_file(const assembly_file *file);
loaded_assembly *binder_load_from(const assembly_file *file);
// Loads what the assembly's code needs, and what that needs. Returns whether all were found.
bool binder_load_references(const loaded_assembly *assembly);

#endif
