#include "explore/subjects.h"

#include "platform/system.h"
#include "result/result_json.h"
#include "run/expected.h"
#include "run/request.h"

#include <stdlib.h>
#include <string.h>

static bool is_example(const struct scenario_case *test_case, enum feature feature)
{
    const char *name = feature_examples[feature].case_name;
    return !name || strcmp(test_case->name, name) == 0;
}

// What is known on only one of two targets is just where they differ, so it stays in.
static bool may_ask_for(const struct plan *plan, const struct scenario *scenario,
                        const struct scenario_case *test_case)
{
    bool is_known_on_all = true;
    for (size_t i = 0; i < plan->target_count; i++) {
        const struct target *target = &plan->targets[i].target;
        if (gate_obstacle(&test_case->gate, &target->capabilities))
            return false;
        is_known_on_all &= expected_to_fail(target, scenario->id, test_case->name);
    }
    return !is_known_on_all;
}

static bool allow_features(struct subjects *subjects, struct error *error)
{
    for (enum feature feature = 0; feature < FEATURE_COUNT; feature++) {
        const struct feature_example *example = &feature_examples[feature];
        const struct scenario *scenario = suite_find(&subjects->plan.suite, example->scenario);
        bool is_shown = false, is_allowed = true;
        for (size_t i = 0; scenario && i < scenario->case_count; i++) {
            if (is_example(&scenario->cases[i], feature)) {
                is_shown = true;
                is_allowed &= may_ask_for(&subjects->plan, scenario, &scenario->cases[i]);
            }
        }
        if (!is_shown)
            return FAIL(error, "the shipped suite lacks the case of %s that shows '%s'",
                        example->scenario, example->name);
        subjects->allowed.has[feature] = is_allowed;
    }
    return true;
}

bool subjects_open(struct subjects *subjects, const struct run_options *options,
                   struct error *error)
{
    struct plan *plan = &subjects->plan;
    if (!plan_make(plan, options, error) || !plan_identify_targets(plan, error))
        return false;
    for (size_t i = 0; i < plan->target_count; i++) {
        if (plan->targets[i].error)
            return FAIL(error, "%s: %s", plan->targets[i].target.name, plan->targets[i].error);
    }
    // A scenario waits for its sessions to stop for longer than it computes.
    subjects->width = options->jobs > 0 ? (size_t)options->jobs : 4 * system_core_count();
    subjects->pool = pool_open(subjects->width, error);
    return subjects->pool && allow_features(subjects, error);
}

void subjects_close(struct subjects *subjects)
{
    pool_close(subjects->pool);
    plan_free(&subjects->plan);
}

// A task is one trial on one target, and its findings are a trial's worth of symptoms.
struct round {
    struct subjects *subjects;
    struct trial *trials;
    size_t *verdicts; // for each trial, on how many targets it has one
};

static bool ask(void *context, size_t task, struct text *out)
{
    const struct round *round = context;
    const struct plan *plan = &round->subjects->plan;
    const struct planned_target *planned = &plan->targets[task % plan->target_count];
    struct text scenario = {0};
    text_format(&scenario, "title: A generated scenario\n%s",
                text_string(&round->trials[task / plan->target_count].script.body));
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
    const struct topic *topic = script_find_topic(&trial->script, failure->check);
    const char *name = topic ? topic->name : failure->check;
    for (size_t i = 0; i < trial->symptom_count; i++) {
        if (strcmp(trial->symptoms[i].name, name) == 0) {
            trial->symptoms[i].is_shared |= trial->symptoms[i].target != target;
            return;
        }
    }
    if (trial->symptom_count == MOST_SYMPTOMS)
        return;
    struct symptom *symptom = &trial->symptoms[trial->symptom_count++];
    *symptom = (struct symptom){.topic = topic, .target = target};
    const struct named_value *count = failure_find_value(failure, "count");
    symptom->lacks_events = count && !count->text && count->number == 0;
    symptom->ends_case = failure->kind == FAILURE_CRASH || failure->kind == FAILURE_HANG ||
                         failure->kind == FAILURE_EXIT;
    snprintf(symptom->name, sizeof symptom->name, "%s", name);
    snprintf(symptom->expected, sizeof symptom->expected, "%s", failure->expected);
    snprintf(symptom->actual, sizeof symptom->actual, "%s", failure->actual);
}

static enum pool_action note(void *context, size_t task, const char *reply, const char *failure,
                             double seconds)
{
    (void)seconds;
    const struct round *round = context;
    struct subjects *subjects = round->subjects;
    size_t index = task / subjects->plan.target_count;
    struct result result = {0};
    if (failure)
        result_error(&result, ERROR_CAUSE_HARNESS, failure);
    else
        result_parse(&result, reply);
    subjects->runs++;
    if (result.outcome == OUTCOME_PASS || result.outcome == OUTCOME_FAIL) {
        round->verdicts[index]++;
        for (size_t i = 0; i < result.failures.count; i++)
            note_failure(&round->trials[index], &result.failures.items[i],
                         task % subjects->plan.target_count);
    } else {
        subjects->runs_without_verdict++;
        error_set(&subjects->last_error_cause, "%s", result.reason);
    }
    result_free(&result);
    return POOL_NEXT;
}

bool subjects_run(struct subjects *subjects, struct trial *trials, size_t count,
                  struct error *error)
{
    size_t targets = subjects->plan.target_count;
    struct round round = {subjects, trials, calloc(count + 1, sizeof *round.verdicts)};
    struct pool_tasks tasks = {REQUEST_SERVICE, count * targets, ask, note, &round};
    bool ran = (round.verdicts || FAIL_MEMORY(error)) && pool_work(subjects->pool, &tasks, error);
    for (size_t i = 0; ran && i < count; i++) {
        trials[i].has_verdict = round.verdicts[i] == targets;
        if (!trials[i].has_verdict)
            trials[i].symptom_count = 0;
    }
    free(round.verdicts);
    return ran;
}

static bool is_required(const struct suite *suite, const struct features *used,
                        const char *capability)
{
    for (enum feature feature = 0; feature < FEATURE_COUNT; feature++) {
        const struct scenario *scenario = suite_find(suite, feature_examples[feature].scenario);
        for (size_t i = 0; used->has[feature] && i < scenario->case_count; i++) {
            if (is_example(&scenario->cases[i], feature) &&
                names_contain(&scenario->cases[i].gate.needed, capability))
                return true;
        }
    }
    return false;
}

void subjects_append_requirements(const struct subjects *subjects, const struct features *used,
                                  struct text *text)
{
    const struct names *capabilities = &subjects->plan.targets[0].target.capabilities;
    size_t listed = 0;
    for (size_t i = 0; i < capabilities->count; i++) {
        if (is_required(&subjects->plan.suite, used, capabilities->items[i]))
            text_format(text, "%s%s", listed++ ? ", " : "requires: [", capabilities->items[i]);
    }
    text_append(text, listed > 0 ? "]\n" : "");
}

bool subjects_know_finding(const struct subjects *subjects, const char *name)
{
    for (size_t i = 0; i < subjects->plan.target_count; i++) {
        if (!expected_to_fail(&subjects->plan.targets[i].target, name, "default"))
            return false;
    }
    return true;
}
