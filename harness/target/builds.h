// The builds that a target file can name.
#ifndef TARGET_BUILDS_H
#define TARGET_BUILDS_H

#include "scenario/definitions.h"

// The names of the builds from `from` to `to`, such as dotnet@10.0.0 and dotnet@10, with whole
// versions, oldest first and with both ends. Previews are left out unless an end is one. It fetches
// no build, so a name may still be one that cannot be had.
bool builds_between(const struct definitions *definitions, const char *from, const char *to,
                    struct arena *arena, struct names *names, struct error *error);

#endif
