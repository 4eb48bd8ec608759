#include "cli/comparing.h"
#include "cli/outputs.h"
#include "cli/running.h"

#include <string.h>

enum {
    OLD,
    NEW,
    TARGET_COUNT
};

static enum exit_status compare_sides(const struct document *document,
                                      const struct arguments *arguments, struct error *error)
{
    if (document->partial) {
        error_set(error, "the run was interrupted, so nothing was compared");
        return EXIT_NO_VERDICT;
    }
    struct comparison comparison;
    enum exit_status status = comparison_make_within(&comparison, document, error)
                                  ? comparing_publish(&comparison, arguments, error)
                                  : EXIT_BAD_INPUT;
    comparison_free(&comparison);
    if (status != EXIT_BAD_INPUT && !outputs_check_kept(document, arguments, error))
        return EXIT_BAD_INPUT;
    return status;
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    const string_array *operands = &arguments->operands;
    struct run_options options;
    if (!outputs_check(arguments, error) || !running_read_options(arguments, &options, error))
        return EXIT_BAD_INPUT;
    if (strcmp(operands->items[OLD], operands->items[NEW]) == 0) {
        error_set(error, "the old and the new target are both %s", operands->items[OLD]);
        return EXIT_BAD_INPUT;
    }
    options.is_backport = true;
    options.targets = (string_array){.items = operands->items, .count = TARGET_COUNT};
    options.selectors = (string_array){.items = operands->items + TARGET_COUNT,
                                       .count = operands->count - TARGET_COUNT};
    options.must_fix = *arguments_values(arguments, "must-fix");
    struct document document;
    enum exit_status status = run_scenarios(&options, &document, error)
                                  ? compare_sides(&document, arguments, error)
                                  : EXIT_BAD_INPUT;
    document_free(&document);
    return status;
}

const struct command backport_command = {
    .name = "backport",
    .operands = "OLD-TARGET NEW-TARGET [SCENARIO]...",
    .least_operands = TARGET_COUNT,
    .most_operands = SIZE_MAX,
    .summary = "Run scenarios on two builds, and compare them",
    .description = "Does 'run' on a build without a change and on one with it, then 'compare'. "
                   "With no SCENARIO, all of them run. It exits as 'compare' does.",
    .options =
        (const struct command_option[]){
            COMPARING_OPTIONS,
            RUNNING_OPTIONS,
            {"repeat", "N", "run each case N times; its worst attempt counts", false},
            {"known-failures", "FILE", "more known failures, to mark in the table", true},
            {0},
        },
    .examples =
        (const struct command_example[]){
            {"backport dotnet@10.0.0 dotnet@10.0.11 --must-fix sampler/rate-knob",
             "prove that the change fixes one scenario and breaks none"},
            {0},
        },
    .run = run,
};
