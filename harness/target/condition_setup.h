// Works out what one condition changes in one target, and makes the files that it needs.
#ifndef TARGET_CONDITION_SETUP_H
#define TARGET_CONDITION_SETUP_H

#include "target/condition_table.h"
#include "target/target.h"

// Refuses a definition with a mistake, whether or not a target would meet it.
bool condition_setup_check(const struct definitions *definitions, const struct node *definition,
                           struct arena *arena, struct error *error);
// Fills `overrides` (overrides.h) for a target that has been identified, or leaves it empty if the
// target cannot have the condition. It runs the condition's `fetch` if the cache has no good copy.
bool condition_setup(const struct definitions *definitions, const struct named_condition *condition,
                     const struct target *target, const struct record *hello,
                     struct record *overrides, struct error *error);
// Tells the user of each setting that the target has, but that its hello line shows to be ignored.
bool condition_warn_of_ineffective_settings(const struct condition_table *table,
                                            const struct target *target, const struct record *hello,
                                            struct error *error);

#endif
