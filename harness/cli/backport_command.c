#include "cli/comparing.h"
#include "cli/outputs.h"
#include "cli/running.h"

#include <string.h>

enum {
    OLD,
    NEW,
    TARGET_COUNT
};

// Opens one target's part of a run as a report of its own.
static bool open_side(struct report *side, const struct report *whole, size_t index,
                      struct error *error)
{
    json_t *document = json_copy(whole->document);
    json_t *target = json_array_get(json_object_get(document, "targets"), index);
    bool opened = json_object_set_new(document, "targets", json_pack("[O]", target)) == 0 &&
                  json_object_set_new(document, "results", json_array()) == 0;
    for (size_t i = 0; opened && i < whole->case_count; i++) {
        if (whole->cases[i].target == &whole->targets[index])
            opened =
                json_array_append(json_object_get(document, "results"), whole->cases[i].json) == 0;
    }
    opened = (opened || FAIL_MEMORY(error)) && report_open(side, document, error);
    side->path = index == OLD ? "the old run" : "the new run";
    json_decref(document);
    return opened;
}

static enum exit_status compare_sides(json_t *document, const struct arguments *arguments,
                                      struct error *error)
{
    struct report whole = {0};
    struct report old = {0};
    struct report new = {0};
    enum exit_status status = EXIT_BAD_INPUT;
    if (json_is_true(json_object_get(document, "partial"))) {
        error_set(error, "the run was interrupted, so nothing was compared");
        status = EXIT_NO_VERDICT;
    } else if (report_open(&whole, document, error) && open_side(&old, &whole, OLD, error) &&
               open_side(&new, &whole, NEW, error)) {
        status = comparing_publish(&old, &new, arguments, error);
    }
    report_free(&whole);
    report_free(&old);
    report_free(&new);
    return status;
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    const string_array *operands = &arguments->operands;
    struct run_options options;
    if (strcmp(operands->items[OLD], operands->items[NEW]) == 0) {
        error_set(error, "the old and the new target are both %s", operands->items[OLD]);
        return EXIT_BAD_INPUT;
    }
    if (!running_read_options(arguments, &options, error) || !outputs_check(arguments, error))
        return EXIT_BAD_INPUT;
    options.targets = (string_array){.items = operands->items, .count = TARGET_COUNT};
    options.selectors = (string_array){.items = operands->items + TARGET_COUNT,
                                       .count = operands->count - TARGET_COUNT};
    options.must_fix = *arguments_values(arguments, "must-fix");
    json_t *document = run_scenarios(&options, error);
    enum exit_status status = document ? compare_sides(document, arguments, error) : EXIT_BAD_INPUT;
    json_decref(document);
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
    .options = (const struct command_option[]){COMPARING_OPTIONS, RUNNING_OPTIONS, {0}},
    .examples =
        (const struct command_example[]){
            {"backport dotnet:old dotnet:new --must-fix sampler/rate-knob",
             "prove that the change fixes one scenario and breaks none"},
            {0},
        },
    .run = run,
};
