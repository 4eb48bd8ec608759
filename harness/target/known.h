// The entries of known-failures files.
#ifndef TARGET_KNOWN_H
#define TARGET_KNOWN_H

#include "base/array.h"
#include "scenario/matcher.h"

struct known_failure {
    const struct node *place;
    const char *scenario;
    const char *target; // a glob, or NULL for any
    struct names cases; // globs; none for every case
    const struct node *versions;
    struct names checks;
    struct names may_also_fail;
    // What the failure of the first check must be like. Each may be empty or NULL.
    struct names kinds;
    struct conditions values;
    const char *actual;
    const char *reason;
};

typedef ARRAY_OF(struct known_failure) known_failures;

// Both append. The entries point into the arena.
bool known_parse(const struct node *document, struct arena *arena, known_failures *failures,
                 struct error *error);
bool known_load(const char *path, struct arena *arena, known_failures *failures,
                struct error *error);

bool known_fits_target(const struct known_failure *failure, const char *name, const char *version);
bool known_fits_case(const struct known_failure *failure, const char *scenario, const char *name);

#endif
