#include "run/plan.h"

#include "base/suggest.h"
#include "check/judge.h"
#include "drive/drive.h"
#include "result/result_json.h"
#include "run/expected.h"
#include "run/pool.h"
#include "run/selection.h"

#include <stdlib.h>
#include <string.h>

static bool load_target(struct plan *plan, const struct run_options *options, const char *name,
                        struct error *error)
{
    struct target *target = &plan->targets[plan->target_count++].target;
    bool loaded = target_load(target, &plan->glossary, name, error);
    if (options->ignores_known)
        target->known.count = 0;
    for (size_t i = 0; loaded && i < options->known_files.count; i++)
        loaded = known_load(options->known_files.items[i], &target->arena, &target->known, error);
    return loaded && expected_check_entries(target, &plan->suite, error);
}

static bool load_targets(struct plan *plan, const struct run_options *options, struct error *error)
{
    static const char *hosts[] = {"coreclr-like", "nativeaot-like", "mono-like"};
    string_array names =
        options->targets.count > 0 ? options->targets : (string_array){hosts, COUNT_OF(hosts), 0};
    plan->targets = calloc(names.count, sizeof *plan->targets);
    bool loaded = plan->targets || FAIL_MEMORY(error);
    for (size_t i = 0; loaded && i < names.count; i++) {
        if (names_contain(&(struct names){names.items, i}, names.items[i]))
            return FAIL(error, "the target '%s' is given twice", names.items[i]);
        loaded = load_target(plan, options, names.items[i], error);
    }
    return loaded && (!options->variant_reason || plan->targets[0].target.family ||
                      FAIL(error, "the target has no `family` to record a variant for"));
}

static json_t *greet_target(void *context, size_t index)
{
    struct plan *plan = context;
    struct error error;
    struct record hello = {0};
    struct result texts = {0};
    const struct target *target = &plan->targets[index].target;
    bool heard =
        target_check_needs(target, &error) && drive_hello(&plan->glossary, target, &hello, &error);
    const char *runtime = record_get(&hello, "runtime");
    const char *version = record_get(&hello, "version");
    json_t *answer =
        heard ? json_pack("{s:s, s:s}", "runtime",
                          result_copy_text(&texts, runtime ? runtime : "unknown"), "version",
                          result_copy_text(&texts, version ? version : "unknown"))
              : json_pack("{s:s}", "reason", result_copy_text(&texts, error.message));
    record_free(&hello);
    result_free(&texts);
    return answer;
}

static enum pool_sequel note_greeting(void *context, size_t index, json_t *answer, double seconds)
{
    (void)seconds;
    struct planned_target *planned = &((struct plan *)context)->targets[index];
    const char *reason = json_string_value(json_object_get(answer, "reason"));
    struct error error;
    if (!reason &&
        !target_identify(&planned->target, json_string_value(json_object_get(answer, "runtime")),
                         json_string_value(json_object_get(answer, "version")), &error))
        reason = error.message;
    planned->error = reason ? arena_copy(&planned->target.arena, reason, strlen(reason)) : NULL;
    if (reason && !planned->error)
        planned->error = "out of memory";
    json_decref(answer);
    return POOL_NEXT;
}

// The shard depends on the case's own names alone, so it stays put when scenarios are added.
static bool add_jobs(struct plan *plan, const struct run_options *options,
                     const struct scenario *scenario, const struct scenario_case *variant,
                     struct error *error)
{
    struct text key = {0};
    text_format(&key, "%s\n%s\n", scenario->id, variant->name);
    size_t case_length = key.length;
    bool is_here =
        options->shard_count == 0 ||
        map_hash(text_string(&key), key.length) % options->shard_count + 1 == options->shard_index;
    for (size_t i = 0; i < plan->target_count; i++) {
        const char *target = plan->targets[i].target.name;
        if (options->wants &&
            !options->wants(options->wants_context, scenario->id, variant->name, target))
            continue;
        text_truncate(&key, case_length);
        text_append(&key, target);
        plan->digest += map_hash(text_string(&key), key.length);
        plan->whole_count++;
        struct job job = {.scenario = scenario, .variant = variant, .target = &plan->targets[i]};
        key.failed |= is_here && !ARRAY_PUSH(&plan->jobs, job);
    }
    bool added = !key.failed;
    text_free(&key);
    return added || FAIL_MEMORY(error);
}

