#include "run/uninherited.h"

#include "platform/wildcard.h"
#include "target/environment.h"

// These only configure the SDK, or say where it is.
static bool is_for_the_sdk(const char *name)
{
    static const char *const globs[] = {"DOTNET_ROOT*",
                                        "DOTNET_CLI_*",
                                        "DOTNET_NOLOGO",
                                        "DOTNET_HOST_PATH",
                                        "DOTNET_SKIP_FIRST_TIME_EXPERIENCE",
                                        "DOTNET_MULTILEVEL_LOOKUP",
                                        "DOTNET_GENERATE_ASPNET_CERTIFICATE",
                                        "DOTNET_RUNNING_IN_CONTAINER*",
                                        "DOTNET_*VERSION",
                                        "DOTNET_USE_POLLING_FILE_WATCHER"};
    for (size_t i = 0; i < COUNT_OF(globs); i++) {
        if (wildcard_matches_any_case(globs[i], name))
            return true;
    }
    return false;
}

static bool is_uninherited(const struct plan *plan, const char *name)
{
    bool is_passed = true;
    for (size_t i = 0; i < plan->target_count; i++)
        is_passed = is_passed && record_get(&plan->targets[i].target.environment, name);
    return !is_passed && !is_for_the_sdk(name) &&
           (wildcard_matches_any_case("DOTNET_*", name) ||
            wildcard_matches_any_case("COMPlus_*", name));
}

void uninherited_warn(const struct plan *plan)
{
    struct record own = {0};
    struct text names = {0};
    environment_add_own(&own, "");
    for (size_t i = 0; i < own.entries.count; i++) {
        const char *name = own.entries.items[i].key;
        if (is_uninherited(plan, name))
            text_format_safely(&names, "%s%s", names.length > 0 ? ", " : "", name);
    }
    if (names.length > 0)
        fprintf(stderr,
                "epconform: targets do not inherit your %s; pass a setting with --env NAME=VALUE\n",
                text_string(&names));
    text_free(&names);
    record_free(&own);
}
