// Loading and unloading. Mono has no binder events, so a load is only found or not.
#include "mono-like/mono.h"

static managed_assembly libraries[] = {
    {.name = "EpConform.Listed", .version = "1.0.0.0"},
    {.name = "EpConform.Unlisted", .version = "1.0.0.0"},
};

static void run_load(request *self)
{
    request_require(self, "name");
    const char *name = request_text(self, "name", "");
    if (!request_accept(self))
        return;
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(libraries); i++) {
        if (strcmp(libraries[i].name, name) == 0) {
            code_load_assembly(&libraries[i]);
            found = true;
        }
    }
    request_answer_number(self, "loaded", found);
    request_answer_number(self, "failed", !found);
}

static void run_unload(request *self)
{
    static managed_assembly library = {
        .name = "EpConform.Dependency", .version = "1.0.0.0", .collectible = true};
    if (!request_accept(self))
        return;
    code_load_assembly(&library);
    gc_collect_all();
    code_unload_assembly(&library);
    request_answer_number(self, "collections", 1);
}

const verb loader_verbs[] = {{"load", run_load}, {"unload", run_unload}, {0}};
