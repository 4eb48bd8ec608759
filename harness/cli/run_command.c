#include "cli/baseline.h"
#include "cli/outputs.h"
#include "cli/running.h"
#include "result/document_json.h"
#include "run/known_draft.h"
#include "run/secrets.h"
#include "run/selection.h"

#include <stdlib.h>
#include <string.h>

// The cases of an earlier run that were not as expected.
struct rerun {
    struct document document;
    bool on_any_target, under_any_condition; // since the user named others
    struct map cases;                        // by case_key
    string_array selectors, targets, conditions;
    struct arena arena;
};

static const char *case_key(struct rerun *rerun, const char *scenario, const char *case_name,
                            const char *condition, const char *target)
{
    return arena_format(&rerun->arena, "%s\n%s\n%s\n%s", scenario, case_name,
                        rerun->under_any_condition ? "" : condition,
                        rerun->on_any_target ? "" : target);
}

static bool failed_before(void *context, const char *scenario, const char *case_name,
                          const char *condition, const char *target)
{
    struct rerun *rerun = context;
    const char *key = case_key(rerun, scenario, case_name, condition, target);
    return !key || map_find(&rerun->cases, key, strlen(key));
}

// A document from another machine names files that are not here, but its shipped ids still serve.
static bool add_selector(struct rerun *rerun, const struct document_scenario *scenario)
{
    char path[PATH_MAX];
    if (!fs_real_path(scenario->file, path))
        return selection_add_once(&rerun->selectors, scenario->id);
    struct text source = {0};
    selection_append_source(&source, path, scenario->id);
    const char *selector =
        source.failed ? NULL : arena_copy(&rerun->arena, text_string(&source), source.length);
    text_free(&source);
    return selector && selection_add_once(&rerun->selectors, selector);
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
    rerun->under_any_condition = options->conditions.count > 0;
    rerun->on_any_target = options->targets.count > 0;
    ARRAY_FOR_EACH(const struct row, earlier, &rerun->document.rows) {
        if (earlier->expected)
            continue;
        const char *condition = *earlier->condition ? earlier->condition : CONDITION_NONE;
        const char *key = case_key(rerun, earlier->scenario->id, earlier->name, earlier->condition,
                                   earlier->target->name);
        if (!key || !map_insert(&rerun->cases, key, strlen(key), 0) ||
            !add_selector(rerun, earlier->scenario) ||
            !selection_add_once(&rerun->targets, earlier->target->name) ||
            !selection_add_once(&rerun->conditions, condition))
            return FAIL_MEMORY(error);
    }
    // Unless the user narrows them down, every one of the cases must still exist.
    if (options->selectors.count + options->ids.count + options->cases.count +
            options->conditions.count ==
        0)
        options->wanted_count =
            rerun->cases.count * (rerun->on_any_target ? options->targets.count : 1);
    if (options->selectors.count == 0)
        options->selectors = rerun->selectors;
    if (options->targets.count == 0)
        options->targets = rerun->targets;
    if (!rerun->under_any_condition) {
        options->conditions = rerun->conditions;
        options->allows_condition_subset = true;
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

static bool write_draft(const struct arguments *arguments, const struct plan *plan,
                        const struct run_options *options, const struct document *document,
                        struct error *error)
{
    const char *path = arguments_value(arguments, "draft-known-failures");
    struct text draft = {0};
    if (!path)
        return true;
    if (document->partial)
        return FAIL(error, "%s was not written, because the run is partial", path);
    if (document_lost_target(document))
        return FAIL(error, "%s was not written, because a target could not be used", path);
    bool written = known_draft_append(plan, options, document, &draft, error) &&
                   outputs_write_option(arguments, "draft-known-failures", &draft, error);
    text_free(&draft);
    return written;
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    const char *earlier = arguments_value(arguments, "rerun-failed");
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
    if (ran && !write_draft(arguments, &plan, &options, &document, error) &&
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
    map_free(&rerun.cases);
    arena_free(&rerun.arena);
    return status;
}

const struct command run_command = {
    .name = "run",
    .operands = "[SCENARIO]...",
    .summary = "Run scenarios on one or more runtimes",
    .description = "A SCENARIO is an id, a subject, a glob, a file, a folder, or - for standard "
                   "input. With none, all the shipped ones run. "
                   "A TARGET is a name such as dotnet or dotnet@VERSION, or a target file; "
                   "'epconform --help' lists them. With none, the three hosts are used.",
    .options =
        {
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
        },
    .examples =
        {
            {"run", "the whole suite on the three hosts"},
            {"run sampler --target dotnet:/opt/old --target dotnet:/opt/new",
             "one subject on two builds"},
            {"run --target dotnet --shard 2/4 --json shard-2.json", "one machine's part in CI"},
            {"run --target dotnet@10 --condition all", "other cultures, hosts, GCs and JIT modes"},
            {"run suspend/gc-count --repeat 100", "look for a rare failure"},
        },
    .run = run,
};
