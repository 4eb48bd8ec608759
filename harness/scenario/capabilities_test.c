#include "check/judge.h"
#include "scenario/basic_capabilities.h"
#include "scenario/capabilities.h"
#include "scenario/suite.h"
#include "scenario/test_scenario.h"

TestSuite(capabilities, .timeout = 120);

typedef void gate_visitor(const struct requirements *gate, const char *scenario);

static void visit_shipped_gates(gate_visitor *visit)
{
    struct suite suite = {0};
    struct error error;
    cr_assert(suite_load(&suite, test_definitions(), check_kinds, &(string_array){0}, &error), "%s",
              error.message);
    cr_assert_gt(suite.scenarios.count, 100);
    for (size_t i = 0; i < suite.scenarios.count; i++) {
        const struct scenario *scenario = &suite.scenarios.items[i];
        for (size_t j = 0; j < scenario->case_count; j++) {
            const struct scenario_case *test_case = &scenario->cases[j];
            visit(&test_case->requirements, scenario->id);
            for (size_t k = 0; k < test_case->step_count; k++)
                visit(&test_case->steps[k].requirements, scenario->id);
            for (size_t k = 0; k < test_case->expectation_count; k++)
                visit(&test_case->expectations[k].requirements, scenario->id);
        }
    }
    suite_free(&suite);
}

static bool is_a_limit(const char *name)
{
    struct capability capability;
    for (size_t i = 0; capability_at(test_definitions(), i, &capability); i++) {
        if (strcmp(capability.name, name) == 0)
            return text_starts_with(capability.group, "Configuration and limits");
    }
    return false;
}

static void expect_no_feature_excluded(const struct requirements *gate, const char *scenario)
{
    // Its one step that needs no `no.` capability holds with the feature too.
    if (strcmp(scenario, "ipc/unsupported-commands") == 0)
        return;
    for (size_t i = 0; i < gate->excluded.count; i++) {
        const char *name = gate->excluded.items[i];
        cr_expect(is_a_limit(name) || names_contain(&basic_capabilities, name),
                  "%s says `unless: %s`, so leaving that out can fail it; require no.%s", scenario,
                  name, name);
    }
}

Test(capabilities, leaving_out_a_feature_turns_no_shipped_check_on)
{
    visit_shipped_gates(expect_no_feature_excluded);
}

static struct map used;

static void note_names(const struct names *names)
{
    for (size_t i = 0; i < names->count; i++)
        cr_assert(map_insert(&used, names->items[i], strlen(names->items[i]), 0));
}

static void note_gate(const struct requirements *gate, const char *scenario)
{
    (void)scenario;
    note_names(&gate->needed);
    note_names(&gate->excluded);
}

Test(capabilities, the_suite_uses_each_one_and_each_member_of_a_set_exists)
{
    visit_shipped_gates(note_gate);
    // Only a known failure names the first, and only examples/real-tools the second.
    note_names(&(struct names){(const char *[]){"gc.segments", "counters.runtime"}, 2});
    struct capability capability;
    for (size_t i = 0; capability_at(test_definitions(), i, &capability); i++) {
        cr_expect(capability.includes || map_find(&used, capability.name, strlen(capability.name)),
                  "no scenario uses %s", capability.name);
        for (size_t j = 0; j < node_item_count(capability.includes); j++) {
            const char *member = node_item(capability.includes, j)->text;
            cr_expect(capability_description(test_definitions(), member), "%s", member);
        }
    }
    map_free(&used);
}
