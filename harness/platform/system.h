// This process and its machine.
#ifndef PLATFORM_SYSTEM_H
#define PLATFORM_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>

struct system_traits {
    bool is_windows;
    const char *program_suffix;
    const char *path_separators;
    // What a target's environment starts with: variables that keep this process's values, and
    // variables that name the target's own folder. Both lists end with NULL.
    const char *const *inherited_variables;
    const char *const *folder_variables;
};

extern const struct system_traits system_traits;

// The first thing that main does. From then on the arguments are UTF-8, and the standard streams
// pass bytes unchanged.
void system_prepare(int *argc, char ***argv);
// NAME=VALUE, ending with NULL.
char *const *system_environment(void);
// The cores that this process may use.
size_t system_core_count(void);
// Bytes that nobody can guess.
bool system_random(void *bytes, size_t size);

#endif
