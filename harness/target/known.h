// The entries of known-failures files.
#ifndef TARGET_KNOWN_H
#define TARGET_KNOWN_H

#include "base/array.h"
#include "scenario/definitions.h"
#include "scenario/matcher.h"

// As an entry's `scenario`. Such an entry is for semantic invariants, and is never stale, since
// most cases do not show its defect.
#define KNOWN_EVERY_SCENARIO "*"

// One check that an entry expects to fail, and what its failure must be like.
struct known_check {
    const char *name;
    const struct node *place;
    bool is_intermittent; // it may pass, too
    // Each may be empty or NULL; all of them only in an entry of format 1.
    struct names kinds;
    struct field_matchers values;
    const char *actual;
    bool is_format_1; // so `actual` is from a message as it was worded then
};

struct known_failure {
    const struct node *place;
    const char *scenario;
    const char *target;      // a glob, or NULL for any
    struct names cases;      // globs; none for every case
    struct names conditions; // combinations, of which one must be in force; none for any
    const struct node *versions;
    struct names systems, processors; // `os` and `arch`: globs; none for any
    struct requirements requirements;
    struct known_check *checks;
    size_t check_count;
    const char *finding; // the id of the finding that gave the next three, or NULL
    const char *reason;
    const char *nature; // "defect", "by-design" or NULL
    const char *link;   // may be NULL
    // Places in the list: of this scenario's next entry or SIZE_MAX, and, in its first, of its
    // last.
    size_t next, last;
};

// A zeroed list is empty.
typedef struct {
    struct known_failure *items;
    size_t count, capacity;
    struct map first_places; // by scenario
} known_failures;

// False when memory runs out.
bool known_append(known_failures *failures, const known_failures *more);
// Leaves the list empty.
void known_free(known_failures *failures);

// Goes through a scenario's entries and those for every scenario, in the order of the list.
struct known_cursor {
    const known_failures *failures;
    size_t own, shared;
};
struct known_cursor known_of_scenario(const known_failures *failures, const char *scenario);
// NULL after the last.
const struct known_failure *known_next(struct known_cursor *cursor);

// Both append. The entries point into the arena.
bool known_parse(const struct definitions *definitions, const struct node *document,
                 struct arena *arena, known_failures *failures, struct error *error);
bool known_load(const struct definitions *definitions, const char *path, struct arena *arena,
                known_failures *failures, struct error *error);

// known_migrate.c: reads `check`, `may-also-fail` and the pins of an entry of format 1.
bool known_migrate_checks(const struct node *entry, struct arena *arena,
                          struct known_failure *failure, struct error *error);
// Calls `test` with each way in which today's `actual` may have been worded in format 1, until it
// returns true.
bool known_any_format_1_wording(const char *actual, bool (*test)(const char *old, const char *part),
                                const char *part);
// Whether the glob names a case that the scenario had when format 1 was written, and has no longer.
bool known_names_removed_case(const char *scenario, const char *glob);

// False for a matcher that accepts any value, and for one that asks only that a value be missing.
bool known_pin_is_specific(const struct matcher *pin);
// Reads `kind`, `values` and `actual`.
bool known_parse_pins(const struct node *node, struct arena *arena, struct known_check *check,
                      struct error *error);

bool known_fits_target(const struct known_failure *failure, const char *name, const char *version);
// An entry for some systems or processors does not fit a target that has not said which it has.
bool known_fits_machine(const struct known_failure *failure, const char *os, const char *arch);
bool known_is_for_every_scenario(const struct known_failure *failure);
// `condition` is the combination in force, which is empty for none.
bool known_fits_condition(const struct known_failure *failure, const char *condition);
// An entry for every scenario is for no case in particular, and does not fit.
bool known_fits_case(const struct known_failure *failure, const char *scenario, const char *name);

#endif
