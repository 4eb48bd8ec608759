// Suspensions that are not for a collection.
#include "coreclr-like/coreclr.h"
#include "host/clr/clr.h"

static void free_context(void *library)
{
    code_unload_assembly(library);
    clr_suspend(CLR_SUSPEND_UNLOAD);
    clr_restart();
}

// The first collection finds the context dead, a finalizer frees it, and the next confirms that.
static void run_unload(request *self)
{
    static managed_assembly library = {
        .name = "EpConform.Dependency", .version = "1.0.0.0", .collectible = true};
    if (!request_accept(self))
        return;
    uint32_t before = gc_count();
    code_load_assembly(&library);
    gc_collect_all();
    managed_run_on_new_thread("Finalizer", free_context, &library);
    gc_collect_all();
    request_answer_number(self, "collections", gc_count() - before);
}

static void run_suspend(request *self)
{
    request_require(self, "reason");
    clr_suspend_reason reason = request_number(self, "reason", 0, 0, CLR_SUSPEND_PROFILER);
    if (!request_accept(self))
        return;
    clr_suspend(reason);
    clr_restart();
}

const verb suspend_verbs[] = {{"unload", run_unload}, {"suspend", run_suspend}, {0}};
