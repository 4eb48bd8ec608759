#include "scenario/broken_rule.h"

#include <string.h>

// A case's checks, and then its steps.
struct item {
    const char *name;
    const struct node *rule; // may be NULL
};

static size_t count_items(const struct scenario_case *test_case)
{
    return test_case->expectation_count + test_case->step_count;
}

static struct item item_at(const struct scenario_case *test_case, size_t index)
{
    if (index < test_case->expectation_count) {
        const struct expectation *check = &test_case->expectations[index];
        return (struct item){check->name, node_get(check->source, "rule")};
    }
    const struct step *step = &test_case->steps[index - test_case->expectation_count];
    return (struct item){step_name(step), node_get(step->source, "rule")};
}

bool scenario_check_rule_keys(struct scenario *scenario, struct error *error)
{
    struct record cited = {0};
    bool is_valid = true;
    FOR_EACH(const struct scenario_case, test_case, scenario->cases, scenario->case_count) {
        for (size_t i = 0; is_valid && i < count_items(test_case); i++) {
            const struct node *rule = item_at(test_case, i).rule;
            is_valid = node_as_text(rule, NULL, error);
            if (is_valid && rule && !names_contain(&scenario->rules, rule->text))
                is_valid =
                    NODE_FAIL(rule, error, "%s is not among the scenario's `rules`", rule->text);
            if (rule)
                record_set(&cited, rule->text, "");
        }
    }
    for (size_t i = 0, uncited = 0; i < scenario->rules.count; i++) {
        if (!record_get(&cited, scenario->rules.items[i]))
            scenario->default_rule = uncited++ == 0 ? scenario->rules.items[i] : NULL;
    }
    is_valid = cited.failed ? FAIL_MEMORY(error) : is_valid;
    record_free(&cited);
    return is_valid;
}

const char *scenario_broken_rule(const struct scenario *scenario,
                                 const struct scenario_case *test_case, const char *check)
{
    // Steps can share a name, and then they must agree.
    const char *broken = NULL;
    for (size_t i = 0; i < count_items(test_case); i++) {
        struct item item = item_at(test_case, i);
        if (strcmp(item.name, check) != 0)
            continue;
        const char *rule = item.rule ? item.rule->text : scenario->default_rule;
        if (!rule || (broken && strcmp(broken, rule) != 0))
            return NULL;
        broken = rule;
    }
    return broken;
}
