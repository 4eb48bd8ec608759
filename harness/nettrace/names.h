// Makes the names of fields or labels unique.
#ifndef NETTRACE_NAMES_H
#define NETTRACE_NAMES_H

#include "base/arena.h"

// Renames each repeat of a name to NAME#2, NAME#3 and so on, so that every field or label can be
// told from its neighbours. `first` is in the first of `count` structs of `size` bytes each.
// False when memory runs out.
bool names_make_unique(const char **first, size_t count, size_t size, struct arena *arena);

#endif
