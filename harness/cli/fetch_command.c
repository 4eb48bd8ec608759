#include "cli/arguments.h"
#include "platform/interrupt.h"
#include "target/target.h"

static bool fetch(const struct definitions *definitions, const char *name, struct error *error)
{
    struct target target;
    bool fetched = target_load(&target, definitions, name, error);
    if (fetched && !target.cached_build.folder)
        fetched = FAIL(error, "'%s' names no build to fetch; write NAME@VERSION", name);
    fetched = fetched && cached_build_update(&target.cached_build, error);
    if (fetched)
        puts(target.cached_build.folder);
    target_free(&target);
    return fetched;
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    struct definitions definitions = {0};
    interrupt_catch();
    bool fetched = definitions_load(&definitions, error);
    for (size_t i = 0; fetched && i < arguments->operands.count; i++)
        fetched = fetch(&definitions, arguments->operands.items[i], error);
    definitions_free(&definitions);
    return fetched ? EXIT_AS_EXPECTED : EXIT_BAD_INPUT;
}

const struct command fetch_command = {
    .name = "fetch",
    .operands = "TARGET...",
    .summary = "Get published builds ahead of a run, and print their folders",
    .description =
        "A run gets the builds that it names by itself. This fills the cache beforehand, "
        "for a machine that will be offline, and tells where a build is.",
    .examples = {{"fetch dotnet@10 dotnet@8.0.6/linux-arm",
                  "get the newest .NET 10, and one for 32-bit Arm"}},
    .run = run,
};
