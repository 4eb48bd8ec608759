// The parts of what --target takes: STEM, STEM:ARGUMENT, STEM:ARGUMENT@VERSION, or
// STEM@VERSION[/PLATFORM].
#ifndef TARGET_NAME_H
#define TARGET_NAME_H

#include "base/arena.h"

// A part that is not there is NULL.
struct target_name {
    const char *stem; // a shipped target or a file
    const char *argument;
    const char *version;
    const char *platform;
};

// A relative path in the name starts at `folder`. What exists there is a path, whatever it holds.
bool target_name_parse(const char *text, const char *folder, struct arena *arena,
                       struct target_name *name, struct error *error);
// The name with this version, if any, in place of its own. NULL when memory runs out.
const char *target_name_format(const struct target_name *name, const char *version,
                               struct arena *arena);

#endif
