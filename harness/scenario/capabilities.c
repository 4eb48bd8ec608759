#include "scenario/capabilities.h"

#include "base/suggest.h"

#include <stdlib.h>
#include <string.h>

static const char opposite_prefix[] = "no.";

const struct node *capabilities_load(const char *path, struct arena *arena, struct error *error)
{
    const struct node *document = node_load(path, arena, error);
    if (!document || !node_require(document, "groups", error))
        return NULL;
    const struct node *groups = node_get(document, "groups");
    if (!node_expect_mapping(groups, error))
        return NULL;
    for (size_t i = 0; i < groups->count; i++) {
        if (!node_expect_mapping(groups->items[i], error))
            return NULL;
    }
    return document;
}

bool capability_at(const struct definitions *definitions, size_t index,
                   struct capability *capability)
{
    const struct node *groups = node_get(definitions->capabilities, "groups");
    for (size_t i = 0; i < groups->count; i++) {
        const struct node *group = groups->items[i];
        if (index >= group->count) {
            index -= group->count;
            continue;
        }
        const struct node *entry = group->items[index];
        const struct node *means = node_get(entry, "means");
        *capability = (struct capability){.name = group->keys[index]->text,
                                          .group = groups->keys[i]->text,
                                          .starts_group = index == 0,
                                          .description = means ? means->text : entry->text,
                                          .includes = node_get(entry, "includes")};
        return true;
    }
    return false;
}

static bool find(const struct definitions *definitions, const char *name, struct capability *found)
{
    const struct node *groups = node_get(definitions->capabilities, "groups");
    size_t index = 0;
    for (size_t i = 0; i < groups->count; i++) {
        for (size_t j = 0; j < groups->items[i]->count; j++, index++) {
            if (strcmp(groups->items[i]->keys[j]->text, name) == 0)
                return capability_at(definitions, index, found);
        }
    }
    return false;
}

const char *capability_description(const struct definitions *definitions, const char *name)
{
    struct capability capability;
    return find(definitions, name, &capability) ? capability.description : NULL;
}

// The members of the set that `item` names, or else `item` itself. NULL if it is no capability.
static const struct node *expand(const struct definitions *definitions, const struct node *item,
                                 struct error *error)
{
    const char *name = "";
    if (!node_as_text(item, &name, error))
        return NULL;
    struct capability capability;
    if (find(definitions, name, &capability))
        return capability.includes ? capability.includes : item;
    if (text_starts_with(name, "x.") ||
        node_contains(node_get(definitions->capabilities, "retired"), name))
        return item;
    struct suggestion suggestion = {.typed = name};
    for (size_t i = 0; capability_at(definitions, i, &capability); i++)
        suggestion_offer(&suggestion, capability.name);
    node_error(item, error, "unknown capability '%s'%s", name,
               suggestion.best ? "" : "; begin your own with 'x.'");
    suggestion_add_to_error(&suggestion, error);
    return NULL;
}

bool definitions_add_capabilities(const struct definitions *definitions, const struct node *node,
                                  struct arena *arena, struct names *names, struct error *error)
{
    ARRAY_OF(const struct node *) expanded = {0};
    bool added = true;
    for (size_t i = 0; added && i < node_item_count(node); i++) {
        const struct node *members = expand(definitions, node_item(node, i), error);
        added = members != NULL;
        for (size_t j = 0; added && j < node_item_count(members); j++)
            added = ARRAY_PUSH(&expanded, node_item(members, j)) || FAIL_MEMORY(error);
    }
    struct node list = {.kind = NODE_LIST, .count = expanded.count, .items = expanded.items};
    added = added && node_add_names(&list, arena, names, error);
    free(expanded.items);
    return added;
}

static bool is_negation_of(const char *negation, const char *name)
{
    return text_starts_with(negation, opposite_prefix) &&
           strcmp(negation + strlen(opposite_prefix), name) == 0;
}

bool capabilities_are_opposite(const char *first, const char *second)
{
    return is_negation_of(first, second) || is_negation_of(second, first);
}

void capability_explain_unmet(struct text *out, const struct definitions *definitions,
                              const struct names *capabilities, const char *name)
{
    bool has_it = names_contain(capabilities, name);
    text_format(out, "%s %s", has_it ? "only for targets without" : "needs", name);
    const char *description = capability_description(definitions, name);
    if (description)
        text_format(out, ": %s %s", has_it ? "this runtime" : "a runtime that", description);
}
