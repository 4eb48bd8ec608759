#include "scenario/glossary.h"

#include "base/file.h"
#include "base/suggest.h"

#include <stdlib.h>

static bool load_agent(struct glossary *glossary, struct error *error)
{
    const char *data = glossary->home.data;
    const char *events = arena_format(&glossary->arena, "%s/fixtures/agent/agent.events", data);
    const char *verbs = arena_format(&glossary->arena, "%s/fixtures/agent/verbs.yaml", data);
    if (!events || !verbs)
        return FAIL_MEMORY(error);
    struct text content = {0};
    bool loaded = file_read_text(events, NODE_FILE_LIMIT, &content, error) &&
                  catalogue_parse(&glossary->agent_events, events, text_string(&content), error);
    text_free(&content);
    glossary->verbs = loaded ? node_load(verbs, &glossary->arena, error) : NULL;
    return glossary->verbs && node_expect_mapping(glossary->verbs, error);
}

bool glossary_load(struct glossary *glossary, struct error *error)
{
    if (!home_find(&glossary->home, error) || !catalogue_load(&glossary->catalogue, error))
        return false;
    const char *data = glossary->home.data;
    const char *rules = arena_format(&glossary->arena, "%s/scenarios", data);
    const char *capabilities =
        arena_format(&glossary->arena, "%s/runtimes/capabilities.yaml", data);
    if (!rules || !capabilities)
        return FAIL_MEMORY(error);
    glossary->capabilities = node_load(capabilities, &glossary->arena, error);
    return glossary->capabilities && node_expect_mapping(glossary->capabilities, error) &&
           load_agent(glossary, error) &&
           rules_load(&glossary->rules, rules, &glossary->arena, error);
}

void glossary_free(struct glossary *glossary)
{
    catalogue_free(&glossary->catalogue);
    catalogue_free(&glossary->agent_events);
    free(glossary->rules.items);
    arena_free(&glossary->arena);
}

const struct rule *glossary_find_rule(const struct glossary *glossary, const char *id)
{
    return rules_find(&glossary->rules, id);
}

bool glossary_add_rules(const struct glossary *glossary, const struct node *node,
                        struct arena *arena, struct names *names, struct error *error)
{
    if (!node_add_names(node, arena, names, error))
        return false;
    for (size_t i = 0; i < node_item_count(node); i++) {
        const struct node *item = node_item(node, i);
        if (glossary_find_rule(glossary, item->text))
            continue;
        struct suggestion suggestion = {.typed = item->text};
        for (size_t j = 0; j < glossary->rules.count; j++)
            suggestion_offer(&suggestion, glossary->rules.items[j].id);
        node_error(item, error, "unknown rule '%s'", item->text);
        suggestion_add_to_error(&suggestion, error);
        return false;
    }
    return true;
}

bool glossary_add_capabilities(const struct glossary *glossary, const struct node *node,
                               struct arena *arena, struct names *names, struct error *error)
{
    if (!node_add_names(node, arena, names, error))
        return false;
    for (size_t i = 0; i < node_item_count(node); i++) {
        const struct node *item = node_item(node, i);
        if (text_starts_with(item->text, "x.") || node_get(glossary->capabilities, item->text))
            continue;
        struct suggestion suggestion = {.typed = item->text};
        for (size_t j = 0; j < glossary->capabilities->count; j++)
            suggestion_offer(&suggestion, glossary->capabilities->keys[j]->text);
        node_error(item, error, "unknown capability '%s'%s", item->text,
                   suggestion.best ? "" : "; begin your own with 'x.'");
        suggestion_add_to_error(&suggestion, error);
        return false;
    }
    return true;
}

bool gate_parse(const struct glossary *glossary, const struct node *mapping, const char *needed_key,
                struct arena *arena, struct gate *gate, struct error *error)
{
    if (!glossary_add_capabilities(glossary, node_get(mapping, needed_key), arena, &gate->needed,
                                   error) ||
        !glossary_add_capabilities(glossary, node_get(mapping, "unless"), arena, &gate->excluded,
                                   error))
        return false;
    for (size_t i = 0; i < gate->needed.count; i++) {
        if (names_contain(&gate->excluded, gate->needed.items[i]))
            return NODE_FAIL(mapping, error, "this never runs: a target must both have and lack %s",
                             gate->needed.items[i]);
    }
    return true;
}

const char *gate_obstacle(const struct gate *gate, const struct names *capabilities)
{
    for (size_t i = 0; i < gate->needed.count; i++) {
        if (!names_contain(capabilities, gate->needed.items[i]))
            return gate->needed.items[i];
    }
    for (size_t i = 0; i < gate->excluded.count; i++) {
        if (names_contain(capabilities, gate->excluded.items[i]))
            return gate->excluded.items[i];
    }
    return NULL;
}
