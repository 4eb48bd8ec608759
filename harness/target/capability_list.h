// The `capabilities` and `without` of target files, each with the conditions under which it counts.
#ifndef TARGET_CAPABILITY_LIST_H
#define TARGET_CAPABILITY_LIST_H

#include "base/record.h"
#include "scenario/definitions.h"

struct capability_entry {
    const char *name;
    const struct node *conditions; // a mapping, or NULL
    bool is_removed;
};

typedef ARRAY_OF(struct capability_entry) capability_list;

// What is known of a target once it has started.
struct target_facts {
    const char *version;
    const struct record *hello;
    const struct record *environment; // NULL where `env` means something else
};

// Whether the `versions`, `hello`, `env` and `setting` of a mapping all hold.
bool target_facts_test(const struct node *conditions, const struct target_facts *facts, bool *hold,
                       struct error *error);
// Appends those of both keys of `settings`.
bool capability_list_parse(const struct node *settings, const struct definitions *definitions,
                           struct arena *arena, capability_list *declared, struct error *error);
// It starts from the basic capabilities, and later entries win, also over their opposites.
bool capability_list_apply(const capability_list *declared, const struct target_facts *facts,
                           struct arena *arena, struct names *capabilities, struct error *error);

#endif
