// Mono has no binder events, so a load is only found or not. It never unloads.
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

const verb loader_verbs[] = {{"load", run_load}, {0}};
