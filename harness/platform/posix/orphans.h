// The children that this process started itself. Any other child is an adopted orphan.
#ifndef PLATFORM_POSIX_ORPHANS_H
#define PLATFORM_POSIX_ORPHANS_H

#include <stdbool.h>
#include <sys/types.h>

// False when memory runs out.
bool orphans_add_own_child(pid_t child);
void orphans_remove_own_child(pid_t child);

#endif
