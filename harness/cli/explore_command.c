#include "cli/running.h"
#include "explore/explore.h"
#include "platform/system.h"

enum {
    DEFAULT_SECONDS = 60,
    MOST_SECONDS = 7 * 24 * 3600,
};

static bool read_options(const struct arguments *arguments, struct explore_options *options,
                         struct error *error)
{
    uint32_t fresh_seed;
    if (!running_read_options(arguments, &options->run, error))
        return false;
    if (options->run.targets.count < 1 || options->run.targets.count > 2)
        return FAIL(error, "explore needs one --target to search, or two to compare");
    if (!options->run.out_folder)
        return FAIL(error, "explore needs --out FOLDER, for its findings");
    if (!system_random(&fresh_seed, sizeof fresh_seed))
        return FAIL_ERRNO(error, "cannot choose a seed");
    options->selection.workloads = *arguments_values(arguments, "workload");
    options->selection.matrices = *arguments_values(arguments, "matrix");
    options->seed = fresh_seed;
    options->seconds = arguments_flag(arguments, "scenarios") ? MOST_SECONDS : DEFAULT_SECONDS;
    options->most_scenarios = options->most_findings = UINT64_MAX;
    return arguments_number(arguments, "seed", 0, UINT64_MAX, &options->seed, error) &&
           arguments_number(arguments, "seconds", 1, MOST_SECONDS, &options->seconds, error) &&
           arguments_number(arguments, "findings", 1, UINT64_MAX, &options->most_findings, error) &&
           arguments_number(arguments, "scenarios", 1, UINT64_MAX, &options->most_scenarios, error);
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    struct explore_options options;
    struct explore_summary summary;
    if (!read_options(arguments, &options, error) || !explore(&options, &summary, error))
        return EXIT_BAD_INPUT;
    if (summary.findings > 0)
        return EXIT_UNEXPECTED;
    return summary.has_verdict ? EXIT_AS_EXPECTED : EXIT_NO_VERDICT;
}

const struct command explore_command = {
    .name = "explore",
    .operands = "",
    .summary = "Search for defects with generated scenarios",
    .description = "Makes scenarios from a seed, and works out what the rules promise for each. A "
                   "failure is confirmed, shrunk, and written as a scenario that 'run' replays. "
                   "With two targets, only what fails on one of them is a finding. The status is 1 "
                   "if there is a finding.",
    .options =
        {
            {"target", "TARGET", "the runtime to search, or two to compare", true},
            {"out", "FOLDER", "where the findings are written", false},
            {"env", "NAME=VALUE", "a setting for every target, which inherits none of yours", true},
            {"workload", "SCENARIO", "also mix in this scenario's steps and checks", true},
            {"matrix", "NAME", "search only this matrix, such as lifecycles, or your own file",
             true},
            {"condition", "NAME",
             "search under this condition, all or none; the default draws some", true},
            {"condition-file", "FILE", "more conditions", true},
            {"seed", "N", "which scenarios to make; the default is a new seed", false},
            {"seconds", "S", "how long to search; the default is 60", false},
            {"scenarios", "N", "stop after this many scenarios, however long they take", false},
            {"findings", "N", "stop after this many findings", false},
            {"jobs", "N", "scenarios at a time; the default is four times the cores", false},
            {"known-failures", "FILE", "more known failures, which may name findings", true},
            {"no-known-failures", NULL, "report the targets' known defects too", false},
        },
    .examples =
        {
            {"explore --target dotnet@10 --seconds 600 --out findings", "search one build"},
            {"explore --target dotnet@10.0.0 --target dotnet@10.0.11 --out findings",
             "what else changed between two"},
        },
    .run = run,
};
