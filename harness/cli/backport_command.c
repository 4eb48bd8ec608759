#include "cli/comparing.h"
#include "cli/outputs.h"
#include "cli/running.h"
#include "platform/interrupt.h"

#include <string.h>

enum {
    OLD,
    NEW,
    TARGET_COUNT
};

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    const string_array *operands = &arguments->operands;
    struct run_options options;
    if (!outputs_check(arguments, error) || !running_read_options(arguments, &options, error))
        return EXIT_BAD_INPUT;
    options.must_fix = *arguments_values(arguments, "must-fix");
    if (options.must_fix.count > 0 && strcmp(operands->items[OLD], operands->items[NEW]) == 0) {
        error_set(error, "one build cannot show a fix: the old and the new target are both %s",
                  operands->items[OLD]);
        return EXIT_NO_VERDICT;
    }
    options.targets = (string_array){.items = operands->items, .count = TARGET_COUNT};
    options.selectors = (string_array){.items = operands->items + TARGET_COUNT,
                                       .count = operands->count - TARGET_COUNT};
    struct compared_run builds = {0};
    enum exit_status status = EXIT_BAD_INPUT;
    if (comparing_load_reused(&builds, arguments, error) &&
        comparing_run_builds(&builds, arguments, options, NULL, error))
        status = comparing_publish(&builds.comparison, arguments, error);
    else if (builds.document.partial || interrupt_happened())
        status = EXIT_NO_VERDICT;
    if (builds.comparison.changes_json && status != EXIT_BAD_INPUT &&
        !outputs_check_artifacts(&builds.document, arguments, error))
        status = EXIT_BAD_INPUT;
    comparing_free_run(&builds);
    return status;
}

const struct command backport_command = {
    .name = "backport",
    .operands = "OLD-TARGET NEW-TARGET [SCENARIO]...",
    .summary = "Run scenarios on two builds, and compare them",
    .description = "Does 'run' on a build without a change and on one with it, then 'compare'. "
                   "With no SCENARIO, all of them run. Cases whose behaviour differs are run again "
                   "on both builds, until chance is ruled out. It exits as 'compare' does.",
    .options =
        {
            COMPARING_OPTIONS,
            RUNNING_OPTIONS,
            {"repeat", "N", "run each case N times; its worst attempt counts", false},
            {"reuse", "FILE", "take either build's first run from this result of 'run --json'",
             true},
            {"known-failures", "FILE", "more known failures, to mark in the table", true},
        },
    .examples =
        {
            {"backport dotnet@10.0.0 dotnet@10.0.11 --must-fix sampler/rate-knob",
             "prove that the change fixes one scenario and changes nothing else"},
            {"backport dotnet@8 dotnet@10 --schema",
             "what a profiler must handle after an upgrade"},
        },
    .run = run,
};
