#include "cli/outputs.h"
#include "cli/running.h"
#include "coverage/coverage.h"
#include "result/document_json.h"

static enum exit_status add_fresh_run(struct coverage *coverage, const struct arguments *arguments,
                                      struct error *error)
{
    static const char *usual_targets[] = {"dotnet"};
    struct run_options options;
    if (!running_read_options(arguments, &options, error))
        return EXIT_BAD_INPUT;
    options.selectors = (string_array){0};
    if (options.targets.count == 0)
        options.targets = (string_array){usual_targets, COUNT_OF(usual_targets), 0};
    struct document document = {0};
    enum exit_status status = EXIT_BAD_INPUT;
    if (!run_scenarios(&options, &document, error)) {
        error_wrap(error, "coverage needs a run on a real runtime");
    } else if (document.partial) {
        error_set(error, "the run was interrupted");
        status = EXIT_NO_VERDICT;
    } else if (document_lost_target(&document)) {
        const struct document_target *failed = document_lost_target(&document);
        error_set(error, "%s did not start: %s", failed->name, failed->error);
    } else if (coverage_add_run(coverage, &document, error)) {
        status = EXIT_AS_EXPECTED;
    }
    document_free(&document);
    return status;
}

static bool publish(const struct coverage *coverage, const struct arguments *arguments,
                    struct error *error)
{
    struct text text = {0};
    coverage_append_json(&text, coverage);
    bool written = outputs_write_option(arguments, "json", &text, error);
    coverage_append_text(&text, coverage, arguments_flag(arguments, "all"));
    return outputs_print(arguments, &text, error) && written;
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    const string_array *paths = &arguments->operands;
    struct definitions definitions = {0};
    struct coverage coverage = {0};
    bool ready = outputs_check(arguments, error) && definitions_load(&definitions, error) &&
                 coverage_load(&coverage, &definitions, error);
    for (size_t i = 0; ready && i < paths->count; i++) {
        struct document document = {0};
        ready = document_load(&document, paths->items[i], error);
        if (ready && !coverage_add_run(&coverage, &document, error))
            ready = FAIL_WRAP(error, "%s", paths->items[i]);
        document_free(&document);
    }
    enum exit_status status = ready ? EXIT_AS_EXPECTED : EXIT_BAD_INPUT;
    if (ready && (paths->count == 0 || arguments_values(arguments, "target")->count > 0))
        status = add_fresh_run(&coverage, arguments, error);
    if (status == EXIT_AS_EXPECTED && !publish(&coverage, arguments, error))
        status = EXIT_BAD_INPUT;
    coverage_free(&coverage);
    definitions_free(&definitions);
    return status;
}

const struct command coverage_command = {
    .name = "coverage",
    .operands = "[RESULTS.json]...",
    .summary = "Show what of EventPipe the suite checks, and what it does not",
    .description = "Counts the manifests' events, the diagnostics commands, the configuration "
                   "knobs and the rules that the suite checks, "
                   "and gives the reason for what is left out. An event counts only when a check "
                   "has read one from a real runtime. "
                   "It reads the result documents of earlier runs; with none, it runs the whole "
                   "suite on the target dotnet.",
    .options =
        {
            {"target", "TARGET", "a real runtime to run the suite on", true},
            {"jobs", "N", "cases at a time; the default is twice the cores", false},
            {"all", NULL, "name everything, and not only what has no check and no reason", false},
            {"json", "FILE", "write everything as JSON; '-' is standard output", false},
        },
    .examples =
        {
            {"coverage", "run the suite on the installed .NET, and count"},
            {"coverage coreclr.json mono.json --all", "what two stored runs checked between them"},
        },
    .run = run,
};
