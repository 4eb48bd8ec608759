#include "host/vm/gc.h"

#include "host/host.h"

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

void gc_collect(const gc_request *gc, uint32_t times)
{
    MANAGED_CALL(&collect_method);
    for (uint32_t i = 0; i < times; i++)
        host.collect(gc);
}

void gc_collect_all(void)
{
    gc_collect(&(gc_request){.generation = GC_OLDEST_GENERATION}, 1);
}
