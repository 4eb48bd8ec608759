#include "run/plan.h"

#include "base/suggest.h"
#include "check/judge.h"
#include "platform/system.h"
#include "run/conditioned.h"
#include "run/expected.h"
#include "run/pool.h"
#include "run/request.h"
#include "run/selection.h"
#include "run/uninherited.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEAST_HELLOS_AT_ONCE = 8
};

bool plan_load_target(struct target *target, const struct definitions *definitions,
                      const char *name, const struct build_pin *build,
                      const struct record *settings, struct error *error)
{
    if (!target_load_with(target, definitions, name, build, NULL, error))
        return false;
    record_merge(&target->environment, "", settings);
    return !target->environment.failed || FAIL_MEMORY(error);
}

static bool read_settings(struct plan *plan, const string_array *settings, struct error *error)
{
    for (size_t i = 0; i < settings->count; i++) {
        const char *setting = settings->items[i];
        size_t length = strcspn(setting, "= \t");
        if (length == 0 || setting[length] != '=')
            return FAIL(error, "--env takes NAME=VALUE, not '%s'", setting);
        record_set(&plan->settings, arena_copy(&plan->suite.arena, setting, length),
                   setting + length + 1);
    }
    return !plan->settings.failed || FAIL_MEMORY(error);
}

static bool load_target(struct plan *plan, const struct run_options *options, const char *name,
                        struct error *error)
{
    struct planned_target *planned = &plan->targets[plan->target_count++];
    struct target *target = &planned->target;
    planned->settings = &plan->settings;
    bool loaded = plan_load_target(target, &plan->definitions, name, NULL, &plan->settings, error);
    if (options->ignores_known) {
        planned->ignored_known = target->known;
        target->known = (known_failures){0};
    }
    if (loaded && !known_append(&target->known, &plan->known))
        return FAIL_MEMORY(error);
    return loaded && expected_check_entries(target, &plan->suite, error);
}

static bool load_targets(struct plan *plan, const struct run_options *options, struct error *error)
{
    static const char *hosts[] = {"coreclr-like", "nativeaot-like", "mono-like"};
    // The hosts need POSIX.
    static const char *real[] = {"dotnet"};
    string_array names = options->targets;
    if (names.count == 0)
        names = system_traits.is_windows ? (string_array){real, 1, 0}
                                         : (string_array){hosts, COUNT_OF(hosts), 0};
    plan->targets = calloc(names.count, sizeof *plan->targets);
    bool loaded = plan->targets || FAIL_MEMORY(error);
    for (size_t i = 0; loaded && i < names.count; i++) {
        if (!options->is_backport && names_contain(&(struct names){names.items, i}, names.items[i]))
            return FAIL(error, "the target '%s' is given twice", names.items[i]);
        loaded = load_target(plan, options, names.items[i], error);
    }
    if (loaded && options->variant_reason && !plan->targets[0].target.family)
        return FAIL(error, "the target has no `family` to record a variant for");
    return loaded;
}

// The shard depends on the case's own names alone, so it stays put when scenarios are added.
static bool add_jobs(struct plan *plan, const struct run_options *options,
                     const struct scenario *scenario, const struct scenario_case *test_case,
                     condition_set conditions, struct error *error)
{
    const char *condition = condition_set_name(&plan->conditions, conditions, &plan->suite.arena);
    if (!condition)
        return FAIL_MEMORY(error);
    struct text key = {0};
    text_format(&key, "%s\n%s\n", scenario->id, test_case->name);
    if (conditions)
        text_format(&key, "%s\n", condition);
    size_t case_length = key.length;
    bool is_in_shard =
        options->shard_count == 0 ||
        map_hash(text_string(&key), key.length) % options->shard_count + 1 == options->shard_index;
    for (size_t i = 0; i < plan->target_count; i++) {
        const char *target = plan->targets[i].target.name;
        if (options->wants && !options->wants(options->wants_context, scenario->id, test_case->name,
                                              condition, target))
            continue;
        text_truncate(&key, case_length);
        text_append(&key, target);
        plan->digest += map_hash(text_string(&key), key.length);
        plan->whole_count++;
        struct job job = {.scenario = scenario,
                          .test_case = test_case,
                          .target = &plan->targets[i],
                          .conditions = conditions,
                          .condition = condition};
        key.failed |= is_in_shard && !ARRAY_PUSH(&plan->jobs, job);
    }
    bool added = !key.failed;
    text_free(&key);
    return added || FAIL_MEMORY(error);
}

