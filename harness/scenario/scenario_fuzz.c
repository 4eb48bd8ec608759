#include "check/judge.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static struct glossary glossary;
    struct error error;
    if (!glossary.capabilities && !glossary_load(&glossary, &error))
        abort();
    struct arena arena = {0};
    struct scenario scenario;
    const struct node *document =
        node_parse("fuzz.yaml", (const char *)bytes, size, &arena, &error);
    if (document)
        scenario_parse(&(struct loader){&glossary, &arena, check_kinds}, "fuzz", document,
                       &scenario, &error);
    arena_free(&arena);
    return 0;
}
