#include "explore/targets.h"

#include "platform/system.h"
#include "result/result_json.h"
#include "run/expected.h"
#include "run/request.h"

#include <stdlib.h>
#include <string.h>

static bool is_supported(const struct plan *plan, const struct scenario_case *test_case)
{
    for (size_t i = 0; i < plan->target_count; i++) {
        if (gate_obstacle(&test_case->gate, &plan->targets[i].target.capabilities))
            return false;
    }
    return true;
}

// What is known on only one of two targets is where they differ, so it stays in.
static bool is_known_on_all(const struct plan *plan, const char *scenario, const char *case_name)
{
    for (size_t i = 0; i < plan->target_count; i++) {
        if (!expected_to_fail(&plan->targets[i].target, scenario, case_name))
            return false;
    }
    return true;
}

static void note_left_out(struct explore_targets *targets, const char *name)
{
    if (!text_ends_with(text_string(&targets->left_out), name))
        text_format(&targets->left_out, "%s%s", targets->left_out.length > 0 ? ", " : "", name);
}

static bool is_allowed(struct explore_targets *targets, const struct feature *feature)
{
    bool is_known = false;
    for (size_t i = 0; feature->scenario && i < feature->scenario->case_count; i++) {
        const struct scenario_case *test_case = &feature->scenario->cases[i];
        if (!feature_is_tested_by(feature, test_case))
            continue;
        if (!is_supported(&targets->plan, test_case))
            return false;
        is_known |= is_known_on_all(&targets->plan, feature->scenario->id, test_case->name);
    }
    if (is_known)
        note_left_out(targets, feature->name);
    return !is_known;
}

// Its C# is compiled now, so that an error in it ends the search before it begins.
static bool prepare_workload(struct explore_targets *targets, struct workload *workload,
                             struct error *error)
{
    const struct plan *plan = &targets->plan;
    workload->is_left_out = !is_supported(plan, workload->test_case);
    for (size_t i = 0; !workload->is_left_out && i < plan->target_count; i++) {
        struct case_code code;
        bool prepared =
            case_code_prepare(&code, &plan->targets[i].target, workload->test_case, error);
        workload->is_left_out = code.obstacle != NULL;
        case_code_free(&code);
        if (!prepared)
            return false;
    }
    if (workload->is_left_out ||
        !is_known_on_all(plan, workload->scenario->id, workload->test_case->name))
        return true;
    workload->is_left_out = true;
    note_left_out(targets, workload->name);
    return true;
}

static bool prepare_data(struct explore_targets *targets, struct error *error)
{
    struct explore_data *data = &targets->data;
    for (size_t i = 0; i < targets->plan.target_count; i++)
        data->has_own_sampling_rate |= record_get(&targets->plan.targets[i].target.environment,
                                                  SAMPLING_RATE_VARIABLE) != NULL;
    for (size_t i = 0; i < MOST_FEATURES; i++)
        targets->allowed.has[i] = is_allowed(targets, &data->features[i]);
    for (size_t i = 0; i < data->group_count; i++) {
        const struct workload_group *group = &data->groups[i];
        bool has_any = false;
        for (size_t j = 0; j < group->workloads.count; j++) {
            if (!prepare_workload(targets, &group->workloads.items[j], error))
                return false;
            has_any |= !group->workloads.items[j].is_left_out;
        }
        if (group->is_always_used && !has_any)
            return FAIL(error,
                        "each --workload is unsupported on the target, or has a known failure");
    }
    return true;
}

bool targets_open(struct explore_targets *targets, const struct run_options *options,
                  const string_array *workloads, struct error *error)
{
    struct plan *plan = &targets->plan;
    if (!plan_make(plan, options, error))
        return false;
    if (!explore_data_load(&targets->data, &plan->definitions, &plan->suite, workloads, error))
        return false;
    if (!plan_identify_targets(plan, error))
        return false;
    for (size_t i = 0; i < plan->target_count; i++) {
        if (plan->targets[i].error)
            return FAIL(error, "%s: %s", plan->targets[i].target.name, plan->targets[i].error);
    }
    // A scenario waits for its sessions to stop for longer than it computes.
    targets->width = options->jobs > 0 ? (size_t)options->jobs : 4 * system_core_count();
    targets->pool = pool_open(targets->width, error);
    return targets->pool && prepare_data(targets, error);
}

void targets_close(struct explore_targets *targets)
{
    pool_close(targets->pool);
    explore_data_free(&targets->data);
    text_free(&targets->left_out);
    plan_free(&targets->plan);
}

// A task is one trial on one target.
struct round {
    struct explore_targets *targets;
    struct trial *trials;
    size_t *verdicts; // for each trial, on how many targets it has one
};

static bool write_request(void *context, size_t task, struct text *out)
{
    const struct round *round = context;
    const struct plan *plan = &round->targets->plan;
    const struct planned_target *planned = &plan->targets[task % plan->target_count];
    struct text scenario = {0};
    text_format(&scenario, "title: A generated scenario\n%s",
                text_string(&round->trials[task / plan->target_count].generated.body));
    struct request request = {.scenario = "generated",
                              .path = "generated.yaml",
                              .text = text_string(&scenario),
                              .hello = &planned->hello,
                              .settings = planned->settings,
                              .is_brief = true};
    request_set_target(&request, &planned->target);
    request_append(out, &request);
    bool is_whole = !scenario.failed;
    text_free(&scenario);
    return is_whole;
}

