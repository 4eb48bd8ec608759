#include "run/run.h"

#include "platform/clock.h"
#include "platform/interrupt.h"
#include "run/conditioned.h"
#include "run/narrow.h"
#include "run/reuse.h"
#include "run/rows.h"
#include "run/schedule.h"
#include "run/secrets.h"
#include "run/selection.h"
#include "target/condition_setup.h"
#include "target/environment.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static struct names copy_settings(struct document *document, const struct record *settings)
{
    const char **list = environment_list(settings, &document->arena);
    document->is_out_of_memory |= !list;
    return document_copy_names(document, list, list ? settings->entries.count : 0);
}

static struct names copy_command(struct document *document, const struct target *target)
{
    string_array words = {0};
    for (size_t i = 0; i < target->launcher.count; i++)
        document->is_out_of_memory |= !ARRAY_PUSH(&words, target->launcher.items[i]);
    for (size_t i = 0; i < target->command.count; i++)
        document->is_out_of_memory |= !ARRAY_PUSH(&words, target->command.items[i]);
    struct names names = document_copy_names(document, words.items, words.count);
    free(words.items);
    return names;
}

// A backport may compare a build with itself, and a document tells its targets apart by name.
static const char *name_target(struct document *document, const struct plan *plan,
                               const struct planned_target *planned)
{
    const char *name = planned->target.name;
    if (planned == plan->targets || strcmp(name, plan->targets->target.name) != 0)
        return name;
    const char *other = arena_format(&document->arena, "%s (again)", name);
    document->is_out_of_memory |= !other;
    return other ? other : name;
}

static bool list_target(struct document *document, const struct plan *plan,
                        const struct planned_target *planned, struct error *error)
{
    const struct target *target = &planned->target;
    struct document_target *entry =
        document_target(document, name_target(document, plan, planned), error);
    if (!entry)
        return false;
    entry->error = document_copy_text(document, planned->error);
    entry->command = copy_command(document, target);
    entry->settings = copy_settings(document, &target->environment);
    if (planned->error)
        return true;
    entry->runtime = document_copy_text(document, target->runtime);
    entry->version = document_copy_text(document, target->version);
    entry->build = document_copy_text(document, record_get(&planned->hello, "build"));
    entry->hash = document_copy_hash(document, target->hashes.files);
    entry->os = document_copy_text(document, target->os);
    entry->arch = document_copy_text(document, target->arch);
    entry->capabilities =
        document_copy_names(document, target->capabilities.items, target->capabilities.count);
    return true;
}

static void append_option(struct text *command, const char *option, const char *value)
{
    text_format(command, " %s%s", option, value[0] == '-' ? "=" : " ");
    text_append_shell_word(command, value);
}

static void append_glob_option(struct text *command, const char *option, const char *name)
{
    struct text glob = {0};
    selection_append_literal(&glob, name);
    append_option(command, option, text_string(&glob));
    command->failed |= glob.failed;
    text_free(&glob);
}

static void append_scenario(struct text *command, const struct plan *plan,
                            const struct scenario *scenario)
{
    const char *path = scenario->document->source->path;
    struct text source = {0};
    bool is_folder = selection_append_source(&source, path, scenario->id);
    text_append_shell_word(command,
                           plan_is_shipped(plan, scenario) ? scenario->id : text_string(&source));
    if (is_folder)
        append_glob_option(command, "--only", scenario->id);
    command->failed |= source.failed;
    text_free(&source);
}

static void note_rerun(const struct plan *plan, const struct run_options *options, struct job *job)
{
    struct text command = {0};
    text_append_shell_word(&command, options->program ? options->program : "epconform");
    text_append(&command, " run ");
    append_scenario(&command, plan, job->scenario);
    if (job->scenario->case_count > 1)
        append_glob_option(&command, "--case", job->test_case->name);
    append_option(&command, "--target", job->target->target.name);
    const char *condition = conditioned_name_to_rerun(job);
    if (*condition)
        append_option(&command, "--condition", condition);
    for (size_t i = 0; *condition && i < options->condition_files.count; i++)
        append_option(&command, "--condition-file", options->condition_files.items[i]);
    for (size_t i = 0; i < options->settings.count; i++)
        append_option(&command, "--env", options->settings.items[i]);
    for (size_t i = 0; i < options->known_files.count; i++)
        append_option(&command, "--known-failures", options->known_files.items[i]);
    text_append(&command, options->ignores_known ? " --no-known-failures" : "");
    result_check_memory(&job->row.result, !command.failed);
    job->row.rerun = result_copy_text(&job->row.result, text_string(&command));
    text_free(&command);
}

// A failure that goes away with its check or its step has not been fixed.
static void note_skipped(struct document *document, struct job *job)
{
    const struct scenario_case *test_case = job->test_case;
    const struct names *capabilities =
        job->old_build ? &job->old_build->capabilities : &job->target->target.capabilities;
    string_array steps = {0}, checks = {0};
    for (size_t i = 0; i < test_case->step_count; i++) {
        if (requirements_first_unmet(&test_case->steps[i].requirements, capabilities))
            document->is_out_of_memory |= !ARRAY_PUSH(&steps, step_name(&test_case->steps[i]));
    }
    for (size_t i = 0; i < test_case->expectation_count; i++) {
        if (requirements_first_unmet(&test_case->expectations[i].requirements, capabilities))
            document->is_out_of_memory |= !ARRAY_PUSH(&checks, test_case->expectations[i].name);
    }
    job->row.skipped_steps = document_copy_names(document, steps.items, steps.count);
    job->row.skipped_checks = document_copy_names(document, checks.items, checks.count);
    free(steps.items);
    free(checks.items);
}

