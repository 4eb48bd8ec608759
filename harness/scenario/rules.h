// The rules that scenarios cite. They are YAML files whose names end in .rules, so that a search
// for scenarios passes them over. docs/rules.md has their format.
#ifndef SCENARIO_RULES_H
#define SCENARIO_RULES_H

#include "base/array.h"
#include "base/map.h"
#include "yaml/node.h"

struct rule {
    const char *id;
    const char *level; // MUST, SHOULD, varies or observed
    const char *text;
    const char *subject; // the title of its file
    // How the rule is known. At least one is not NULL.
    const char *measured, *read, *reasoned;
};

typedef struct {
    struct rule *items;
    size_t count, capacity;
    struct map places; // by id
} rule_array;

// Adds the rules of every file below `folder`. Their texts live in the arena.
bool rules_load(rule_array *rules, const char *folder, struct arena *arena, struct error *error);
bool rules_parse(rule_array *rules, const struct node *document, struct error *error);
const struct rule *rules_find(const rule_array *rules, const char *id);
void rules_free(rule_array *rules);

#endif
