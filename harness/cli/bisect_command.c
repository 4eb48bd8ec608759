#include "cli/comparing.h"
#include "cli/outputs.h"
#include "cli/running.h"
#include "compare/bisect.h"
#include "platform/interrupt.h"
#include "report/terminal.h"
#include "target/builds.h"
#include "target/tool.h"

#include <jansson.h>

struct search {
    struct bisection bisection;
    struct run_options options;
    const struct arguments *arguments;
};

static bool wants(void *bisection, const char *scenario, const char *case_name,
                  const char *condition, const char *target)
{
    (void)target;
    return bisection_wants(bisection, scenario, case_name, condition);
}

static bool try_build(void *context, const char *build, struct document *document,
                      struct error *error)
{
    struct run_options *options = &((struct search *)context)->options;
    options->targets = (string_array){.items = &build, .count = 1};
    print_line(stderr, "Trying %s", build);
    bool ran = run_scenarios(options, document, error);
    options->targets = (string_array){0};
    options->hides_notices = true;
    return ran;
}

static bool compare_builds(void *context, const char *old, const char *new,
                           const struct names *focus, json_t **found, struct error *error)
{
    const struct search *search = context;
    struct run_options options = search->options;
    options.targets = (string_array){.items = (const char *[]){old, new}, .count = 2};
    print_line(stderr, "Comparing the behaviour of %s and %s", old, new);
    struct compared_run builds = {0};
    bool ran = comparing_run_builds(&builds, search->arguments, options, focus, error);
    json_t *changes = json_object_get(builds.comparison.changes_json, "changes");
    *found = ran ? json_pack("{sO}", "changes", changes) : NULL;
    if (ran && !*found)
        ran = FAIL_MEMORY(error);
    comparing_free_run(&builds);
    return ran || interrupt_happened();
}

static bool publish(const struct bisection *bisection, const struct arguments *arguments,
                    struct error *error)
{
    struct text content = {0};
    bisection_render_json(&content, bisection);
    bool written = outputs_write_option(arguments, "json", &content, error);
    bisection_render_text(&content, bisection, terminal_has_colour(stdout));
    return outputs_print(arguments, &content, error) && written;
}

static bool check_arguments(const struct arguments *arguments, struct error *error)
{
    if (!arguments_value(arguments, "from") || !arguments_value(arguments, "to"))
        return FAIL(error, "bisect needs both --from and --to");
    if (names_contain(&(struct names){arguments->operands.items, arguments->operands.count}, "-"))
        return FAIL(error, "bisect reads its scenarios for each build, so they cannot come from "
                           "standard input");
    return true;
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    const char *from = arguments_value(arguments, "from");
    const char *to = arguments_value(arguments, "to");
    struct search search = {.arguments = arguments};
    if (!outputs_check(arguments, error) ||
        !running_read_options(arguments, &search.options, error) ||
        !check_arguments(arguments, error))
        return EXIT_BAD_INPUT;
    // Failures are what a search is for, so none leaves traces unasked.
    search.options.keeps_none = !search.options.out_folder && !search.options.keeps_all;
    search.options.skips_narrowing = true;
    search.options.wants = wants;
    search.options.wants_context = &search.bisection;
    struct definitions definitions = {0};
    struct arena arena = {0};
    struct names builds;
    struct bisect_search plan = {&search.bisection, try_build, compare_builds, &search,
                                 arguments_flag(arguments, "change") ||
                                     arguments_flag(arguments, "schema")};
    bool found = definitions_load(&definitions, error) &&
                 builds_between(&definitions, from, to, &arena, &builds, error) &&
                 bisection_make(&plan, &builds, error) &&
                 publish(&search.bisection, arguments, error);
    enum exit_status status =
        found ? (enum exit_status)bisection_verdict(&search.bisection) : EXIT_BAD_INPUT;
    bisection_free(&search.bisection);
    arena_free(&arena);
    definitions_free(&definitions);
    return status;
}

const struct command bisect_command = {
    .name = "bisect",
    .operands = "[SCENARIO]...",
    .summary = "Find the published build in which something changed",
    .description =
        "Runs the scenarios on both ends, and follows each case that differs to the last "
        "build before the change and the first after it. Builds that cannot be had are stepped "
        "over and named. Each change is confirmed with six more runs of both builds. If no outcome "
        "differs, or with --change or --schema, it follows the changes in behaviour that "
        "'backport' would report.\n\n"
        "Exits 0 if it found a change, 1 if the ends do not differ, and 3 if it could not tell.",
    .options =
        {
            {"from", "TARGET", "the older build, such as dotnet@10.0.0", false},
            {"to", "TARGET", "the newer build, such as dotnet@10", false},
            {"json", "FILE", "write the changes as JSON; '-' is standard output", false},
            {"repeat", "N", "run each case N times; its worst attempt counts", false},
            CHANGE_OPTIONS,
            RUNNING_OPTIONS,
        },
    .examples =
        {
            {"bisect sampler/rate-knob --from dotnet@10.0.0 --to dotnet@10.0.15",
             "which release brought a fix"},
            {"bisect metrics --from dotnet@9.0.23 --to dotnet@10 --change BeginInstrumentReporting",
             "which release changed an event"},
        },
    .run = run,
};
