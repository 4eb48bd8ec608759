#include "scenario/rules.h"

#include "base/file.h"

#include <stdlib.h>
#include <string.h>

static bool parse_rule(const struct node *node, struct rule *rule, struct error *error)
{
    static const char *const keys[] = {"level", "says", "measured", "read", "reasoned", NULL};
    static const char *const levels[] = {"MUST", "SHOULD", "varies", "observed", NULL};
    unsigned level = 0;
    if (!node_expect_keys(node, keys, error) || !node_require(node, "level", error) ||
        !node_require(node, "says", error) ||
        !node_as_choice(node_get(node, "level"), levels, &level, error) ||
        !node_as_text(node_get(node, "says"), &rule->text, error) ||
        !node_as_text(node_get(node, "measured"), &rule->measured, error) ||
        !node_as_text(node_get(node, "read"), &rule->read, error) ||
        !node_as_text(node_get(node, "reasoned"), &rule->reasoned, error))
        return false;
    rule->level = levels[level];
    if (strcmp(rule->level, "observed") == 0 && !rule->measured)
        return NODE_FAIL(node, error, "say in 'measured' where %s was observed", rule->id);
    return rule->measured || rule->read || rule->reasoned ||
           NODE_FAIL(node, error, "say how %s is known: 'measured', 'read' or 'reasoned'",
                     rule->id);
}

bool rules_parse(rule_array *rules, const struct node *document, struct error *error)
{
    static const char *const keys[] = {"format", "title", "rules", NULL};
    const struct node *entries = node_get(document, "rules");
    const char *title = NULL;
    if (!node_expect_format(document, 1, error) || !node_expect_keys(document, keys, error) ||
        !node_require(document, "title", error) || !node_require(document, "rules", error))
        return false;
    if (!node_as_text(node_get(document, "title"), &title, error) ||
        !node_expect_mapping(entries, error))
        return false;
    for (size_t i = 0; i < entries->count; i++) {
        struct rule rule = {.id = entries->keys[i]->text, .subject = title};
        if (rules_find(rules, rule.id))
            return NODE_FAIL(entries->keys[i], error, "%s is defined twice", rule.id);
        if (!parse_rule(entries->items[i], &rule, error))
            return false;
        if (!ARRAY_PUSH(rules, rule) ||
            !map_insert(&rules->places, rule.id, strlen(rule.id), rules->count - 1))
            return FAIL_MEMORY(error);
    }
    return true;
}

bool rules_load(rule_array *rules, const char *folder, struct arena *arena, struct error *error)
{
    string_array paths = {0};
    bool loaded = file_list(folder, ".rules", arena, &paths, error);
    for (size_t i = 0; loaded && i < paths.count; i++) {
        const struct node *document = node_load(paths.items[i], arena, error);
        loaded = document && rules_parse(rules, document, error);
    }
    free(paths.items);
    return loaded;
}

const struct rule *rules_find(const rule_array *rules, const char *id)
{
    const size_t *place = map_find(&rules->places, id, strlen(id));
    return place ? &rules->items[*place] : NULL;
}

void rules_free(rule_array *rules)
{
    free(rules->items);
    map_free(&rules->places);
}