static bool add_jobs_under_conditions(struct plan *plan, const struct run_options *options,
                                      const struct scenario *scenario,
                                      const struct scenario_case *test_case, struct error *error)
{
    condition_sets sets = {0};
    bool added = conditioned_choose(plan, options, scenario, test_case, &sets, error);
    for (size_t i = 0; added && i < sets.count; i++)
        added = add_jobs(plan, options, scenario, test_case, sets.items[i], error);
    free(sets.items);
    return added;
}

static int compare_cases(const void *left, const void *right)
{
    return strcmp(((const struct scenario_case *)left)->name,
                  ((const struct scenario_case *)right)->name);
}

static bool has_golden(const struct scenario_case *test_case)
{
    for (size_t i = 0; i < test_case->expectation_count; i++) {
        if (test_case->expectations[i].golden)
            return true;
    }
    return false;
}

// Each pattern must select something by itself, or a mistyped one would go unnoticed.
static bool check_patterns(const struct suite *suite, const string_array *ids, const char *option,
                           const string_array *patterns, bool of_cases, struct error *error)
{
    for (size_t i = 0; i < patterns->count; i++) {
        string_array pattern = {.items = &patterns->items[i], .count = 1};
        struct suggestion suggestion = {.typed = patterns->items[i]};
        bool selects = false;
        ARRAY_FOR_EACH(const struct scenario, scenario, &suite->scenarios) {
            if (selects)
                break;
            if (!selection_includes(ids, scenario->id))
                continue;
            for (size_t k = 0; k < (of_cases ? scenario->case_count : 1); k++) {
                const char *name = of_cases ? scenario->cases[k].name : scenario->id;
                selects |= selection_includes(&pattern, name);
                suggestion_offer(&suggestion, name);
            }
        }
        if (!selects)
            return FAIL_SUGGEST(&suggestion, error, "no %s is selected by --%s '%s'",
                                of_cases ? "case" : "scenario", option, suggestion.typed);
    }
    return true;
}

static bool list_jobs(struct plan *plan, const struct run_options *options, struct error *error)
{
    if (!check_patterns(&plan->suite, &(string_array){0}, "only", &options->ids, false, error) ||
        !check_patterns(&plan->suite, &options->ids, "case", &options->cases, true, error) ||
        !check_patterns(&plan->suite, &options->ids, "must-fix", &options->must_fix, false, error))
        return false;
    ARRAY_FOR_EACH(const struct scenario, scenario, &plan->suite.scenarios) {
        if (!selection_includes(&options->ids, scenario->id))
            continue;
        qsort(scenario->cases, scenario->case_count, sizeof *scenario->cases, compare_cases);
        FOR_EACH(const struct scenario_case, test_case, scenario->cases, scenario->case_count) {
            if (selection_includes(&options->cases, test_case->name) &&
                (!options->records_goldens || has_golden(test_case)) &&
                !add_jobs_under_conditions(plan, options, scenario, test_case, error))
                return false;
        }
    }
    if (plan->whole_count < options->wanted_count)
        return FAIL(
            error,
            "only %zu of the %zu cases to run again still exist; name the scenarios to run those",
            plan->whole_count, options->wanted_count);
    if (plan->whole_count == 0 && options->conditions.count > 0)
        return FAIL(error, "no condition of that set can matter to the selected cases; name one "
                           "with --condition NAME to run them under it anyway");
    return plan->whole_count > 0 ||
           FAIL(error, "no case %sis selected", options->records_goldens ? "with a golden " : "");
}

bool plan_make(struct plan *plan, const struct run_options *options, struct error *error)
{
    plan->pool = pool_open(error);
    if (!plan->pool || !definitions_load(&plan->definitions, error) ||
        !suite_load(&plan->suite, &plan->definitions, check_kinds, &options->selectors, error) ||
        !read_settings(plan, &options->settings, error))
        return false;
    // Each file is read once for all targets, since it may be a pipe.
    for (size_t i = 0; i < options->known_files.count; i++) {
        if (!known_load(&plan->definitions, options->known_files.items[i], &plan->suite.arena,
                        &plan->known, error))
            return false;
    }
    if (!condition_table_load(&plan->conditions, &plan->definitions, &options->condition_files,
                              error) ||
        !load_targets(plan, options, error))
        return false;
    if (!conditioned_check_names(plan, options, error) || !list_jobs(plan, options, error))
        return false;
    if (!options->hides_notices)
        uninherited_warn(plan);
    return true;
}

