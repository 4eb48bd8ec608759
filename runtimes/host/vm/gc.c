#include "host/vm/gc.h"

#include "host/agent/verbs.h"
#include "host/agent/work.h"

typedef struct {
    gc_order order;
    uint32_t count;
} series;

static managed_type gc_type = CODE_CLASS(&code_core_library, "System.GC");
static managed_method collect_method = CODE_METHOD(&gc_type, "Collect", "void  (int32)");
static _Atomic uint32_t collections;

uint32_t gc_count(void)
{
    return collections;
}

uint32_t gc_begin(void)
{
    return ++collections;
}

static void collect(void *context, uint32_t thread_index)
{
    (void)thread_index;
    const series *wanted = context;
    MANAGED_CALL(&collect_method);
    for (uint32_t i = 0; i < wanted->count; i++)
        host.collect(&wanted->order);
}

void gc_collect_all(void)
{
    collect(&(series){.order.generation = GC_OLDEST_GENERATION, .count = 1}, 0);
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

const verb gc_verbs[] = {{"gc", run_gc}, {0}};
