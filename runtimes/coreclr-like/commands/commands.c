#include "coreclr-like/commands/commands.h"

#include <stdlib.h>

// A start-up profiler or hook that came during the pause.
typedef struct deferred {
    struct deferred *next;
    eventpipe_request asked;
    char path[];
} deferred;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool started;
static deferred *first_deferred;
static deferred **next_deferred = &first_deferred;

static uint32_t defer(const eventpipe_request *asked)
{
    if (!asked->path)
        return EVENTPIPE_INVALID_ARGUMENT;
    size_t size = strlen(asked->path) + 1;
    deferred *entry = malloc(sizeof *entry + size);
    if (!entry)
        return EVENTPIPE_FAIL;
    *entry = (deferred){.asked = *asked};
    entry->asked.path = memcpy(entry->path, asked->path, size);
    *next_deferred = entry;
    next_deferred = &entry->next;
    return EVENTPIPE_OK;
}

static uint32_t answer(eventpipe_request *asked)
{
    switch (asked->kind) {
    case EVENTPIPE_DUMP:
        return dump_write(asked);
    case EVENTPIPE_ATTACH_PROFILER:
        return started ? profilers_load(asked) : EVENTPIPE_NOT_YET_AVAILABLE;
    case EVENTPIPE_STARTUP_PROFILER:
        // CoreCLR accepts one that comes too late, and never loads it.
        return started ? EVENTPIPE_OK : defer(asked);
    case EVENTPIPE_ENABLE_PERF_MAP:
        return perf_map_enable(asked->type);
    case EVENTPIPE_DISABLE_PERF_MAP:
        perf_map_disable();
        return EVENTPIPE_OK;
    case EVENTPIPE_STARTUP_HOOK:
        return started ? hooks_run(asked->path) : defer(asked);
    }
    return EVENTPIPE_NOT_SUPPORTED;
}

uint32_t commands_answer(eventpipe_request *asked)
{
    pthread_mutex_lock(&lock);
    uint32_t result = answer(asked);
    pthread_mutex_unlock(&lock);
    return result;
}

// The program starts without a profiler that fails, but not without a hook that does.
void commands_start(void)
{
    pthread_mutex_lock(&lock);
    started = true;
    while (first_deferred) {
        deferred *entry = first_deferred;
        first_deferred = entry->next;
        if (entry->asked.kind == EVENTPIPE_STARTUP_PROFILER) {
            (void)profilers_load(&entry->asked);
        } else if (hooks_run(entry->path) != EVENTPIPE_OK) {
            fprintf(stderr, "Unhandled exception. The startup hook '%s' failed.\n", entry->path);
            abort();
        }
        free(entry);
    }
    pthread_mutex_unlock(&lock);
}