void plan_skip_job(struct job *job, const char *reason, bool is_unsupported)
{
    if (is_unsupported)
        result_unsupported(&job->row.result, reason);
    else
        result_error(&job->row.result, ERROR_CAUSE_SETUP, reason);
    job->row.expected = is_unsupported;
    job->has_row = job->is_done = true;
}

static bool ask_for_hello(void *context, size_t index, struct text *out)
{
    struct planned_target **waiting = context;
    struct request request = {.settings = waiting[index]->settings};
    request_set_target(&request, &waiting[index]->target);
    request_append(out, &request);
    return !out->failed;
}

static enum pool_action note_hello(void *context, size_t index, const char *reply,
                                   const char *failure, double seconds)
{
    (void)seconds;
    struct planned_target *planned = ((struct planned_target **)context)[index];
    const char *reason = failure ? failure : request_read_hello(reply, &planned->hello);
    struct error error;
    if (!reason && !target_identify(&planned->target, &planned->hello, &error))
        reason = error.message;
    planned->target.os = record_get(&planned->hello, "os");
    planned->target.arch = record_get(&planned->hello, "arch");
    planned->error = NULL;
    if (reason)
        plan_fail_target(planned, "%s", reason);
    if (planned->plain)
        conditioned_check_effect(planned);
    return POOL_NEXT;
}

bool plan_ask_for_hellos(struct plan *plan, struct error *error)
{
    ARRAY_OF(struct planned_target *) waiting = {0};
    bool listed = true;
    for (size_t i = 0; listed && i < plan->target_count + plan->conditioned.count; i++) {
        struct planned_target *planned = i < plan->target_count
                                             ? &plan->targets[i]
                                             : plan->conditioned.items[i - plan->target_count];
        if (!planned->is_wanted || planned->error || planned->target.runtime)
            continue;
        planned->error = "interrupted before its hello line";
        listed = ARRAY_PUSH(&waiting, planned) || FAIL_MEMORY(error);
    }
    struct pool_tasks tasks = {REQUEST_SERVICE, waiting.count, ask_for_hello, note_hello,
                               waiting.items};
    size_t width = system_core_count();
    width = width > LEAST_HELLOS_AT_ONCE ? width : LEAST_HELLOS_AT_ONCE;
    bool ran = listed && pool_work(plan->pool, &tasks, width, error);
    free(waiting.items);
    return ran;
}

bool plan_identify_targets(struct plan *plan, struct error *error)
{
    FOR_EACH(struct planned_target, planned, plan->targets, plan->target_count) {
        planned->is_wanted = true;
        if (!target_check_needs(&planned->target, &planned->error_text))
            planned->error = planned->error_text.message;
    }
    return plan_ask_for_hellos(plan, error);
}

struct planned_target *plan_plain(struct planned_target *target)
{
    return target->plain ? target->plain : target;
}

bool plan_is_shipped(const struct plan *plan, const struct scenario *scenario)
{
    const char *path = scenario->document->source->path, *data = plan->definitions.home.data;
    return text_starts_with(path, data) && text_starts_with(path + strlen(data), "/scenarios/");
}

void plan_free_jobs(job_array *jobs)
{
    for (size_t i = 0; i < jobs->count; i++) {
        result_free(&jobs->items[i].row.result);
        free(jobs->items[i].attempts.items);
        free(jobs->items[i].observations.items);
    }
    free(jobs->items);
    *jobs = (job_array){0};
}

static void free_target(struct planned_target *planned)
{
    target_free(&planned->target);
    known_free(&planned->ignored_known);
    record_free(&planned->overrides);
    record_free(&planned->hello);
}

void plan_free(struct plan *plan)
{
    pool_close(plan->pool);
    plan_free_jobs(&plan->jobs);
    for (size_t i = 0; i < plan->conditioned.count; i++)
        free_target(plan->conditioned.items[i]);
    free(plan->conditioned.items);
    condition_table_free(&plan->conditions);
    for (size_t i = 0; i < plan->target_count; i++)
        free_target(&plan->targets[i]);
    free(plan->targets);
    known_free(&plan->known);
    record_free(&plan->settings);
    suite_free(&plan->suite);
    definitions_free(&plan->definitions);
}
