// Chooses the named conditions that a search draws, and makes the targets under each.
#include "explore/targets.h"

#include "run/conditioned.h"

#include <string.h>

// False if it must first download or link a program, which takes as long as a short search.
static bool is_ready_at_once(const struct named_condition *condition)
{
    const struct node *alternatives = node_get(condition->definition, "on");
    return !alternatives || !node_get(node_item(alternatives, 0), "fetch");
}

// If a target does not support it, that is an error only when the user asked for it by name.
static bool add_condition(struct explore_targets *targets, condition_set set, bool is_named,
                          struct error *error)
{
    struct plan *plan = &targets->plan;
    struct explore_data *data = &targets->data;
    if (data->condition_count == MOST_SEARCH_CONDITIONS)
        return FAIL(error, "a search may have %d conditions", MOST_SEARCH_CONDITIONS - 1);
    struct target_pair pair = {.count = plan->target_count};
    const char *name = "";
    for (size_t i = 0; i < pair.count; i++) {
        const struct planned_target *planned = pair.items[i] =
            conditioned_target(plan, &plan->targets[i], set, error);
        if (!planned)
            return false;
        if (planned->error && is_named)
            return FAIL(error, "%s: %s", plan->targets[i].target.name, planned->error);
        if (planned->error) {
            record_set(&targets->unused_conditions, planned->condition, "");
            return true;
        }
        name = planned->condition;
    }
    targets->pairs[data->condition_count] = pair;
    return explore_data_add_condition(data, name, error);
}

bool targets_choose_conditions(struct explore_targets *targets, const string_array *names,
                               struct error *error)
{
    const struct condition_table *table = &targets->plan.conditions;
    bool wants_all = false;
    for (size_t i = 0; i < names->count; i++) {
        condition_set set = 0;
        if (strcmp(names->items[i], CONDITION_ALL) == 0)
            wants_all = true;
        else if (!condition_set_parse(table, names->items[i], &set, error))
            return false;
        if (set && !add_condition(targets, set, true, error))
            return false;
    }
    targets->data.prefers_conditions = names->count > 0;
    for (size_t i = 0; (wants_all || names->count == 0) && i < table->conditions.count; i++) {
        const struct named_condition *condition = &table->conditions.items[i];
        if (!wants_all && !is_ready_at_once(condition))
            record_set(&targets->unused_conditions, condition->name, "");
        else if (!add_condition(targets, CONDITION_BIT(i), false, error))
            return false;
    }
    return true;
}

bool targets_fit_condition(struct explore_targets *targets, size_t condition,
                           const struct scenario *scenario, const struct scenario_case *test_case)
{
    condition_set set = targets->pairs[condition].items[0]->conditions;
    for (size_t i = 0; i < targets->plan.conditions.conditions.count; i++) {
        if ((set & CONDITION_BIT(i)) &&
            conditioned_why_unsupported(&targets->plan, scenario, test_case, i))
            return false;
    }
    return true;
}

bool targets_condition_is_among(const struct explore_targets *targets, size_t condition,
                                const struct node *names)
{
    for (size_t i = 0; condition > 0 && i < node_item_count(names); i++) {
        if (condition_name_includes(targets->data.conditions[condition].name,
                                    node_item(names, i)->text))
            return true;
    }
    return false;
}
