// Works out what the targets allow, and runs generated scenarios on them.
#include "explore/targets.h"

#include "platform/system.h"
#include "result/result_json.h"
#include "run/expected.h"
#include "run/request.h"

#include <stdlib.h>
#include <string.h>

static bool is_supported(const struct target_pair *pair, const struct scenario_case *test_case)
{
    for (size_t i = 0; i < pair->count; i++) {
        if (requirements_first_unmet(&test_case->requirements,
                                     &pair->items[i]->target.capabilities))
            return false;
    }
    return true;
}

// A failure that is known on only one of two targets is a difference, so it is still searched for.
static bool is_known_on_all(const struct target_pair *pair, const char *scenario,
                            const char *case_name)
{
    for (size_t i = 0; i < pair->count; i++) {
        if (!expected_to_fail(&pair->items[i]->target, scenario, case_name))
            return false;
    }
    return true;
}

static bool is_allowed(struct explore_targets *targets, size_t condition, size_t index)
{
    const struct feature *feature = &targets->data.features[index];
    const struct target_pair *pair = &targets->pairs[condition];
    bool is_known = false;
    for (size_t i = 0; feature->scenario && i < feature->scenario->case_count; i++) {
        const struct scenario_case *test_case = &feature->scenario->cases[i];
        if (!feature_is_tested_by(feature, test_case))
            continue;
        if (!is_supported(pair, test_case)) {
            targets->unsupported.has[index] |= condition == 0;
            return false;
        }
        is_known |= is_known_on_all(pair, feature->scenario->id, test_case->name);
    }
    if (is_known && condition == 0 && (feature->is_outside_model || targets->data.model_weight > 0))
        record_set(&targets->left_out, feature->name, "");
    return !is_known;
}

// Its C# is compiled now, so that an error in it ends the search before it begins.
static bool prepare_workload(struct explore_targets *targets, size_t condition,
                             struct workload *workload, struct error *error)
{
    const struct target_pair *pair = &targets->pairs[condition];
    bool can_run =
        is_supported(pair, workload->test_case) &&
        targets_fit_condition(targets, condition, workload->scenario, workload->test_case);
    for (size_t i = 0; can_run && i < pair->count; i++) {
        struct case_code code;
        bool prepared =
            case_code_prepare(&code, &pair->items[i]->target, workload->test_case, error);
        can_run = code.why_unsupported == NULL;
        case_code_free(&code);
        if (!prepared)
            return false;
    }
    bool is_known =
        can_run && is_known_on_all(pair, workload->scenario->id, workload->test_case->name);
    if (is_known && condition == 0)
        record_set(&targets->left_out, workload->name, "");
    workload->left_out |= (uint64_t)(!can_run || is_known) << condition;
    return true;
}

static bool prepare_workloads(struct explore_targets *targets, size_t condition,
                              struct error *error)
{
    struct explore_data *data = &targets->data;
    for (size_t i = 0; data->model_weight > 0 && i < data->group_count; i++) {
        const struct workload_group *group = &data->groups[i];
        bool has_any = false;
        for (size_t j = 0; j < group->workloads.count; j++) {
            if (!prepare_workload(targets, condition, &group->workloads.items[j], error))
                return false;
            has_any |= !(group->workloads.items[j].left_out & 1);
        }
        if (group->is_always_used && !has_any)
            return FAIL(error,
                        "each --workload is unsupported on the target, or has a known failure");
    }
    return true;
}

static bool prepare_matrices(struct explore_targets *targets, size_t condition, struct error *error)
{
    struct explore_data *data = &targets->data;
    bool has_any = data->model_weight > 0 || condition > 0;
    for (size_t i = 0; i < data->matrix_count; i++) {
        const struct matrix *matrix = &data->matrices[i];
        const struct scenario *scenario = data->features[matrix->feature].scenario;
        struct workload simplest = {matrix->name, scenario, .test_case = scenario->cases};
        if (!prepare_workload(targets, condition, &simplest, error))
            return false;
        bool can_run = !simplest.left_out &&
                       !targets_condition_is_among(targets, condition,
                                                   node_get(matrix->document, "not-under"));
        data->conditions[condition].allowed.has[matrix->feature] = can_run;
        targets->unsupported.has[matrix->feature] |= !can_run && condition == 0;
        has_any |= can_run;
    }
    return has_any || FAIL(error, "each --matrix is unsupported on the target");
}

static bool prepare_data(struct explore_targets *targets, struct error *error)
{
    struct explore_data *data = &targets->data;
    for (size_t i = 0; i < targets->plan.target_count; i++)
        data->has_own_sampling_rate |= record_get(&targets->plan.targets[i].target.environment,
                                                  SAMPLING_RATE_VARIABLE) != NULL;
    for (size_t i = 0; i < data->condition_count; i++) {
        struct search_condition *condition = &data->conditions[i];
        condition->suits_model = !targets_condition_is_among(targets, i, data->model_not_under);
        for (size_t j = 0; j < MOST_FEATURES; j++)
            condition->allowed.has[j] = is_allowed(targets, i, j);
        if (!prepare_workloads(targets, i, error) || !prepare_matrices(targets, i, error))
            return false;
    }
    targets->allowed = data->conditions[0].allowed;
    return true;
}

