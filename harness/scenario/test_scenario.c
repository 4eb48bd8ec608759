#include "scenario/test_scenario.h"

#include "check/judge.h"

const struct definitions *test_definitions(void)
{
    static struct definitions definitions;
    struct error error;
    if (!definitions.capabilities)
        cr_assert(definitions_load(&definitions, &error), "%s", error.message);
    return &definitions;
}

bool test_scenario(const char *content, struct scenario *scenario, struct error *error)
{
    const struct node *document = test_yaml(arena_format(&test_arena, "%s\ntitle: t", content));
    return scenario_parse(&(struct loader){test_definitions(), &test_arena, check_kinds}, "t",
                          document, scenario, error);
}

const struct scenario_case *test_only_case(const char *content)
{
    struct scenario scenario;
    struct error error;
    cr_assert(test_scenario(content, &scenario, &error), "%s", error.message);
    return &scenario.cases[0];
}
