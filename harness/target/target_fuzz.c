// Takes the input as a file of each kind that describes targets and their builds, as an agent's
// line, and as a target's name.
#include "behaviour/accepted.h"
#include "target/agent.h"
#include "target/condition_table.h"
#include "target/findings.h"
#include "target/name.h"
#include "target/target.h"
#include "target/version.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

// These keys name other files or commands, which the input must not choose.
static bool opens_files(const struct node *document)
{
    return node_get(document, "extends") || node_get(document, "known-failures") ||
           node_get(document, "build");
}

static int sign(int number)
{
    return (number > 0) - (number < 0);
}

static void try_name(const char *text, struct arena *arena)
{
    static const char other[] = "11.0.0-preview.3.25171.5";
    struct target_name name;
    struct error error;
    if (!target_name_parse(text, ".", arena, &name, &error) || !name.version)
        return;
    target_name_format(&name, other, arena);
    version_belongs_to(other, name.version);
    if (sign(version_order(name.version, other)) != -sign(version_order(other, name.version)))
        abort();
}

static void try_lists(const struct definitions *definitions, const struct node *document)
{
    struct error error;
    struct condition_table conditions = {0};
    condition_table_parse(&conditions, definitions, document, &error);
    condition_table_free(&conditions);

    struct accepted_changes accepted = {0};
    if (accepted_parse(&accepted, document, &error))
        accepted_apply(&accepted, &(struct behaviour_changes){0});
    accepted_free(&accepted);

    const struct node *findings = node_get(document, "findings");
    for (size_t i = 0; findings && findings->kind == NODE_MAPPING && i < findings->count; i++)
        findings_get(document, findings->keys[i], &(struct finding){0}, &error);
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
    if (document)
        try_lists(&definitions, document);
    if (document && !opens_files(document)) {
        struct target target;
        if (target_parse(&target, &definitions, "fuzz", document, &error))
            target_identify_as(&target, "fuzz", "10.0.12", &error);
        known_parse(&definitions, document, &arena, &target.known, &error);
        for (size_t i = 0; i < target.known.count; i++)
            known_fits_target(&target.known.items[i], "fuzz", "9.0.4");
        target_free(&target);
    }
    struct record fields = {0};
    const char *line = arena_copy(&arena, bytes, size);
    if (line) {
        agent_parse_line(line, &fields, &error);
        try_name(line, &arena);
    }
    record_free(&fields);
    arena_free(&arena);
    return 0;
}
