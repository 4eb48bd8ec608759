// The entries of known-failures files.
#ifndef TARGET_KNOWN_H
#define TARGET_KNOWN_H

#include "base/array.h"
#include "scenario/definitions.h"
#include "scenario/matcher.h"

struct known_failure {
    const struct node *place;
    const char *scenario;
    const char *target; // a glob, or NULL for any
    struct names cases; // globs; none for every case
    const struct node *versions;
    struct names systems, processors; // `os` and `arch`: globs; none for any
    struct gate gate;
    struct names checks;
    struct names may_also_fail;
    // What the failure of the first check must be like. Each may be empty or NULL.
    struct names kinds;
    struct conditions values;
    const char *actual;
    const char *reason;
    const char *nature; // "defect", "by-design" or NULL
    const char *link;   // may be NULL
};

typedef ARRAY_OF(struct known_failure) known_failures;

// Both append. The entries point into the arena.
bool known_parse(const struct definitions *definitions, const struct node *document,
                 struct arena *arena, known_failures *failures, struct error *error);
bool known_load(const struct definitions *definitions, const char *path, struct arena *arena,
                known_failures *failures, struct error *error);

bool known_fits_target(const struct known_failure *failure, const char *name, const char *version);
// An entry for some systems or processors does not fit a target that has not said which it has.
bool known_fits_machine(const struct known_failure *failure, const char *os, const char *arch);
bool known_fits_case(const struct known_failure *failure, const char *scenario, const char *name);

#endif