static void note_observations(struct document *document, struct job *job)
{
    struct names *copies = &job->row.observations;
    copies->items = arena_allocate(&document->arena, job->observations.count, sizeof(char *));
    document->is_out_of_memory |= !copies->items;
    for (size_t i = 0; !document->is_out_of_memory && i < job->observations.count; i++) {
        const char *text = job->observations.items[i];
        copies->items[copies->count++] = arena_copy(&document->arena, text, strlen(text));
        document->is_out_of_memory |= !copies->items[i];
    }
}

static bool fill_document(struct document *document, struct plan *plan,
                          const struct run_options *options, struct error *error)
{
    document->plan_digest = document_copy_hash(document, plan->digest);
    document->settings = copy_settings(document, &plan->settings);
    document->planned_cases = plan->whole_count;
    document->shard_index = (size_t)options->shard_index;
    document->shard_count = (size_t)options->shard_count;
    document->shard_cases = options->shard_count > 0 ? plan->jobs.count : 0;
    document->partial = interrupt_happened();
    bool filled = true;
    for (size_t i = 0; filled && i < plan->target_count; i++)
        filled = list_target(document, plan, &plan->targets[i], error);
    for (size_t i = 0; filled && i < plan->jobs.count; i++) {
        struct job *job = &plan->jobs.items[i];
        document->partial |= !job->is_done && !job->target->error;
        if (!job->has_row)
            continue;
        if (job->attempts.count > 1)
            job->row.attempts =
                document_copy_names(document, job->attempts.items, job->attempts.count);
        job->row.job = i;
        job->row.undeclared = job->old_build ? document_copy_text(document, job->undeclared) : NULL;
        note_observations(document, job);
        job->row.condition = document_copy_text(document, job->condition);
        job->row.caused_by = document_copy_text(document, job->caused_by);
        job->row.left_out = document_copy_names(document, job->left_out.items, job->left_out.count);
        note_rerun(plan, options, job);
        if (job->row.result.outcome != OUTCOME_UNSUPPORTED)
            note_skipped(document, job);
        filled = rows_add(document, &plan->definitions, job->scenario, job->test_case,
                          name_target(document, plan, plan_plain(job->target)), &job->row, error);
    }
    secrets_mask(document);
    return filled && document_finish(document, error);
}

// Before the cases, and again after them: results from two builds are a verdict on neither.
static void hash_builds(struct plan *plan, bool is_after_cases)
{
    FOR_EACH(struct planned_target, planned, plan->targets, plan->target_count) {
        struct target *target = &planned->target;
        struct build_hashes now;
        if (planned->error)
            continue;
        if (!target_hash_build(target, &planned->hello, &now, &planned->error_text))
            planned->error = planned->error_text.message;
        else if (!is_after_cases)
            target->hashes = now;
        else if (now.binaries != target->hashes.binaries)
            planned->error = "its files changed during the run, so the results are of no one build";
    }
}

static bool reuse_stored_runs(struct plan *plan, const struct run_options *options,
                              struct error *error)
{
    struct document present;
    document_start(&present);
    bool is_done = true;
    for (size_t i = 0; is_done && i < plan->target_count; i++)
        is_done = list_target(&present, plan, &plan->targets[i], error);
    for (size_t i = 0; is_done && i < options->reused_count; i++)
        is_done = reuse_results(plan, &present, &options->reused[i], error);
    document_free(&present);
    return is_done;
}

static bool run_plan(struct plan *plan, const struct run_options *options, struct error *error)
{
    if (!plan_identify_targets(plan, error))
        return false;
    hash_builds(plan, false);
    FOR_EACH(const struct planned_target, planned, plan->targets, plan->target_count) {
        if (!options->hides_notices && !planned->error &&
            !condition_warn_of_ineffective_settings(&plan->conditions, &planned->target,
                                                    &planned->hello, error))
            return false;
    }
    const struct names conditions = {options->conditions.items, options->conditions.count};
    bool allows_subset =
        options->allows_condition_subset || names_contain(&conditions, CONDITION_ALL);
    if (!conditioned_assign(plan, plan->jobs.items, plan->jobs.count, allows_subset, error) ||
        (options->reused_count > 0 && !reuse_stored_runs(plan, options, error)) ||
        !schedule_jobs(plan, options, error))
        return false;
    if (!options->skips_narrowing && !narrow_failures(plan, options, error))
        return false;
    hash_builds(plan, true);
    return true;
}

bool run_and_keep_plan(const struct run_options *options, struct plan *plan,
                       struct document *document, struct error *error)
{
    double started = clock_now_ms();
    document_start(document);
    interrupt_catch();
    bool ran = plan_make(plan, options, error) && run_plan(plan, options, error) &&
               fill_document(document, plan, options, error);
    document->seconds = round(clock_now_ms() - started) / 1000;
    return ran;
}

bool run_scenarios(const struct run_options *options, struct document *document,
                   struct error *error)
{
    struct plan plan = {0};
    bool ran = run_and_keep_plan(options, &plan, document, error);
    plan_free(&plan);
    return ran;
}
