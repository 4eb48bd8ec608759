// The named conditions under which any scenario can run (docs/conditions.md). Several are combined
// by joining their names with a plus sign.
#ifndef TARGET_CONDITION_TABLE_H
#define TARGET_CONDITION_TABLE_H

#include "base/file.h"
#include "scenario/scenario.h"

#define CONDITION_ALL "all"
#define CONDITION_NONE "none"

enum {
    MOST_CONDITIONS = 64
};

// One bit for each entry of the table.
typedef uint64_t condition_set;
#define CONDITION_BIT(index) ((condition_set)1 << (index))

struct named_condition {
    const char *name;
    const char *means;
    const char *needs;       // completes "it needs", for a target that no alternative fits
    struct names matters_to; // subjects, and globs on ids
    struct names undone_by;  // globs on variables
    bool runs_own_code;      // so a user's C# can be loaded
    const struct node *definition;
};

struct condition_table {
    ARRAY_OF(struct named_condition) conditions;
    ARRAY_OF(condition_set) covering; // what `all` stands for
    const struct node *effects;       // of settings; see condition_setup.h
    struct arena arena;
};

// Loads the shipped file and then the others, whose conditions replace those of the same name.
// Starts from a zeroed struct; free it even after a failure.
bool condition_table_load(struct condition_table *table, const struct definitions *definitions,
                          const string_array *files, struct error *error);
// Adds the conditions of one file.
bool condition_table_parse(struct condition_table *table, const struct definitions *definitions,
                           const struct node *document, struct error *error);
void condition_table_free(struct condition_table *table);

// Reads a name such as server-gc+tiered. `none` is the empty set.
bool condition_set_parse(const struct condition_table *table, const char *name, condition_set *set,
                         struct error *error);
// The names in the table's order; empty for the empty set. NULL when memory runs out.
const char *condition_set_name(const struct condition_table *table, condition_set set,
                               struct arena *arena);
// Whether each condition of the combination `part` is in the combination `whole`.
bool condition_name_includes(const char *whole, const char *part);

// The conditions that can matter to the scenario. For a user's own they all can, unless it has
// a subject that one of them names.
condition_set condition_set_for(const struct condition_table *table,
                                const struct scenario *scenario, bool is_shipped);
// The variable with which the case undoes the condition, or NULL.
const char *condition_contradiction(const struct named_condition *condition,
                                    const struct scenario_case *test_case);

#endif