static int compare_cases(const void *left, const void *right)
{
    return strcmp(((const struct scenario_case *)left)->name,
                  ((const struct scenario_case *)right)->name);
}

static bool has_golden(const struct scenario_case *variant)
{
    for (size_t i = 0; i < variant->expectation_count; i++) {
        if (variant->expectations[i].golden)
            return true;
    }
    return false;
}

// Each pattern must select something by itself, or a mistyped one would go unnoticed.
static bool check_patterns(const struct suite *suite, const char *option,
                           const string_array *patterns, bool of_cases, struct error *error)
{
    for (size_t i = 0; i < patterns->count; i++) {
        string_array pattern = {.items = &patterns->items[i], .count = 1};
        struct suggestion suggestion = {.typed = patterns->items[i]};
        bool selects = false;
        for (size_t j = 0; j < suite->scenarios.count; j++) {
            const struct scenario *scenario = &suite->scenarios.items[j];
            for (size_t k = 0; k < (of_cases ? scenario->case_count : 1); k++) {
                const char *name = of_cases ? scenario->cases[k].name : scenario->id;
                selects |= selection_includes(&pattern, name);
                suggestion_offer(&suggestion, name);
            }
        }
        if (selects)
            continue;
        error_set(error, "no %s is selected by --%s '%s'", of_cases ? "case" : "scenario", option,
                  suggestion.typed);
        suggestion_add_to_error(&suggestion, error);
        return false;
    }
    return true;
}

static bool list_jobs(struct plan *plan, const struct run_options *options, struct error *error)
{
    if (!check_patterns(&plan->suite, "case", &options->cases, true, error) ||
        !check_patterns(&plan->suite, "only", &options->ids, false, error) ||
        !check_patterns(&plan->suite, "must-fix", &options->must_fix, false, error))
        return false;
    for (size_t i = 0; i < plan->suite.scenarios.count; i++) {
        const struct scenario *scenario = &plan->suite.scenarios.items[i];
        if (!selection_includes(&options->ids, scenario->id))
            continue;
        qsort(scenario->cases, scenario->case_count, sizeof *scenario->cases, compare_cases);
        for (size_t j = 0; j < scenario->case_count; j++) {
            const struct scenario_case *variant = &scenario->cases[j];
            if (selection_includes(&options->cases, variant->name) &&
                (!options->records_goldens || has_golden(variant)) &&
                !add_jobs(plan, options, scenario, variant, error))
                return false;
        }
    }
    return plan->whole_count > 0 ||
           FAIL(error, "no case %sis selected", options->records_goldens ? "with a golden " : "");
}

bool plan_make(struct plan *plan, const struct run_options *options, struct error *error)
{
    enum {
        GREETINGS_AT_ONCE = 8
    };
    if (!glossary_load(&plan->glossary, error) ||
        !suite_load(&plan->suite, &plan->glossary, check_kinds, &options->selectors, error) ||
        !load_targets(plan, options, error) || !list_jobs(plan, options, error))
        return false;
    for (size_t i = 0; i < plan->target_count; i++)
        plan->targets[i].error = "interrupted before its hello line";
    struct pool_tasks greetings = {plan->target_count, greet_target, note_greeting, plan};
    return pool_run(&greetings, GREETINGS_AT_ONCE, error);
}

void plan_free(struct plan *plan)
{
    for (size_t i = 0; i < plan->jobs.count; i++) {
        result_free(&plan->jobs.items[i].row.result);
        free(plan->jobs.items[i].attempts.items);
    }
    for (size_t i = 0; i < plan->target_count; i++)
        target_free(&plan->targets[i].target);
    free(plan->jobs.items);
    free(plan->targets);
    suite_free(&plan->suite);
    glossary_free(&plan->glossary);
}
