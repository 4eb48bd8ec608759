// Finds and loads the scenarios that a command line asks for.
#ifndef SCENARIO_SUITE_H
#define SCENARIO_SUITE_H

#include "base/file.h"
#include "base/map.h"
#include "scenario/scenario.h"

struct suite {
    ARRAY_OF(struct scenario) scenarios; // sorted by id
    struct map places;                   // in `scenarios`, by id
    string_array shipped_ids;            // selected or not
    bool is_whole;                       // every shipped scenario is selected
    struct arena arena;
};

// A selector is an id, a subject, a glob, a scenario file, a folder of them, or "-". With none, all
// the shipped scenarios are loaded. Starts from a zeroed struct; free it even after a failure.
bool suite_load(struct suite *suite, const struct definitions *definitions,
                const struct expectation_kind *const *kinds, const string_array *selectors,
                struct error *error);
void suite_free(struct suite *suite);
const struct scenario *suite_find(const struct suite *suite, const char *id);

#endif
