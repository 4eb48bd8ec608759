// process.c says which children are no strays.
#ifndef PLATFORM_POSIX_STRAYS_H
#define PLATFORM_POSIX_STRAYS_H

#include <stdbool.h>
#include <sys/types.h>

// False when memory runs out.
bool strays_spare(pid_t child);
void strays_forget(pid_t child);

#endif
