#include "run/conditioned.h"

#include "platform/interrupt.h"
#include "target/condition_setup.h"
#include "target/overrides.h"

#include <stdlib.h>
#include <string.h>

static const char *or_no_memory(const char *text)
{
    return text ? text : "out of memory";
}

static struct planned_target *find_target(const struct plan *plan,
                                          const struct planned_target *plain, condition_set set)
{
    for (size_t i = 0; i < plan->conditioned.count; i++) {
        struct planned_target *planned = plan->conditioned.items[i];
        if (planned->plain == plain && planned->conditions == set)
            return planned;
    }
    return NULL;
}

static struct planned_target *get_target(struct plan *plan, struct planned_target *plain,
                                         condition_set set, struct error *error);

static void set_up_single(struct plan *plan, struct planned_target *planned, size_t index)
{
    const struct named_condition *condition = &plan->conditions.conditions.items[index];
    const struct planned_target *plain = planned->plain;
    if (!condition_setup(&plan->definitions, condition, &plain->target, &plain->hello,
                         &planned->overrides, &planned->error_text)) {
        planned->error = planned->error_text.message;
    } else if (planned->overrides.entries.count == 0) {
        planned->is_unsupported = true;
        plan_fail_target(planned, "the condition %s needs %s", condition->name, condition->needs);
    }
}

static bool set_up_combination(struct plan *plan, struct planned_target *planned,
                               struct error *error)
{
    struct arena *arena = &plan->conditions.arena;
    for (size_t i = 0; !planned->error && i < plan->conditions.conditions.count; i++) {
        if (!(planned->conditions & CONDITION_BIT(i)))
            continue;
        const struct planned_target *single =
            get_target(plan, planned->plain, CONDITION_BIT(i), error);
        if (!single)
            return false;
        planned->error = single->error;
        planned->is_unsupported = single->is_unsupported;
        if (!planned->error && overrides_conflict(&planned->overrides, &single->overrides)) {
            planned->is_unsupported = true;
            condition_set earlier = planned->conditions & (CONDITION_BIT(i) - 1);
            plan_fail_target(planned, "the condition %s cannot be combined with %s",
                             single->condition,
                             or_no_memory(condition_set_name(&plan->conditions, earlier, arena)));
        }
        record_merge(&planned->overrides, "", &single->overrides);
    }
    record_set(&planned->overrides, OVERRIDE_NAME, planned->condition);
    return !planned->overrides.failed || FAIL_MEMORY(error);
}

// It is not started yet, since most single conditions only go into combinations.
static struct planned_target *get_target(struct plan *plan, struct planned_target *plain,
                                         condition_set set, struct error *error)
{
    if (!set)
        return plain;
    struct planned_target *planned = find_target(plan, plain, set);
    if (planned)
        return planned;
    planned = arena_allocate(&plan->conditions.arena, 1, sizeof *planned);
    const char *name = condition_set_name(&plan->conditions, set, &plan->conditions.arena);
    if (!planned || !name || !ARRAY_PUSH(&plan->conditioned, planned)) {
        error_set(error, "out of memory");
        return NULL;
    }
    *planned = (struct planned_target){
        .plain = plain, .settings = plain->settings, .conditions = set, .condition = name};
    if ((set & (set - 1)) == 0)
        set_up_single(plan, planned, (size_t)__builtin_ctzll(set));
    else if (!set_up_combination(plan, planned, error))
        return NULL;
    if (!overrides_apply(&planned->target, &plain->target, &planned->overrides, error))
        return NULL;
    return planned;
}

void conditioned_check_effect(struct planned_target *planned)
{
    const char *version = record_get(&planned->hello, "version");
    const char *plain_version = record_get(&planned->plain->hello, "version");
    const char *name = planned->condition;
    struct error cause;
    if (planned->error)
        plan_fail_target(planned, "the target did not start under %s: %s", name, planned->error);
    else if (strcmp(version, plain_version) != 0)
        plan_fail_target(planned, "under %s the runtime is %s, and without it %s", name, version,
                         plain_version);
    else if (!overrides_check_proof(&planned->overrides, &planned->hello, "", true, &cause))
        plan_fail_target(planned, "the condition %s did not take effect: %s", name, cause.message);
}

