#include "coreclr-like/binder/binder.h"

#include <ctype.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "coreclr-like/binder/context.h"
#include "coreclr-like/binder/tracing.h"

static const bind_result not_found = {NULL, NULL};
static const char wrong_name[] = "A handler returned an assembly of another name.";

static loaded_assembly *core_library;
static loaded_assembly *agent;

static bool is_final(bind_result result)
{
    return result.assembly || result.exception;
}

// ---- The stages that need no managed code ----

static const assembly_file *probe(const char *folder, const char *culture,
                                  const assembly_name *name, const char *extension)
{
    assembly_text path = assembly_path(folder, culture, name->simple, extension);
    const assembly_file *file = assembly_file_at(path.text);
    tracing_path_probed(path.text, PROBE_APPLICATION_PATH, file != NULL);
    return file;
}

static const assembly_file *probe_application(const assembly_name *name)
{
    if (name->culture[0])
        return probe(ASSEMBLY_APPLICATION_FOLDER, name->culture, name, "dll");

    const assembly_file *file = assembly_listed_file(name->simple);
    if (file) {
        tracing_path_probed(file->path, PROBE_APPLICATION_ASSEMBLIES, true);
        return file;
    }
    file = probe(ASSEMBLY_APPLICATION_FOLDER, "", name, "dll");
    return file ? file : probe(ASSEMBLY_APPLICATION_FOLDER, "", name, "exe");
}

static loaded_assembly *accept_file(load_context *context, const assembly_name *name,
                                    bind_stage stage, const assembly_file *file)
{
    if (!assembly_version_satisfies(&file->name, name)) {
        tracing_stage_found_old_version(context, name, stage, file);
        return NULL;
    }
    loaded_assembly *assembly = context_add_loaded(context, file, file->path);
    tracing_stage_ended(context, name, stage, (bind_result){assembly, NULL});
    return assembly;
}

// The stages are reported after the probes, once it is known how far the search went.
static loaded_assembly *search(load_context *context, const assembly_name *name)
{
    const loaded_assembly *loaded = context_find_loaded(context, name);
    if (loaded)
        return accept_file(context, name, STAGE_FIND_IN_LOAD_CONTEXT, loaded->file);

    bool is_default = context == binder_default_context();
    const assembly_file *file = is_default ? probe_application(name) : NULL;
    tracing_stage_ended(context, name, STAGE_FIND_IN_LOAD_CONTEXT, not_found);
    if (file)
        return accept_file(context, name, STAGE_APPLICATION_ASSEMBLIES, file);
    if (is_default && !name->culture[0])
        tracing_stage_ended(context, name, STAGE_APPLICATION_ASSEMBLIES, not_found);
    return NULL;
}

static loaded_assembly *search_unless_failed(load_context *context, const assembly_name *name)
{
    if (context_has_failed(context, name))
        return NULL;
    loaded_assembly *assembly = search(context, name);
    if (!assembly)
        context_cache_failure(context, name);
    return assembly;
}

// ---- The stages that call handlers ----

static bind_result check_name(bind_result result, const assembly_name *name)
{
    if (result.assembly && strcasecmp(result.assembly->file->name.simple, name->simple) != 0)
        return (bind_result){NULL, wrong_name};
    return result;
}

static bind_result raise_event(load_context *context, bind_hook hook, const assembly_name *name,
                               const loaded_assembly *requester)
{
    for (const bind_handler *handler = context_first_handler(context, hook); handler;
         handler = context_next_handler(handler)) {
        bind_result result = handler->run(handler, name, requester);
        if (!result.exception)
            tracing_handler_invoked(hook == BIND_ON_RESOLVING ? context : NULL, name, handler,
                                    result.assembly);
        if (is_final(result))
            return result;
    }
    return not_found;
}

static bind_result call_load_method(load_context *context, const assembly_name *name)
{
    const bind_handler *method = context_first_handler(context, BIND_ON_LOAD);
    return method ? check_name(method->run(method, name, NULL), name) : not_found;
}

