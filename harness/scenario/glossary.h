// The names that scenarios and targets may use: rules, capabilities and catalogued events.
#ifndef SCENARIO_GLOSSARY_H
#define SCENARIO_GLOSSARY_H

#include "base/home.h"
#include "catalogue/catalogue.h"
#include "scenario/rules.h"

struct glossary {
    struct home home;
    struct catalogue catalogue;
    struct catalogue agent_events; // for checking names, and never for decoding
    const struct node *verbs;      // a mapping of the protocol's verbs to their keys
    rule_array rules;
    const struct node *capabilities; // a mapping of names to meanings
    struct arena arena;
};

// Starts from a zeroed struct. Free it even after a failure.
bool glossary_load(struct glossary *glossary, struct error *error);
void glossary_free(struct glossary *glossary);

const struct rule *glossary_find_rule(const struct glossary *glossary, const char *id);
// These check one name or a list of them, and add them to `names`.
bool glossary_add_rules(const struct glossary *glossary, const struct node *node,
                        struct arena *arena, struct names *names, struct error *error);
bool glossary_add_capabilities(const struct glossary *glossary, const struct node *node,
                               struct arena *arena, struct names *names, struct error *error);

// The capabilities that a target must have, and must lack, for something to apply to it.
struct gate {
    struct names needed;
    struct names excluded;
};

// Adds the mapping's `needed_key` and its `unless`.
bool gate_parse(const struct glossary *glossary, const struct node *mapping, const char *needed_key,
                struct arena *arena, struct gate *gate, struct error *error);
// The first capability that keeps the gate shut, or NULL if it is open.
const char *gate_obstacle(const struct gate *gate, const struct names *capabilities);

#endif
