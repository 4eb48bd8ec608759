// The names that scenarios and targets may use: rules, capabilities and catalogued events.
#ifndef SCENARIO_DEFINITIONS_H
#define SCENARIO_DEFINITIONS_H

#include "base/home.h"
#include "catalogue/catalogue.h"
#include "scenario/rules.h"
#include "semantic/invariants.h"

struct definitions {
    struct home home; // the folders of this installation
    struct catalogue catalogue;
    struct catalogue agent_events; // for checking names, and never for decoding
    const struct node *verbs;      // a mapping of the protocol's verbs to their keys
    struct invariants invariants;
    rule_array rules;
    bool has_rules;
    const struct node *capabilities; // see scenario/capabilities.h
    struct arena arena;
};

// Starts from a zeroed struct. Free it even after a failure.
bool definitions_load(struct definitions *definitions, struct error *error);
// For a worker, whose scenarios have been checked already. It then accepts the name of any rule.
bool definitions_load_without_rules(struct definitions *definitions, struct error *error);
void definitions_free(struct definitions *definitions);

// The node is the name of a check: SEMANTIC_PREFIX, and then the name of an invariant.
bool definitions_expect_invariant(const struct definitions *definitions, const struct node *node,
                                  struct error *error);
// These check one name or a list of them, and add them to `names`. A set of capabilities adds its
// members.
bool definitions_add_rules(const struct definitions *definitions, const struct node *node,
                           struct arena *arena, struct names *names, struct error *error);
bool definitions_add_capabilities(const struct definitions *definitions, const struct node *node,
                                  struct arena *arena, struct names *names, struct error *error);

// The capabilities that a target must have, and must lack, for something to apply to it.
struct requirements {
    struct names needed;
    struct names excluded;
};

// Adds the mapping's `needed_key` and its `unless`.
bool requirements_parse(const struct definitions *definitions, const struct node *mapping,
                        const char *needed_key, struct arena *arena,
                        struct requirements *requirements, struct error *error);
// The first capability that the target wrongly lacks or has, or NULL if it meets the requirements.
const char *requirements_first_unmet(const struct requirements *requirements,
                                     const struct names *capabilities);

#endif
