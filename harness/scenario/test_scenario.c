#include "scenario/test_scenario.h"

#include "check/judge.h"

const struct glossary *test_glossary(void)
{
    static struct glossary glossary;
    struct error error;
    if (!glossary.capabilities)
        cr_assert(glossary_load(&glossary, &error), "%s", error.message);
    return &glossary;
}

bool test_scenario(const char *content, struct scenario *scenario, struct error *error)
{
    const struct node *document = test_yaml(arena_format(&test_arena, "%s\ntitle: t", content));
    return scenario_parse(&(struct loader){test_glossary(), &test_arena, check_kinds}, "t",
                          document, scenario, error);
}

const struct scenario_case *test_case(const char *content)
{
    struct scenario scenario;
    struct error error;
    cr_assert(test_scenario(content, &scenario, &error), "%s", error.message);
    return &scenario.cases[0];
}
