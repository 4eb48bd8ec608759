// This process and its machine.
#ifndef PLATFORM_SYSTEM_H
#define PLATFORM_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>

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