bool targets_open(struct explore_targets *targets, const struct run_options *options,
                  const struct explore_selection *selection, struct error *error)
{
    struct plan *plan = &targets->plan;
    struct run_options without_conditions = *options;
    without_conditions.conditions = (string_array){0};
    if (!plan_make(plan, &without_conditions, error))
        return false;
    if (!explore_data_load(&targets->data, &plan->definitions, &plan->suite, selection, error))
        return false;
    if (!plan_identify_targets(plan, error))
        return false;
    for (size_t i = 0; i < plan->target_count; i++) {
        if (plan->targets[i].error)
            return FAIL(error, "%s: %s", plan->targets[i].target.name, plan->targets[i].error);
        targets->pairs[0].items[targets->pairs[0].count++] = &plan->targets[i];
    }
    if (!targets_choose_conditions(targets, &options->conditions, error))
        return false;
    // A scenario waits for its sessions to stop for longer than it computes.
    targets->width = options->jobs > 0 ? (size_t)options->jobs : 4 * system_core_count();
    return prepare_data(targets, error);
}

void targets_close(struct explore_targets *targets)
{
    explore_data_free(&targets->data);
    record_free(&targets->left_out);
    record_free(&targets->unused_conditions);
    plan_free(&targets->plan);
}

// The trials of one targets_run. A task is one of them on one target.
struct batch {
    struct explore_targets *targets;
    struct trial *trials;
};

static const struct planned_target *target_of(const struct batch *batch, size_t task)
{
    size_t count = batch->targets->plan.target_count;
    return batch->targets->pairs[batch->trials[task / count].input.condition].items[task % count];
}

static void mark_known(const struct target *target, const char *scenario, struct result *result)
{
    struct known_cursor cursor = known_of_scenario(&target->known, scenario);
    for (const struct known_failure *entry; (entry = known_next(&cursor));) {
        if (expected_entry_applies(entry, target, scenario, "default"))
            expected_cover(entry, result);
    }
}

static bool write_request(void *context, size_t task, struct text *out)
{
    const struct batch *batch = context;
    const struct plan *plan = &batch->targets->plan;
    const struct planned_target *planned = target_of(batch, task);
    struct text scenario = {0};
    text_format(&scenario, "format: 2\ntitle: A generated scenario\n%s",
                text_string(&batch->trials[task / plan->target_count].generated.body));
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
    const struct assertion *assertion =
        map_find_pointer(&trial->generated.assertions, failure->check);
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
    if (noted.is_fatal && failure->detail)
        snprintf(noted.output, sizeof noted.output, "%s", failure->detail);
    if (trial->failure_count < MOST_FAILURES)
        trial->failures[trial->failure_count++] = noted;
}

static enum pool_action read_reply(void *context, size_t task, const char *reply,
                                   const char *failure, double seconds)
{
    (void)seconds;
    const struct batch *batch = context;
    struct explore_targets *targets = batch->targets;
    size_t index = task / targets->plan.target_count;
    struct result result = {0};
    if (failure)
        result_error(&result, ERROR_CAUSE_HARNESS, failure);
    else
        result_parse(&result, reply);
    targets->runs++;
    if (result.outcome == OUTCOME_PASS || result.outcome == OUTCOME_FAIL) {
        struct trial *trial = &batch->trials[index];
        size_t target = task % targets->plan.target_count;

        trial->results[target] = arena_copy(&trial->generated.arena, reply, strlen(reply));
        // Some known failures are of every scenario.
        mark_known(&target_of(batch, task)->target, "generated", &result);
        for (size_t i = 0; i < result.failures.count; i++) {
            if (!result.failures.items[i].known)
                note_failure(trial, &result.failures.items[i], target);
        }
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
    struct pool_tasks tasks = {REQUEST_SERVICE, count * target_count, write_request, read_reply,
                               &(struct batch){targets, trials}};
    if (!pool_work(targets->plan.pool, &tasks, targets->width, error))
        return false;
    FOR_EACH(struct trial, trial, trials, count) {
        trial->has_verdict = trial->results[0] && trial->results[target_count - 1];
        if (!trial->has_verdict)
            trial->failure_count = 0;
    }
    return true;
}

static bool is_required(const struct explore_data *data, const struct generated *generated,
                        const char *capability)
{
    for (size_t i = 0; i < generated->workload_count; i++) {
        if (names_contain(&generated->workloads[i]->test_case->requirements.needed, capability))
            return true;
    }
    for (size_t i = 0; i < MOST_FEATURES; i++) {
        const struct scenario *scenario =
            generated->used.has[i] ? data->features[i].scenario : NULL;
        for (size_t j = 0; scenario && j < scenario->case_count; j++) {
            if (feature_is_tested_by(&data->features[i], &scenario->cases[j]) &&
                names_contain(&scenario->cases[j].requirements.needed, capability))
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
    const struct target_pair *pair = &targets->pairs[trial->input.condition];
    bool is_covered = is_known_on_all(pair, name, "default");
    for (size_t i = 0; is_covered && i < targets->plan.target_count; i++) {
        const struct target *target = &pair->items[i]->target;
        struct result result = {0};
        if (!trial->results[i])
            return false;
        result_parse(&result, trial->results[i]);
        mark_known(target, name, &result);
        for (size_t j = 0; j < result.failures.count; j++)
            is_covered &= result.failures.items[j].known != NULL;
        result_free(&result);
    }
    return is_covered;
}
