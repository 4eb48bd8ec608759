#include "cli/baseline.h"
#include "cli/outputs.h"
#include "cli/running.h"
#include "result/document_json.h"
#include "run/known_draft.h"
#include "run/secrets.h"
#include "run/selection.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

// The cases of an earlier run that were not as expected.
struct rerun {
    struct document document;
    bool on_any_target;
    string_array selectors;
    string_array targets;
    string_array conditions;
    bool under_any_condition;
    struct arena arena;
};

static bool failed_before(void *context, const char *scenario, const char *case_name,
                          const char *condition, const char *target)
{
    const struct rerun *rerun = context;
    ARRAY_FOR_EACH(const struct row, earlier, &rerun->document.rows) {
        if (!earlier->expected && strcmp(earlier->scenario->id, scenario) == 0 &&
            strcmp(earlier->name, case_name) == 0 &&
            (rerun->under_any_condition || strcmp(earlier->condition, condition) == 0) &&
            (rerun->on_any_target || strcmp(earlier->target->name, target) == 0))
            return true;
    }
    return false;
}

static bool add_once(string_array *strings, const char *string)
{
    return names_contain(&(struct names){strings->items, strings->count}, string) ||
           ARRAY_PUSH(strings, string);
}

// A document from another machine names files that are not here, but its shipped ids still serve.
static bool add_selector(struct rerun *rerun, const struct document_scenario *scenario)
{
    char path[PATH_MAX];
    if (!fs_real_path(scenario->file, path))
        return add_once(&rerun->selectors, scenario->id);
    struct text source = {0};
    selection_append_source(&source, path, scenario->id);
    const char *selector =
        source.failed ? NULL : arena_copy(&rerun->arena, text_string(&source), source.length);
    text_free(&source);
    return selector && add_once(&rerun->selectors, selector);
}

static size_t count_cases(const struct rerun *rerun, size_t given_targets)
{
    size_t count = 0;
    const struct row *last = NULL;
    ARRAY_FOR_EACH(const struct row, row, &rerun->document.rows) {
        if (row->expected)
            continue;
        if (given_targets == 0)
            count++;
        else if (!last || row_order(last, row) != 0)
            count += given_targets;
        last = row;
    }
    return count;
}

static bool plan_rerun(const char *path, struct rerun *rerun, struct run_options *options,
                       struct error *error)
{
    if (!document_load(&rerun->document, path, error))
        return false;
    if (rerun->document.partial)
        return FAIL(error, "%s is from a partial run, so it cannot say what failed", path);
    const struct document_target *lost = document_lost_target(&rerun->document);
    if (lost)
        return FAIL(error, "%s has no results for %s, which did not start", path, lost->name);
    ARRAY_FOR_EACH(const struct row, earlier, &rerun->document.rows) {
        if (!earlier->expected && !(add_selector(rerun, earlier->scenario) &&
                                    add_once(&rerun->targets, earlier->target->name)))
            return FAIL_MEMORY(error);
        const char *condition = *earlier->condition ? earlier->condition : CONDITION_NONE;
        if (!earlier->expected && !add_once(&rerun->conditions, condition))
            return FAIL_MEMORY(error);
    }
    rerun->under_any_condition = options->conditions.count > 0;
    rerun->on_any_target = options->targets.count > 0;
    // Unless the user narrows them down, every one of the cases must still exist.
    if (options->selectors.count + options->ids.count + options->cases.count +
            options->conditions.count ==
        0)
        options->wanted_count = count_cases(rerun, options->targets.count);
    if (options->selectors.count == 0)
        options->selectors = rerun->selectors;
    if (options->targets.count == 0)
        options->targets = rerun->targets;
    if (!rerun->under_any_condition) {
        options->conditions = rerun->conditions;
        options->takes_part_of_combinations = true;
    }
    // Without its settings, a case that failed because of them would pass.
    const struct names *settings = &rerun->document.settings;
    for (size_t i = 0; options->settings.count == 0 && i < settings->count; i++) {
        if (strstr(settings->items[i], SECRETS_MASK))
            return FAIL(error, "%s has a secret masked in %s; give that run's --env options again",
                        path, settings->items[i]);
    }
    if (options->settings.count == 0)
        options->settings = (string_array){settings->items, settings->count, 0};
    options->wants = failed_before;
    options->wants_context = rerun;
    return rerun->selectors.count > 0 ||
           FAIL(error, "every case in %s was as expected, so none is selected", path);
}

