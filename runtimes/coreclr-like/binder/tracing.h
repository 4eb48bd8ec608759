// Events 290 to 296 of the runtime provider.
#ifndef BINDER_TRACING_H
#define BINDER_TRACING_H

#include "coreclr-like/binder/binder.h"

#include <eventpipe.h>

typedef enum {
    STAGE_FIND_IN_LOAD_CONTEXT,
    STAGE_LOAD_METHOD,
    STAGE_APPLICATION_ASSEMBLIES,
    STAGE_DEFAULT_FALLBACK,
    STAGE_SATELLITE,
    STAGE_RESOLVING_EVENT,
    STAGE_ASSEMBLY_RESOLVE_EVENT,
} bind_stage;

typedef enum {
    PROBE_APPLICATION_ASSEMBLIES = 0,
    PROBE_APPLICATION_PATH = 2,
    PROBE_SATELLITE_FOLDER = 4,
} probe_source;

// One load, from its start event to its stop event. The caller fills in the first four members.
typedef struct {
    load_context *context;
    const assembly_name *name;
    const char *path;                 // NULL unless the load is by path
    const loaded_assembly *requester; // may be NULL

    bool ignored;
    bool started;
    eventpipe_activity activity;
} traced_load;

void tracing_register_events(void);
bool tracing_enabled(void);

void tracing_start_load(traced_load *load);
void tracing_stop_load(traced_load *load, const loaded_assembly *result, bool cached);

void tracing_stage_ended(const load_context *context, const assembly_name *name, bind_stage stage,
                         bind_result result);
void tracing_stage_found_old_version(const load_context *context, const assembly_name *name,
                                     bind_stage stage, const assembly_file *found);
void tracing_path_probed(const char *path, probe_source source, bool found);

// `context` is NULL for a handler of AppDomain.AssemblyResolve.
void tracing_handler_invoked(const load_context *context, const assembly_name *name,
                             const bind_handler *handler, const loaded_assembly *result);
// `path` is NULL if the requester was not loaded with LoadFrom.
void tracing_load_from_invoked(const assembly_name *name, const loaded_assembly *requester,
                               const char *path);

#endif