static loaded_assembly *load_from_culture_folder(const loaded_assembly *parent, const char *culture,
                                                 const assembly_name *name)
{
    assembly_text path =
        assembly_path(assembly_folder(parent->file).text, culture, name->simple, "dll");
    const assembly_file *file = assembly_file_at(path.text);
    loaded_assembly *satellite = file ? binder_load_path(parent->context, file) : NULL;
    tracing_path_probed(path.text, PROBE_SATELLITE_FOLDER, file != NULL);
    return satellite;
}

// A satellite lies in a folder beside its parent, named for its culture or that in lower case.
static bind_result load_satellite(load_context *context, const assembly_name *name)
{
    const char *suffix = strrchr(name->simple, '.');
    if (!suffix || strcmp(suffix, ASSEMBLY_SATELLITE_SUFFIX) != 0)
        return not_found;
    assembly_name parent_name = {.has_version = false};
    memcpy(parent_name.simple, name->simple, (size_t)(suffix - name->simple));
    const loaded_assembly *parent = binder_load_name(context, &parent_name, NULL).assembly;
    if (!parent)
        return not_found;

    loaded_assembly *satellite = load_from_culture_folder(parent, name->culture, name);
    if (!satellite) {
        char lower_case[ASSEMBLY_MAX_CULTURE];
        for (size_t i = 0; i < sizeof lower_case; i++)
            lower_case[i] = (char)tolower((unsigned char)name->culture[i]);
        satellite = load_from_culture_folder(parent, lower_case, name);
    }
    return (bind_result){satellite, NULL};
}

static bind_result bind_in_context(load_context *context, const assembly_name *name);

static bind_result run_stage(load_context *context, const assembly_name *name, bind_stage stage)
{
    switch (stage) {
    case STAGE_LOAD_METHOD:
        return call_load_method(context, name);
    case STAGE_DEFAULT_FALLBACK:
        return bind_in_context(binder_default_context(), name);
    case STAGE_SATELLITE:
        return load_satellite(context, name);
    default:
        return check_name(raise_event(context, BIND_ON_RESOLVING, name, NULL), name);
    }
}

static bind_result bind_in_context(load_context *context, const assembly_name *name)
{
    bind_result result = {search_unless_failed(context, name), NULL};

    bool is_custom = context != binder_default_context();
    bool is_satellite = name->culture[0];
    const struct {
        bind_stage stage;
        bool applies;
    } stages[] = {
        {STAGE_LOAD_METHOD, is_custom},
        {STAGE_DEFAULT_FALLBACK, is_custom && !is_satellite},
        {STAGE_SATELLITE, is_satellite},
        {STAGE_RESOLVING_EVENT, true},
    };
    // These stages are traced all or none, even if a session starts while a handler runs.
    bool traced = tracing_enabled();
    for (size_t i = 0; i < sizeof stages / sizeof *stages && !is_final(result); i++) {
        if (!stages[i].applies)
            continue;
        result = run_stage(context, name, stages[i].stage);
        if (traced)
            tracing_stage_ended(context, name, stages[i].stage, result);
    }
    return result;
}

// AppDomain.AssemblyResolve is tried last, and may return an assembly of any name.
static bind_result resolve(load_context *context, const assembly_name *name,
                           const loaded_assembly *requester)
{
    if (assembly_is_core_satellite(name))
        return not_found;
    bind_result result = bind_in_context(context, name);
    if (!is_final(result)) {
        bool traced = tracing_enabled();
        result = raise_event(context, BIND_ON_ASSEMBLY_RESOLVE, name, requester);
        if (traced)
            tracing_stage_ended(context, name, STAGE_ASSEMBLY_RESOLVE_EVENT, result);
    }
    if (result.assembly && result.assembly->context == context)
        context_cache_result(context, name, result.assembly);
    return result;
}

// ---- The ways to load ----

bind_result binder_load_name(load_context *context, const assembly_name *name,
                             const loaded_assembly *requester)
{
    traced_load load = {.context = context, .name = name, .requester = requester};
    tracing_start_load(&load);
    loaded_assembly *cached =
        assembly_is_core_library(name) ? core_library : context_cached_result(context, name);
    bind_result result = cached ? (bind_result){cached, NULL} : resolve(context, name, requester);
    tracing_stop_load(&load, result.assembly, cached != NULL);
    return result;
}