static bool write_draft(const char *path, const struct plan *plan,
                        const struct run_options *options, const struct document *document,
                        struct error *error)
{
    struct text draft = {0};
    if (document->partial)
        return FAIL(error, "%s was not written, because the run is partial", path);
    if (document_lost_target(document))
        return FAIL(error, "%s was not written, because a target could not be used", path);
    if (!known_draft_append(plan, options, document, &draft, error)) {
        text_free(&draft);
        return false;
    }
    return outputs_write(path, &draft, error);
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    const char *earlier = arguments_value(arguments, "rerun-failed");
    const char *draft = arguments_value(arguments, "draft-known-failures");
    struct run_options options;
    struct rerun rerun = {0};
    struct baseline baseline = {0};
    struct plan plan = {0};
    struct document document = {0};
    bool ran = outputs_check(arguments, error) &&
               running_read_options(arguments, &options, error) &&
               (!earlier || plan_rerun(earlier, &rerun, &options, error)) &&
               baseline_load(&baseline, arguments, &options, error) &&
               run_and_keep_plan(&options, &plan, &document, error);
    struct error baseline_error;
    bool is_compared =
        !ran || baseline_compare(&baseline, arguments, &options, &plan, &document, &baseline_error);
    enum exit_status status = ran ? outputs_publish(&document, arguments, error) : EXIT_BAD_INPUT;
    if (ran && draft && !write_draft(draft, &plan, &options, &document, error) &&
        status != EXIT_NO_VERDICT)
        status = EXIT_BAD_INPUT;
    if (!is_compared && status != EXIT_BAD_INPUT) {
        *error = baseline_error;
        status = document.partial ? EXIT_NO_VERDICT : EXIT_BAD_INPUT;
    }
    baseline_free(&baseline);
    plan_free(&plan);
    document_free(&document);
    document_free(&rerun.document);
    free(rerun.selectors.items);
    free(rerun.targets.items);
    free(rerun.conditions.items);
    arena_free(&rerun.arena);
    return status;
}

const struct command run_command = {
    .name = "run",
    .operands = "[SCENARIO]...",
    .most_operands = SIZE_MAX,
    .summary = "Run scenarios on one or more runtimes",
    .description = "A SCENARIO is an id, a subject, a glob, a file, a folder, or - for standard "
                   "input. With none, all the shipped ones run. "
                   "A TARGET is a name such as dotnet or dotnet@VERSION, or a target file; "
                   "'epconform --help' lists them. With none, the three hosts are used.",
    .options =
        (const struct command_option[]){
            {"target", "TARGET", "a runtime to run on", true},
            RUNNING_OPTIONS,
            {"shard", "I/N", "only the Ith of N parts of the cases", false},
            {"repeat", "N", "run each case N times; its worst attempt counts", false},
            {"rerun-failed", "FILE",
             "only the cases that were not as expected in that result document", false},
            {"fail-fast", NULL, "stop at the first unexpected failure; the run is then partial",
             false},
            {"known-failures", "FILE", "more known failures, for every target", true},
            {"no-known-failures", NULL, "ignore the targets' own known failures", false},
            {"draft-known-failures", "FILE",
             "run the failing cases again, and write known failures for them", false},
            BASELINE_OPTIONS,
            OUTPUT_OPTIONS,
            {0},
        },
    .examples =
        (const struct command_example[]){
            {"run", "the whole suite on the three hosts"},
            {"run sampler --target dotnet:/opt/old --target dotnet:/opt/new",
             "one area on two builds"},
            {"run --target dotnet --shard 2/4 --json shard-2.json", "one machine's part in CI"},
            {"run --target dotnet@10 --condition all", "other cultures, hosts, GCs and JIT modes"},
            {"run suspend/gc-count --repeat 100", "look for a rare failure"},
            {0},
        },
    .run = run,
};
