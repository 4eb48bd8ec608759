// Environment variables as a record, on their way from this process to one that it starts.
#ifndef TARGET_ENVIRONMENT_H
#define TARGET_ENVIRONMENT_H

#include "base/record.h"

// Sets PREFIX + NAME for each variable of this process.
void environment_add_own(struct record *variables, const char *prefix);
// NAME=VALUE for each, and then NULL. NULL when memory runs out, or ran out for the record.
const char **environment_list(const struct record *variables, struct arena *arena);

#endif
