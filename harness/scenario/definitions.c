#include "scenario/definitions.h"

#include "base/file.h"
#include "base/suggest.h"
#include "scenario/capabilities.h"

#include <stdlib.h>
#include <string.h>

bool definitions_load_without_rules(struct definitions *definitions, struct error *error)
{
    if (!home_find(&definitions->home, error) || !catalogue_load(&definitions->catalogue, error) ||
        !invariants_load(&definitions->invariants, error))
        return false;
    struct arena *arena = &definitions->arena;
    const char *data = definitions->home.data;
    const char *capabilities = arena_format(arena, "%s/runtimes/capabilities.yaml", data);
    const char *events = arena_format(arena, "%s/fixtures/agent/agent.events", data);
    const char *verbs = arena_format(arena, "%s/fixtures/agent/verbs.yaml", data);
    if (!capabilities || !events || !verbs)
        return FAIL_MEMORY(error);
    definitions->capabilities = capabilities_load(capabilities, arena, error);
    definitions->verbs = definitions->capabilities ? node_load(verbs, arena, error) : NULL;
    if (!definitions->verbs || !node_expect_mapping(definitions->verbs, error))
        return false;
    struct text content = {0};
    bool loaded = file_read_text(events, NODE_FILE_LIMIT, &content, error) &&
                  catalogue_parse(&definitions->agent_events, events, text_string(&content), error);
    text_free(&content);
    return loaded;
}

bool definitions_load(struct definitions *definitions, struct error *error)
{
    if (!definitions_load_without_rules(definitions, error))
        return false;
    const char *folder = arena_format(&definitions->arena, "%s/scenarios", definitions->home.data);
    if (!folder)
        return FAIL_MEMORY(error);
    definitions->has_rules = true;
    return rules_load(&definitions->rules, folder, &definitions->arena, error);
}

void definitions_free(struct definitions *definitions)
{
    catalogue_free(&definitions->catalogue);
    catalogue_free(&definitions->agent_events);
    invariants_free(&definitions->invariants);
    rules_free(&definitions->rules);
    arena_free(&definitions->arena);
}

bool definitions_expect_invariant(const struct definitions *definitions, const struct node *node,
                                  struct error *error)
{
    struct suggestion suggestion = {.typed = node->text + strlen(SEMANTIC_PREFIX)};
    if (invariants_find(&definitions->invariants, suggestion.typed))
        return true;
    ARRAY_FOR_EACH(const struct invariant, invariant, &definitions->invariants.all)
        suggestion_offer(&suggestion, invariant->name);
    return NODE_FAIL_SUGGEST(node, &suggestion, error, "there is no semantic invariant '%s'",
                             suggestion.typed);
}

bool definitions_add_rules(const struct definitions *definitions, const struct node *node,
                           struct arena *arena, struct names *names, struct error *error)
{
    if (!node_add_names(node, arena, names, error))
        return false;
    for (size_t i = 0; definitions->has_rules && i < node_item_count(node); i++) {
        const struct node *item = node_item(node, i);
        if (rules_find(&definitions->rules, item->text))
            continue;
        struct suggestion suggestion = {.typed = item->text};
        for (size_t j = 0; j < definitions->rules.count; j++)
            suggestion_offer(&suggestion, definitions->rules.items[j].id);
        return NODE_FAIL_SUGGEST(item, &suggestion, error, "unknown rule '%s'", item->text);
    }
    return true;
}

bool requirements_parse(const struct definitions *definitions, const struct node *mapping,
                        const char *needed_key, struct arena *arena,
                        struct requirements *requirements, struct error *error)
{
    if (!definitions_add_capabilities(definitions, node_get(mapping, needed_key), arena,
                                      &requirements->needed, error) ||
        !definitions_add_capabilities(definitions, node_get(mapping, "unless"), arena,
                                      &requirements->excluded, error))
        return false;
    struct map excluded = {0};
    bool is_valid = true;
    for (size_t i = 0; is_valid && i < requirements->excluded.count; i++) {
        const char *name = requirements->excluded.items[i];
        is_valid = map_add_pointer(&excluded, name, name) || FAIL_MEMORY(error);
    }
    for (size_t i = 0; is_valid && i < requirements->needed.count; i++) {
        if (map_find_pointer(&excluded, requirements->needed.items[i]))
            is_valid =
                NODE_FAIL(mapping, error, "this never runs: a target must both have and lack %s",
                          requirements->needed.items[i]);
    }
    map_free(&excluded);
    return is_valid;
}

const char *requirements_first_unmet(const struct requirements *requirements,
                                     const struct names *capabilities)
{
    for (size_t i = 0; i < requirements->needed.count; i++) {
        if (!names_contain(capabilities, requirements->needed.items[i]))
            return requirements->needed.items[i];
    }
    for (size_t i = 0; i < requirements->excluded.count; i++) {
        if (names_contain(capabilities, requirements->excluded.items[i]))
            return requirements->excluded.items[i];
    }
    return NULL;
}
