// The verbs context, handler, load and release.
#include "coreclr-like/binder/binder.h"
#include "coreclr-like/coreclr.h"
#include "host/agent/work.h"

#include <ctype.h>
#include <stdlib.h>

#define THREAD_PLACEHOLDER "{thread}"

typedef struct named_context {
    char name[ASSEMBLY_MAX_NAME];
    load_context *context;
    struct named_context *next;
} named_context;

typedef struct {
    bind_handler base;
    load_context *context;
    assembly_name nested; // with an empty name for none
    enum {
        WAIT_NONE,
        WAIT_MEET,
        WAIT_HOLD
    } wait;
    enum {
        RETURN_NULL,
        RETURN_PLUGIN,
        RETURN_WRONG,
        RETURN_THROW
    } result;
} agent_handler;

// The loads of one request, one for each thread.
typedef struct {
    load_context *context;
    assembly_name name;
    enum {
        BY_NAME,
        BY_TYPE,
        BY_PATH,
        BY_BYTES,
        BY_FILE,
        BY_FROM
    } method;
    bool use;
    uint32_t threads;
    managed_counter in_handler;

    bool is_to_be_held;
    bool was_held;
    managed_counter held_or_ended;
    managed_counter released;

    _Atomic uint32_t loaded;
    _Atomic uint32_t failed;
} load_batch;

static named_context *contexts;
static load_batch held_batch;
static work_group *held_group;

static _Thread_local load_batch *current_batch;
static _Thread_local bool has_arrived;
static _Thread_local bool is_in_nested_load;

// ---- Reading requests ----

static load_context *find_context(const char *name)
{
    for (const named_context *entry = contexts; entry; entry = entry->next) {
        if (strcmp(entry->name, name) == 0)
            return entry->context;
    }
    return strcmp(name, "default") == 0 ? binder_default_context() : NULL;
}

static load_context *read_context(request *self)
{
    const char *name = request_text(self, "context", "default");
    load_context *context = find_context(name);
    if (!context)
        request_error(self, "there is no context '%s'", name);
    return context;
}

static void read_short_text(request *self, const char *key, char *text, size_t room)
{
    const char *value = request_text(self, key, NULL);
    if (value && (!value[0] || strlen(value) >= room || strpbrk(value, "/\\,")))
        request_error(self, "%s must be a simple name of under %zu bytes, not '%s'", key, room,
                      value);
    else
        snprintf(text, room, "%s", value ? value : "");
}

static bool parse_version(const char *text, uint16_t version[ASSEMBLY_VERSION_PARTS])
{
    for (int i = 0; i < ASSEMBLY_VERSION_PARTS; i++) {
        char *end = NULL;
        unsigned long part = strtoul(text, &end, 10);
        bool is_last = i == ASSEMBLY_VERSION_PARTS - 1;
        if (!isdigit((unsigned char)*text) || part > UINT16_MAX || *end != (is_last ? '\0' : '.'))
            return false;
        version[i] = (uint16_t)part;
        text = end + 1;
    }
    return true;
}

static assembly_name read_name(request *self, const char *key, const char *version)
{
    assembly_name name = {.has_version = version != NULL};
    read_short_text(self, key, name.simple, sizeof name.simple);
    read_short_text(self, "culture", name.culture, sizeof name.culture);
    if (version && !parse_version(version, name.version))
        request_error(self, "version must be like 1.0.0.0, not '%s'", version);
    if (assembly_is_core_satellite(&name))
        name.key_token = assembly_listed_file(ASSEMBLY_CORE_LIBRARY)->name.key_token;
    return name;
}

static void run_context(request *self)
{
    named_context entry = {.next = contexts};
    request_require(self, "name");
    read_short_text(self, "name", entry.name, sizeof entry.name);
    if (find_context(entry.name))
        request_error(self, "there is already a context '%s'", entry.name);
    if (!request_accept(self))
        return;
    entry.context = binder_create_context(entry.name, "EpConform.Agent.PluginContext");
    named_context *kept = entry.context ? malloc(sizeof *kept) : NULL;
    if (!kept) {
        request_error(self, "out of memory");
        return;
    }
    *kept = entry;
    contexts = kept;
}

// ---- Handlers ----

static void count_arrival(load_batch *batch)
{
    if (!has_arrived)
        managed_counter_add(&batch->in_handler, 1);
    has_arrived = true;
}

static void wait_in_handler(const agent_handler *handler, load_batch *batch)
{
    if (handler->wait == WAIT_MEET) {
        count_arrival(batch);
        managed_counter_wait(&batch->in_handler, batch->threads);
    } else if (handler->wait == WAIT_HOLD && batch->is_to_be_held && !batch->was_held) {
        batch->was_held = true;
        managed_counter_add(&batch->held_or_ended, 1);
        managed_counter_wait(&batch->released, 1);
    }
}

