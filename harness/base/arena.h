// Memory that is freed all at once. A zeroed struct arena is ready for use.
// Every function returns NULL when memory runs out.
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include "base/error.h"

#include <stddef.h>

struct arena {
    struct arena_block *newest;
    struct arena_cleanup *cleanups;
};

// Zeroed room for `count` items, aligned for any type. Not NULL for a count of 0.
void *arena_allocate(struct arena *arena, size_t count, size_t item_size);
// A copy of `size` bytes with a NUL after them.
char *arena_copy(struct arena *arena, const void *bytes, size_t size);
void *arena_copy_item(struct arena *arena, const void *item, size_t size);
char *arena_format(struct arena *arena, const char *format, ...) PRINTF_LIKE(2);
// Has arena_free call `release` first. If memory runs out, calls it now and returns false.
bool arena_on_free(struct arena *arena, void (*release)(void *), void *object);
// Frees everything; the arena can be used again.
void arena_free(struct arena *arena);

#endif
