// Collections that the agent asks for, and the finalizers that follow one.
#include "host/agent/verbs.h"
#include "host/agent/work.h"

#include <stdlib.h>

typedef struct {
    gc_order order;
    uint32_t count;
} series;

typedef struct {
    char *objects;
    uint32_t count;
} finalization_queue;

static void collect(void *context, uint32_t thread_index)
{
    (void)thread_index;
    const series *wanted = context;
    gc_collect(&wanted->order, wanted->count);
}

static void run_gc(request *self)
{
    series wanted = {
        .count = request_number(self, "count", 1, 0, REQUEST_MAX_COUNT),
        .order.generation =
            request_number(self, "generation", GC_OLDEST_GENERATION, 0, GC_OLDEST_GENERATION),
        .order.mode = request_choice(self, "mode", "blocking|compacting|background"),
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
    managed_run_aside("Finalizer", run_finalizers, &queue);
    free(queue.objects);
    request_answer_number(self, "finalized", queue.count);
}

const verb gc_verbs[] = {{"gc", run_gc}, {"finalize", run_finalize}, {0}};
