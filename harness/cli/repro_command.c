#include "cli/comparing.h"
#include "cli/running.h"
#include "repro/repro.h"
#include "result/fields.h"

#include <string.h>

static bool read_options(const struct arguments *arguments, struct run_options *run,
                         struct repro_options *options, struct error *error)
{
    if (!running_read_options(arguments, run, error))
        return false;
    *options = (struct repro_options){.run = run,
                                      .out = run->out_folder,
                                      .check = arguments_value(arguments, "check"),
                                      .wants_all = arguments_flag(arguments, "all"),
                                      .skips_build = arguments_flag(arguments, "skip-build")};
    options->wants_changes =
        arguments_flag(arguments, "change") || arguments_flag(arguments, "schema");
    run->out_folder = NULL;
    run->keeps_none = true;
    if (run->targets.count < 1 || run->targets.count > 2)
        return FAIL(error, "give --target once, or twice: the good build and then the bad one");
    if (options->wants_changes && run->targets.count == 1)
        return FAIL(error, "a change needs two builds: give the old one's --target first");
    if (run->targets.count == 2 && strcmp(run->targets.items[0], run->targets.items[1]) == 0)
        return FAIL(error, "the good and the bad target are both %s", run->targets.items[0]);
    if (!options->out || !*options->out)
        return FAIL(error, "--out must name the folder for the project");
    if (run->selectors.count == 0 && !options->wants_all)
        return FAIL(error, "name a scenario, or export every failure with --all");
    return repro_check_folder(options->out, error);
}

static enum exit_status explain_why_nothing_was_exported(const struct repro_options *options,
                                                         const struct document *document,
                                                         struct error *error)
{
    const char *target = options->run->targets.items[options->run->targets.count - 1];
    bool has_verdict = false;
    const struct row *undecided = NULL;
    ARRAY_FOR_EACH(const struct row, row, &document->rows) {
        enum outcome outcome = row->result.outcome;
        has_verdict |= outcome == OUTCOME_PASS || outcome == OUTCOME_FAIL;
        if (row->result.reason && outcome != OUTCOME_FAIL &&
            (!undecided || outcome != OUTCOME_UNSUPPORTED))
            undecided = row;
    }
    if (undecided && (!has_verdict || undecided->result.outcome != OUTCOME_UNSUPPORTED)) {
        error_set(error, "nothing was exported: on %s, the outcome of %s is '%s': %s",
                  undecided->target->name, undecided->scenario->id,
                  outcome_names[undecided->result.outcome], undecided->result.reason);
        return undecided->result.error_cause == ERROR_CAUSE_SCENARIO ? EXIT_BAD_INPUT
                                                                     : EXIT_NO_VERDICT;
    }
    error_set(error, "nothing was exported, because no check%s%s fails on %s. %s",
              options->check ? " called " : "", options->check ? options->check : "", target,
              options->run->targets.count > 1
                  ? "No change in behaviour was found either"
                  : "For a rare failure add --repeat N; for a change in behaviour, put the old "
                    "build's --target first");
    return EXIT_UNEXPECTED;
}

static enum exit_status write_projects(const struct repro_options *options, const struct plan *plan,
                                       const struct document *document, struct error *error)
{
    const struct document_target *lost = document_lost_target(document);
    struct repro_tally tally = {0};
    if (lost || document->partial) {
        error_set(error, "%s: %s", lost ? lost->name : "the run",
                  lost ? lost->error : "interrupted");
        return EXIT_NO_VERDICT;
    }
    if (!repro_export(options, plan, document, &tally, error))
        return EXIT_NO_VERDICT;
    if (tally.written + tally.refused == 0)
        return explain_why_nothing_was_exported(options, document, error);
    if (options->wants_all)
        printf("%zu of %zu failures exported\n", tally.written, tally.written + tally.refused);
    return (options->wants_all ? tally.refused == 0 : tally.written > 0) ? EXIT_AS_EXPECTED
                                                                         : EXIT_NO_VERDICT;
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    struct run_options run_options;
    struct repro_options options;
    if (!read_options(arguments, &run_options, &options, error))
        return EXIT_BAD_INPUT;
    struct compared_run builds = {0};
    bool has_run = run_options.targets.count == 1
                       ? run_and_keep_plan(&run_options, &builds.plan, &builds.document, error)
                       : comparing_run_builds(&builds, arguments, run_options, NULL, error);
    options.changes = json_object_get(builds.comparison.changes_json, "changes");
    enum exit_status status = EXIT_BAD_INPUT;
    if (has_run || builds.document.partial || document_lost_target(&builds.document))
        status = write_projects(&options, &builds.plan, &builds.document, error);
    comparing_free_run(&builds);
    return status;
}

const struct command repro_command = {
    .name = "repro",
    .operands = "[SCENARIO]...",
    .summary = "Export a failure as a standalone C# project and a bug report",
    .description =
        "Runs the scenario, and writes the first failure that it can as a project that needs only "
        "the .NET SDK and Microsoft's packages, with ISSUE.md beside it. The project exits with 1 "
        "on a runtime that has the defect, and with 0 on any other. It is built and run before "
        "anything is written, and nothing is sent anywhere. The status is 1 if nothing fails, and "
        "3 if the failure cannot be translated or the project does not reproduce it.",
    .options =
        {
            {"target", "TARGET", "the runtime that has the defect; a good one may come before it",
             true},
            {"out", "FOLDER", "where the project goes; it must be new or empty", false},
            {"case", "GLOB", "only the cases with such a name", true},
            {"check", "GLOB", "only the failures of a check or step with such a name", false},
            CHANGE_OPTIONS,
            {"env", "NAME=VALUE", "a setting for the target, which the project keeps", true},
            {"condition", "NAME", "run under that condition, which the project sets up", true},
            {"condition-file", "FILE", "more conditions", true},
            {"repeat", "N", "run each case N times, to catch a rare failure", false},
            {"known-failures", "FILE", "more known failures, for their reasons and versions", true},
            {"all", NULL,
             "export each failing case, and each known cause in it, into a folder of its own",
             false},
            {"skip-build", NULL, "try the compiler's output, and save the time of 'dotnet build'",
             false},
        },
    .examples =
        {
            {"repro exceptions/flags --target dotnet@11 --out report",
             "a report for dotnet/runtime"},
            {"repro mine.yaml --target dotnet@9 --target dotnet@10 --out report",
             "a regression or a change in behaviour between two builds"},
        },
    .run = run,
};
