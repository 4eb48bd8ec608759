#include "coreclr-like/binder/context.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct cache_entry {
    assembly_text name;
    loaded_assembly *assembly;
    struct cache_entry *next;
} cache_entry;

struct load_context {
    char description[2 * ASSEMBLY_MAX_TEXT];
    loaded_assembly *loaded;
    cache_entry *results;
    cache_entry *failures;
    bind_handler *load_method;
    bind_handler *resolving;
    load_context *next;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static load_context default_context = {.description = "Default"};
static bind_handler *assembly_resolve;
static unsigned last_context_number;

load_context *binder_default_context(void)
{
    return &default_context;
}

load_context *binder_create_context(const char *name, const char *type_name)
{
    load_context *context = calloc(1, sizeof *context);
    if (!context)
        return NULL;
    pthread_mutex_lock(&lock);
    snprintf(context->description, sizeof context->description, "\"%s\" %s #%u", name, type_name,
             ++last_context_number);
    context->next = default_context.next;
    default_context.next = context;
    pthread_mutex_unlock(&lock);
    return context;
}

const char *binder_describe_context(const load_context *context)
{
    return context->description;
}

static loaded_assembly *find_loaded(const load_context *context, const assembly_name *name)
{
    loaded_assembly *assembly = context->loaded;
    while (assembly && !assembly_names_match(&assembly->file->name, name))
        assembly = assembly->next;
    return assembly;
}

loaded_assembly *context_find_loaded(load_context *context, const assembly_name *name)
{
    pthread_mutex_lock(&lock);
    loaded_assembly *assembly = find_loaded(context, name);
    pthread_mutex_unlock(&lock);
    return assembly;
}

static loaded_assembly *add_loaded(load_context *context, const assembly_file *file,
                                   const char *path)
{
    loaded_assembly *assembly = malloc(sizeof *assembly);
    if (!assembly)
        return NULL;
    *assembly = (loaded_assembly){
        .file = file,
        .context = context,
        .path = path,
        .code = {.name = file->name.simple,
                 .version = file->is_framework_or_agent ? code_core_library.version : "1.0.0.0",
                 .public_key_token = file->name.key_token},
        .next = context->loaded};
    context->loaded = assembly;
    return assembly;
}

loaded_assembly *context_add_loaded(load_context *context, const assembly_file *file,
                                    const char *path)
{
    pthread_mutex_lock(&lock);
    loaded_assembly *assembly = find_loaded(context, &file->name);
    if (!assembly)
        assembly = add_loaded(context, file, path);
    pthread_mutex_unlock(&lock);
    // The host itself loads the core library and the agent.
    if (assembly &&
        (!file->is_framework_or_agent || strcmp(file->name.simple, "System.Runtime") == 0))
        code_load_assembly(&assembly->code);
    return assembly;
}

static const cache_entry *find_entry(cache_entry *const *cache, const assembly_name *name)
{
    assembly_text display = assembly_display_name(name);
    pthread_mutex_lock(&lock);
    const cache_entry *entry = *cache;
    while (entry && strcasecmp(entry->name.text, display.text) != 0)
        entry = entry->next;
    pthread_mutex_unlock(&lock);
    return entry;
}

static void add_entry(cache_entry **cache, const assembly_name *name, loaded_assembly *assembly)
{
    cache_entry *entry = find_entry(cache, name) ? NULL : malloc(sizeof *entry);
    if (!entry)
        return;
    pthread_mutex_lock(&lock);
    *entry = (cache_entry){assembly_display_name(name), assembly, *cache};
    *cache = entry;
    pthread_mutex_unlock(&lock);
}

loaded_assembly *context_cached_result(load_context *context, const assembly_name *name)
{
    const cache_entry *entry = find_entry(&context->results, name);
    return entry ? entry->assembly : NULL;
}

void context_cache_result(load_context *context, const assembly_name *name,
                          loaded_assembly *assembly)
{
    add_entry(&context->results, name, assembly);
}

bool context_has_failed(load_context *context, const assembly_name *name)
{
    return find_entry(&context->failures, name) != NULL;
}

void context_cache_failure(load_context *context, const assembly_name *name)
{
    add_entry(&context->failures, name, NULL);
}

static bind_handler **handlers_of(load_context *context, bind_hook hook)
{
    if (hook == BIND_ON_ASSEMBLY_RESOLVE)
        return &assembly_resolve;
    return hook == BIND_ON_LOAD ? &context->load_method : &context->resolving;
}

void binder_add_handler(load_context *context, bind_hook hook, bind_handler *handler)
{
    pthread_mutex_lock(&lock);
    bind_handler **link = handlers_of(context, hook);
    handler->next = hook == BIND_ON_LOAD ? *link : NULL;
    while (hook != BIND_ON_LOAD && *link)
        link = &(*link)->next;
    *link = handler;
    pthread_mutex_unlock(&lock);
}

const bind_handler *context_first_handler(load_context *context, bind_hook hook)
{
    pthread_mutex_lock(&lock);
    const bind_handler *handler = *handlers_of(context, hook);
    pthread_mutex_unlock(&lock);
    return handler;
}

const bind_handler *context_next_handler(const bind_handler *handler)
{
    pthread_mutex_lock(&lock);
    const bind_handler *next = handler->next;
    pthread_mutex_unlock(&lock);
    return next;
}
