#include "coreclr-like/commands/commands.h"

#include <stdlib.h>

// A start-up profiler or hook that came during the pause.
typedef struct deferred {
    struct deferred *next;
    eventpipe_request command;
    char path[];
} deferred;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool started;
static deferred *first_deferred;
static deferred **next_deferred = &first_deferred;

static uint32_t defer(const eventpipe_request *command)
{
    if (!command->path)
        return EVENTPIPE_INVALID_ARGUMENT;
    size_t size = strlen(command->path) + 1;
    deferred *entry = malloc(sizeof *entry + size);
    if (!entry)
        return EVENTPIPE_FAIL;
    *entry = (deferred){.command = *command};
    entry->command.path = memcpy(entry->path, command->path, size);
    *next_deferred = entry;
    next_deferred = &entry->next;
    return EVENTPIPE_OK;
}

static uint32_t dispatch(eventpipe_request *command)
{
    switch (command->kind) {
    case EVENTPIPE_DUMP:
        return dump_write(command);
    case EVENTPIPE_ATTACH_PROFILER:
        return started ? profilers_load(command) : EVENTPIPE_NOT_YET_AVAILABLE;
    case EVENTPIPE_STARTUP_PROFILER:
        // CoreCLR accepts one that comes too late, and never loads it.
        return started ? EVENTPIPE_OK : defer(command);
    case EVENTPIPE_ENABLE_PERF_MAP:
        return perf_map_enable(command->type);
    case EVENTPIPE_DISABLE_PERF_MAP:
        perf_map_disable();
        return EVENTPIPE_OK;
    case EVENTPIPE_STARTUP_HOOK:
        return started ? hooks_run(command->path) : defer(command);
    }
    return EVENTPIPE_NOT_SUPPORTED;
}

uint32_t commands_handle(eventpipe_request *command)
{
    pthread_mutex_lock(&lock);
    uint32_t result = dispatch(command);
    pthread_mutex_unlock(&lock);
    return result;
}

// A profiler that fails to load is ignored, but a startup hook that fails ends the process.
void commands_start(void)
{
    pthread_mutex_lock(&lock);
    started = true;
    while (first_deferred) {
        deferred *entry = first_deferred;
        first_deferred = entry->next;
        if (entry->command.kind == EVENTPIPE_STARTUP_PROFILER) {
            (void)profilers_load(&entry->command);
        } else if (hooks_run(entry->path) != EVENTPIPE_OK) {
            fprintf(stderr, "Unhandled exception. The startup hook '%s' failed.\n", entry->path);
            abort();
        }
        free(entry);
    }
    pthread_mutex_unlock(&lock);
}
