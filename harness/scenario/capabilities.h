// The capabilities of runtimes/capabilities.yaml: their groups, their descriptions, and the sets
// that stand for several of them.
#ifndef SCENARIO_CAPABILITIES_H
#define SCENARIO_CAPABILITIES_H

#include "scenario/definitions.h"

struct capability {
    const char *name;
    const char *group;           // its heading
    bool starts_group;           // it is the first under that heading
    const char *description;     // completes "a runtime that"
    const struct node *includes; // the members of a set, or NULL
};

// NULL on failure.
const struct node *capabilities_load(const char *path, struct arena *arena, struct error *error);
// Counts through all the groups, in order. False past the last one.
bool capability_at(const struct definitions *definitions, size_t index,
                   struct capability *capability);
// NULL for a user's own capability, and for a retired one.
const char *capability_description(const struct definitions *definitions, const char *name);
// Whether one is NAME and the other no.NAME.
bool capabilities_are_opposite(const char *first, const char *second);
// Says in words why the unmet requirement `name` makes a case unsupported.
void capability_explain_unmet(struct text *out, const struct definitions *definitions,
                              const struct names *capabilities, const char *name);

#endif
