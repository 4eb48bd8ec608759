// The `capabilities` and `without` of target files, each with the conditions under which it counts.
#ifndef TARGET_GRANTS_H
#define TARGET_GRANTS_H

#include "base/record.h"
#include "scenario/definitions.h"

struct grant {
    const char *name;
    const struct node *conditions; // a mapping, or NULL
    bool taken_away;
};

typedef ARRAY_OF(struct grant) grant_array;

// What is known of a target once it has started.
struct grant_facts {
    const char *version;
    const struct record *hello;
    const struct record *environment;
};

// Appends those of both keys of `settings`.
bool grants_parse(const struct node *settings, const struct definitions *definitions,
                  struct arena *arena, grant_array *grants, struct error *error);
// It starts from the basic capabilities, and later grants win, also over their opposites.
bool grants_apply(const grant_array *grants, const struct grant_facts *facts, struct arena *arena,
                  struct names *capabilities, struct error *error);

#endif
