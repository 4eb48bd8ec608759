// The verbs `gc` and `finalize`.
#include "host/agent/verbs.h"
#include "host/agent/work.h"

#include <stdlib.h>

typedef struct {
    gc_request gc;
    uint32_t count;
} repeated_gc;

typedef struct {
    char *objects;
    uint32_t count;
} finalization_queue;

static void collect(void *context, uint32_t thread_index)
{
    (void)thread_index;
    const repeated_gc *wanted = context;
    gc_collect(&wanted->gc, wanted->count);
}

static void run_gc(request *self)
{
    repeated_gc wanted = {
        .count = request_number(self, "count", 1, 0, REQUEST_MAX_COUNT),
        .gc.generation =
            request_number(self, "generation", GC_OLDEST_GENERATION, 0, GC_OLDEST_GENERATION),
        .gc.mode = request_choice(self, "mode", "blocking|compacting|background"),
    };
    work job = {.run = collect, .context = &wanted, .threads = work_read_threads(self)};
    uint32_t before = gc_count();
    if (request_accept(self) && work_run(self, &job))
        request_answer_number(self, "collections", gc_count() - before);
}

static void run_finalizers(void *context)
{
    const finalization_queue *queue = context;
    host.finalize(queue->objects, queue->count);
}

static void run_finalize(request *self)
{
    finalization_queue queue = {.count = request_number(self, "count", 1, 0, GC_MAX_OBJECTS)};
    if (!request_accept(self))
        return;
    queue.objects = calloc(queue.count + 1, 1);
    if (!queue.objects) {
        request_error(self, "out of memory");
        return;
    }
    gc_collect_all();
    managed_run_on_new_thread("Finalizer", run_finalizers, &queue);
    free(queue.objects);
    request_answer_number(self, "finalized", queue.count);
}

const verb gc_verbs[] = {{"gc", run_gc}, {"finalize", run_finalize}, {0}};