static bind_result handle(const bind_handler *base, const assembly_name *name,
                          const loaded_assembly *requester)
{
    (void)requester;
    const agent_handler *handler = (const agent_handler *)base;
    if (is_in_nested_load)
        return (bind_result){NULL, NULL};
    if (handler->nested.simple[0]) {
        is_in_nested_load = true;
        binder_load_name(binder_default_context(), &handler->nested, NULL);
        is_in_nested_load = false;
    }
    wait_in_handler(handler, current_batch);

    if (handler->result == RETURN_THROW)
        return (bind_result){NULL, "thrown by a handler"};
    const assembly_file *file = NULL;
    if (handler->result != RETURN_NULL)
        file = assembly_plugin_file(handler->result == RETURN_WRONG ? "EpConform.Dependency"
                                                                    : name->simple);
    return (bind_result){file ? binder_load_path(handler->context, file) : NULL, NULL};
}

static void run_handler(request *self)
{
    request_require(self, "on");
    bind_hook hook = request_choice(self, "on", "load|resolving|assembly-resolve");
    agent_handler handler = {
        .base = {hook == BIND_ON_ASSEMBLY_RESOLVE ? "OnAssemblyResolve" : "OnResolving", handle},
        .context = read_context(self),
        .nested = read_name(self, "nested", NULL),
        .wait = request_choice(self, "wait", "none|meet|hold"),
        .result = request_choice(self, "result", "null|plugin|wrong|throw"),
    };
    if (hook == BIND_ON_LOAD && handler.context == binder_default_context())
        request_error(self, "only a custom context has a Load method");
    if (!request_accept(self))
        return;
    agent_handler *kept = malloc(sizeof *kept);
    if (!kept) {
        request_error(self, "out of memory");
        return;
    }
    *kept = handler;
    binder_add_handler(handler.context, hook, &kept->base);
}

// ---- Loads ----

static const loaded_assembly *load(const load_batch *batch, const assembly_name *name)
{
    if (batch->method == BY_NAME)
        return binder_load_name(batch->context, name, NULL).assembly;
    if (batch->method == BY_TYPE)
        return binder_load_name(batch->context, name, binder_agent_assembly()).assembly;

    const assembly_file *file = assembly_plugin_file(name->simple);
    if (!file)
        return NULL;
    switch (batch->method) {
    case BY_PATH:
        return binder_load_path(batch->context, file);
    case BY_BYTES:
        return binder_load_bytes(batch->context, file);
    case BY_FILE:
        return binder_load_file(file);
    default:
        return binder_load_from(file);
    }
}

static assembly_name name_for_thread(const assembly_name *pattern, uint32_t thread_index)
{
    assembly_name name = *pattern;
    const char *placeholder = strstr(pattern->simple, THREAD_PLACEHOLDER);
    if (placeholder)
        snprintf(name.simple, sizeof name.simple, "%.*s%u%s", (int)(placeholder - pattern->simple),
                 pattern->simple, (unsigned)thread_index, placeholder + strlen(THREAD_PLACEHOLDER));
    return name;
}

static void load_and_count(void *context, uint32_t thread_index)
{
    load_batch *batch = context;
    current_batch = batch;
    has_arrived = false;
    assembly_name name = name_for_thread(&batch->name, thread_index);
    const loaded_assembly *assembly = load(batch, &name);
    if (assembly && (!batch->use || binder_load_references(assembly)))
        batch->loaded++;
    else
        batch->failed++;

    // A load that needed no handler must not leave anyone waiting for it.
    count_arrival(batch);
    managed_counter_add(&batch->held_or_ended, 1);
    current_batch = NULL;
}

static void answer_totals(request *self, const load_batch *batch)
{
    request_answer_number(self, "loaded", batch->loaded);
    request_answer_number(self, "failed", batch->failed);
}

static void start_held(request *self, const load_batch *batch)
{
    held_batch = *batch;
    held_group =
        work_start(self, &(work){.run = load_and_count, .context = &held_batch, .threads = 1});
    if (!held_group)
        return;
    managed_counter_wait(&held_batch.held_or_ended, 1);
    if (!held_batch.was_held) {
        work_join(held_group);
        held_group = NULL;
        request_error(self, "the load ended without meeting a wait=hold handler");
    }
}

static void run_load(request *self)
{
    request_require(self, "name");
    load_batch batch = {
        .context = read_context(self),
        .name = read_name(self, "name", request_text(self, "version", NULL)),
        .method = request_choice(self, "by", "name|type|path|bytes|file|from"),
        .use = request_flag(self, "use", false),
        .threads = work_read_threads(self),
        .is_to_be_held = request_flag(self, "held", false),
    };
    if (batch.is_to_be_held && batch.threads > 0)
        request_error(self, "a held load has one thread of its own");
    if (batch.is_to_be_held && held_group)
        request_error(self, "a load is already held");
    if (!request_accept(self))
        return;

    work job = {.run = load_and_count, .context = &batch, .threads = batch.threads};
    if (batch.is_to_be_held)
        start_held(self, &batch);
    else if (work_run(self, &job))
        answer_totals(self, &batch);
}

static void run_release(request *self)
{
    if (!held_group)
        request_error(self, "no load is held");
    if (!request_accept(self))
        return;
    managed_counter_add(&held_batch.released, 1);
    work_join(held_group);
    held_group = NULL;
    answer_totals(self, &held_batch);
}

const verb binder_verbs[] = {
    {"context", run_context},
    {"handler", run_handler},
    {"load", run_load},
    {"release", run_release},
    {0},
};