// A combination that cannot be used gets the error of a condition that has one by itself.
static bool narrow_errors(struct plan *plan, struct error *error)
{
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < plan->conditioned.count; i++) {
            struct planned_target *whole = plan->conditioned.items[i];
            if (!whole->is_wanted || !whole->error || whole->is_unsupported)
                continue;
            for (condition_set rest = whole->conditions; rest; rest &= rest - 1) {
                struct planned_target *single = find_target(plan, whole->plain, rest & -rest);
                if (single)
                    single->is_wanted = true;
                if (single && single->error && !single->is_unsupported)
                    whole->error = single->error;
            }
        }
        if (pass == 0 && !plan_ask_for_hellos(plan, error))
            return false;
    }
    return true;
}

struct planned_target *conditioned_target(struct plan *plan, struct planned_target *plain,
                                          condition_set set, struct error *error)
{
    struct planned_target *planned = get_target(plan, plain, set, error);
    if (!planned)
        return NULL;
    planned->is_wanted = true;
    return plan_ask_for_hellos(plan, error) && narrow_errors(plan, error) ? planned : NULL;
}

static bool has_code(const struct scenario_case *test_case)
{
    for (size_t i = 0; i < test_case->step_count; i++) {
        if (test_case->steps[i].code.file)
            return true;
    }
    return false;
}

const char *conditioned_why_unsupported(struct plan *plan, const struct scenario *scenario,
                                        const struct scenario_case *test_case, size_t index)
{
    const struct named_condition *condition = &plan->conditions.conditions.items[index];
    struct arena *arena = &plan->conditions.arena;
    const char *variable = condition_contradiction(condition, test_case);
    if (variable)
        return or_no_memory(arena_format(arena, "the scenario's %s would undo the condition %s",
                                         variable, condition->name));
    if (!condition->runs_own_code && has_code(test_case) && !plan_is_shipped(plan, scenario))
        return or_no_memory(arena_format(
            arena, "the condition %s can run only the C# of shipped scenarios", condition->name));
    return NULL;
}

// Takes the conditions one by one, so that each that is left out has its own reason.
static bool assign_job(struct plan *plan, struct job *job, bool allows_subset, struct error *error)
{
    struct planned_target *plain = job->target, *chosen = plain;
    const char **reasons = arena_allocate(
        &plan->conditions.arena, (size_t)__builtin_popcountll(job->conditions), sizeof *reasons);
    if (!reasons)
        return FAIL_MEMORY(error);
    struct names left_out = {reasons, 0};
    for (condition_set rest = job->conditions; rest; rest &= rest - 1) {
        size_t index = (size_t)__builtin_ctzll(rest);
        const char *reason =
            conditioned_why_unsupported(plan, job->scenario, job->test_case, index);
        struct planned_target *more =
            reason ? chosen
                   : get_target(plan, plain, chosen->conditions | CONDITION_BIT(index), error);
        if (!more)
            return false;
        if (reason || more->is_unsupported)
            left_out.items[left_out.count++] = reason ? reason : more->error;
        else
            chosen = more;
    }
    if (left_out.count > 0 && (chosen == plain || !allows_subset)) {
        plan_skip_job(job, left_out.items[0], true);
        return true;
    }
    job->left_out = left_out;
    job->target = chosen;
    chosen->is_wanted = true;
    return true;
}

bool conditioned_assign(struct plan *plan, struct job *jobs, size_t count, bool allows_subset,
                        struct error *error)
{
    FOR_EACH(struct job, job, jobs, count) {
        if (job->conditions && !job->target->error && !interrupt_happened() &&
            !assign_job(plan, job, allows_subset, error))
            return false;
    }
    if (!plan_ask_for_hellos(plan, error) || !narrow_errors(plan, error))
        return false;
    FOR_EACH(struct job, job, jobs, count) {
        if (!job->target->plain || !job->target->error)
            continue;
        if (!interrupt_happened())
            plan_skip_job(job, job->target->error, false);
        job->target = job->target->plain;
    }
    return true;
}
