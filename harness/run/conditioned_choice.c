// Which conditions a run's options ask of each case.
#include "run/conditioned.h"

#include <string.h>

static bool check_known_failures(const struct plan *plan, const known_failures *known,
                                 struct error *error)
{
    ARRAY_FOR_EACH(const struct known_failure, entry, known) {
        for (size_t i = 0; i < entry->conditions.count; i++) {
            condition_set unused;
            if (!condition_set_parse(&plan->conditions, entry->conditions.items[i], &unused, error))
                return NODE_FAIL(node_get(entry->place, "condition"), error, "%s", error->message);
        }
    }
    return true;
}

bool conditioned_check_names(const struct plan *plan, const struct run_options *options,
                             struct error *error)
{
    bool has_any = false;
    for (size_t i = 0; i < options->conditions.count; i++) {
        const char *name = options->conditions.items[i];
        condition_set set = 1;
        if (strcmp(name, CONDITION_ALL) != 0 &&
            !condition_set_parse(&plan->conditions, name, &set, error))
            return false;
        has_any |= set != 0;
    }
    // A plain run need not have the files that define the user's own conditions.
    for (size_t i = 0; has_any && i < plan->target_count; i++) {
        if (!check_known_failures(plan, &plan->targets[i].target.known, error))
            return false;
    }
    return true;
}

static bool add_once(condition_sets *sets, condition_set set)
{
    for (size_t i = 0; i < sets->count; i++) {
        if (sets->items[i] == set)
            return true;
    }
    return ARRAY_PUSH(sets, set);
}

static bool add_covering(struct plan *plan, const struct scenario *scenario,
                         const struct scenario_case *test_case, condition_set relevant,
                         condition_sets *sets)
{
    const struct condition_table *table = &plan->conditions;
    for (size_t i = 0; i < table->conditions.count; i++) {
        if (relevant & CONDITION_BIT(i) &&
            conditioned_why_unsupported(plan, scenario, test_case, i))
            relevant &= ~CONDITION_BIT(i);
    }
    for (size_t i = 0; i < table->covering.count; i++) {
        condition_set set = table->covering.items[i] & relevant;
        if (set && !add_once(sets, set))
            return false;
    }
    return true;
}

bool conditioned_choose(struct plan *plan, const struct run_options *options,
                        const struct scenario *scenario, const struct scenario_case *test_case,
                        condition_sets *sets, struct error *error)
{
    if (options->conditions.count == 0)
        return ARRAY_PUSH(sets, 0) || FAIL_MEMORY(error);
    condition_set relevant =
        condition_set_for(&plan->conditions, scenario, plan_is_shipped(plan, scenario));
    // A scenario that the user chose runs under a condition that they named, whatever its subjects.
    bool is_chosen = options->selectors.count + options->ids.count > 0;
    for (size_t i = 0; i < options->conditions.count; i++) {
        const char *name = options->conditions.items[i];
        condition_set set = 0;
        if (strcmp(name, CONDITION_ALL) == 0) {
            if (!add_covering(plan, scenario, test_case, relevant, sets))
                return FAIL_MEMORY(error);
            continue;
        }
        if (!condition_set_parse(&plan->conditions, name, &set, error))
            return false;
        if ((is_chosen || !set || set & relevant) && !add_once(sets, set))
            return FAIL_MEMORY(error);
    }
    return true;
}

const char *conditioned_name_to_rerun(const struct job *job)
{
    if (job->causes)
        return job->caused_by;
    if (job->caused_by && strcmp(job->caused_by, ROW_CAUSED_BY_NONE) == 0)
        return "";
    const char *name = job->target->plain ? job->target->condition : job->condition;
    return name ? name : "";
}
