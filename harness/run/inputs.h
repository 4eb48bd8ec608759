// The files besides its YAML that decide a scenario's outcome.
#ifndef RUN_INPUTS_H
#define RUN_INPUTS_H

#include "scenario/scenario.h"

// Hashes the contents of its C# files, its assemblies with their dependencies, its goldens with
// their variants, and each file that it names by an absolute path. Where they are does not count.
// False when memory runs out.
bool inputs_hash(const struct scenario *scenario, uint64_t *hash);

#endif
