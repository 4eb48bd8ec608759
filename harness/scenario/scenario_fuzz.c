// Takes the input as a scenario, and as a file of rules.
#include "check/judge.h"
#include "scenario/rules.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static struct definitions definitions;
    struct error error;
    if (!definitions.capabilities && !definitions_load(&definitions, &error))
        abort();
    struct arena arena = {0};
    struct scenario scenario;
    const struct node *document =
        node_parse("fuzz.yaml", (const char *)bytes, size, &arena, &error);
    rule_array rules = {0};
    if (document) {
        scenario_parse(&(struct loader){&definitions, &arena, check_kinds}, "fuzz", document,
                       &scenario, &error);
        rules_parse(&rules, document, &error);
    }
    rules_free(&rules);
    arena_free(&arena);
    return 0;
}