static loaded_assembly *load_image(load_context *context, const assembly_file *file,
                                   const char *path)
{
    traced_load load = {
        .context = context, .name = &file->name, .path = path, .requester = core_library};
    tracing_start_load(&load);
    loaded_assembly *assembly =
        context_has_failed(context, &file->name) ? NULL : search(context, &file->name);
    if (!assembly)
        assembly = context_add_loaded(context, file, path);
    if (assembly)
        context_cache_result(context, &file->name, assembly);
    tracing_stop_load(&load, assembly, false);
    return assembly;
}

loaded_assembly *binder_load_path(load_context *context, const assembly_file *file)
{
    return load_image(context, file, file->path);
}

loaded_assembly *binder_load_bytes(load_context *context, const assembly_file *file)
{
    return load_image(context, file, "");
}

typedef struct isolated_file {
    loaded_assembly *assembly;
    struct isolated_file *next;
} isolated_file;

static isolated_file *isolate(const assembly_file *file, isolated_file *next)
{
    assembly_text name;
    snprintf(name.text, sizeof name.text, "Assembly.LoadFile(%s)", file->path);
    load_context *context =
        binder_create_context(name.text, "System.Runtime.Loader.IndividualAssemblyLoadContext");
    loaded_assembly *assembly = context ? binder_load_path(context, file) : NULL;
    isolated_file *entry = assembly ? malloc(sizeof *entry) : NULL;
    if (entry)
        *entry = (isolated_file){assembly, next};
    return entry;
}

loaded_assembly *binder_load_file(const assembly_file *file)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static isolated_file *isolated;

    pthread_mutex_lock(&lock);
    isolated_file *entry = isolated;
    while (entry && entry->assembly->file != file)
        entry = entry->next;
    if (!entry && (entry = isolate(file, isolated)))
        isolated = entry;
    pthread_mutex_unlock(&lock);
    return entry ? entry->assembly : NULL;
}

static bind_result probe_requester_folder(const bind_handler *handler, const assembly_name *name,
                                          const loaded_assembly *requester)
{
    (void)handler;
    if (!requester || requester->context != binder_default_context())
        return not_found;
    if (!requester->tracked) {
        tracing_load_from_invoked(name, requester, NULL);
        return not_found;
    }
    assembly_text path =
        assembly_path(assembly_folder(requester->file).text, "", name->simple, "dll");
    tracing_load_from_invoked(name, requester, path.text);
    const assembly_file *file = assembly_file_at(path.text);
    return (bind_result){file ? binder_load_from(file) : NULL, NULL};
}

loaded_assembly *binder_load_from(const assembly_file *file)
{
    static bind_handler handler = {.name = "LoadFromResolveHandler", .run = probe_requester_folder};
    static atomic_bool handler_added;

    if (!atomic_exchange(&handler_added, true))
        binder_add_handler(binder_default_context(), BIND_ON_ASSEMBLY_RESOLVE, &handler);
    loaded_assembly *assembly = binder_load_path(binder_default_context(), file);
    if (assembly)
        assembly->tracked = true;
    return assembly;
}

// A reference that the context has cached is taken without a load, and so without an event.
bool binder_load_references(const loaded_assembly *assembly)
{
    for (const assembly_name *const *name = assembly->file->references; *name; name++) {
        const loaded_assembly *needed = context_cached_result(assembly->context, *name);
        if (!needed)
            needed = binder_load_name(assembly->context, *name, assembly).assembly;
        if (!needed || !binder_load_references(needed))
            return false;
    }
    return true;
}

const loaded_assembly *binder_agent_assembly(void)
{
    return agent;
}

void binder_initialize(void)
{
    load_context *context = binder_default_context();
    const assembly_file *core_file = assembly_listed_file(ASSEMBLY_CORE_LIBRARY);
    core_library = context_add_loaded(context, core_file, core_file->path);
    agent = binder_load_path(context, assembly_listed_file("epconform-agent"));
    if (agent)
        binder_load_references(agent);
}
