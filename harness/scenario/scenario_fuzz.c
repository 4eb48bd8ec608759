// Takes the input as a scenario, a workload or a matrix of explore, and a file of rules.
#include "check/judge.h"
#include "explore/data.h"
#include "scenario/rules.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void try_scenario(struct loader *loader, const struct node *document)
{
    struct scenario scenario;
    struct error error;
    if (scenario_parse(loader, "fuzz", document, &scenario, &error) && scenario.case_count > 0)
        workload_validate(
            &(struct workload){.name = "fuzz", .scenario = &scenario, .test_case = scenario.cases},
            &error);
}

static void try_matrix(struct loader *loader, const struct node *document, size_t choice)
{
    struct matrix matrix = {.name = "fuzz"};
    struct error error;
    if (!matrix_parse(&matrix, document, &error))
        return;
    const struct node *rows = node_get(document, "left-out");
    for (size_t i = 0; i < node_item_count(rows); i++)
        matrix_parse_exclusion(&matrix, node_item(rows, i), &(struct matrix_exclusion){0}, &error);
    struct matrix_cell cell = {.matrix = &matrix};
    for (size_t i = 0; i < matrix.axis_count; i++)
        cell.values[i] = (uint8_t)(choice % matrix.axes[i].values->count);
    const struct node *expanded = matrix_expand(&cell, loader->arena, &error);
    if (expanded)
        try_scenario(loader, expanded);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static struct definitions definitions;
    struct error error;
    if (!definitions.capabilities && !definitions_load(&definitions, &error))
        abort();
    struct arena arena = {0};
    const struct node *document =
        node_parse("fuzz.yaml", (const char *)bytes, size, &arena, &error);
    rule_array rules = {0};
    if (document) {
        struct loader loader = {&definitions, &arena, check_kinds};
        try_scenario(&loader, document);
        try_matrix(&loader, document, size);
        rules_parse(&rules, document, &error);
    }
    rules_free(&rules);
    arena_free(&arena);
    return 0;
}