static void note_failure(struct trial *trial, const struct failure *failure, size_t target)
{
    const struct assertion *assertion = generated_find_assertion(&trial->generated, failure->check);
    struct trial_failure noted = {.assertion = assertion, .target = target};
    snprintf(noted.name, sizeof noted.name, "%s", assertion ? assertion->name : failure->check);
    for (size_t i = 0; i < trial->failure_count; i++) {
        if (strcmp(trial->failures[i].name, noted.name) == 0) {
            trial->failures[i].is_shared |= trial->failures[i].target != target;
            return;
        }
    }
    const struct named_value *count = failure_find_value(failure, "count");
    noted.lacks_events = count && !count->text && count->number == 0;
    noted.is_fatal = failure->kind == FAILURE_CRASH || failure->kind == FAILURE_HANG ||
                     failure->kind == FAILURE_EXIT;
    snprintf(noted.expected, sizeof noted.expected, "%s", failure->expected);
    snprintf(noted.actual, sizeof noted.actual, "%s", failure->actual);
    if (trial->failure_count < MOST_FAILURES)
        trial->failures[trial->failure_count++] = noted;
}

static enum pool_action read_reply(void *context, size_t task, const char *reply,
                                   const char *failure, double seconds)
{
    (void)seconds;
    const struct round *round = context;
    struct explore_targets *targets = round->targets;
    size_t index = task / targets->plan.target_count;
    struct result result = {0};
    if (failure)
        result_error(&result, ERROR_CAUSE_HARNESS, failure);
    else
        result_parse(&result, reply);
    targets->runs++;
    if (result.outcome == OUTCOME_PASS || result.outcome == OUTCOME_FAIL) {
        struct trial *trial = &round->trials[index];
        size_t target = task % targets->plan.target_count;
        round->verdicts[index]++;
        trial->results[target] = arena_copy(&trial->generated.arena, reply, strlen(reply));
        for (size_t i = 0; i < result.failures.count; i++)
            note_failure(trial, &result.failures.items[i], target);
    } else {
        targets->runs_without_verdict++;
        error_set(&targets->last_error_cause, "%s", result.reason);
    }
    result_free(&result);
    return POOL_NEXT;
}

bool targets_run(struct explore_targets *targets, struct trial *trials, size_t count,
                 struct error *error)
{
    size_t target_count = targets->plan.target_count;
    struct round round = {targets, trials, calloc(count + 1, sizeof *round.verdicts)};
    struct pool_tasks tasks = {REQUEST_SERVICE, count * target_count, write_request, read_reply,
                               &round};
    if (!round.verdicts)
        return FAIL_MEMORY(error);
    bool ran = pool_work(targets->pool, &tasks, error);
    for (size_t i = 0; ran && i < count; i++) {
        trials[i].has_verdict = round.verdicts[i] == target_count;
        if (!trials[i].has_verdict)
            trials[i].failure_count = 0;
    }
    free(round.verdicts);
    return ran;
}

static bool is_required(const struct explore_data *data, const struct generated *generated,
                        const char *capability)
{
    for (size_t i = 0; i < generated->workload_count; i++) {
        if (names_contain(&generated->workloads[i]->test_case->gate.needed, capability))
            return true;
    }
    for (size_t i = 0; i < MOST_FEATURES; i++) {
        const struct scenario *scenario =
            generated->used.has[i] ? data->features[i].scenario : NULL;
        for (size_t j = 0; scenario && j < scenario->case_count; j++) {
            if (feature_is_tested_by(&data->features[i], &scenario->cases[j]) &&
                names_contain(&scenario->cases[j].gate.needed, capability))
                return true;
        }
    }
    return false;
}

void targets_append_requirements(const struct explore_targets *targets,
                                 const struct generated *generated, struct text *text)
{
    const struct names *capabilities = &targets->plan.targets[0].target.capabilities;
    size_t listed = 0;
    for (size_t i = 0; i < capabilities->count; i++) {
        if (is_required(&targets->data, generated, capabilities->items[i]))
            text_format(text, "%s%s", listed++ ? ", " : "requires: [", capabilities->items[i]);
    }
    text_append(text, listed > 0 ? "]\n" : "");
}

bool targets_know_finding(const struct explore_targets *targets, const char *name,
                          const struct trial *trial)
{
    bool is_covered = is_known_on_all(&targets->plan, name, "default");
    for (size_t i = 0; is_covered && i < targets->plan.target_count; i++) {
        const struct target *target = &targets->plan.targets[i].target;
        struct result result = {0};
        if (!trial->results[i])
            return false;
        result_parse(&result, trial->results[i]);
        for (size_t j = 0; j < target->known.count; j++) {
            if (expected_entry_applies(&target->known.items[j], target, name, "default"))
                expected_cover(&target->known.items[j], &result);
        }
        for (size_t j = 0; j < result.failures.count; j++)
            is_covered &= result.failures.items[j].known != NULL;
        result_free(&result);
    }
    return is_covered;
}
