// A hash map from byte strings to numbers, which are usually indexes into the owner's array.
// A zeroed struct map is empty. It cannot be listed, so its order never reaches any output.
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include "base/arena.h"

#include <stdint.h>

struct map {
    struct map_slot *slots;
    struct map_entry *entries;
    size_t count;
    size_t capacity;
    struct arena keys;
};

// The value under a key, or NULL. The pointer is valid until the next insertion.
size_t *map_find(const struct map *map, const void *key, size_t key_size);
// As map_find, but a new key is copied in with the value `initial`. NULL when memory runs out.
size_t *map_insert(struct map *map, const void *key, size_t key_size, size_t initial);
// For a map that holds pointers by name instead of numbers. NULL if `name` is NULL or not there.
const void *map_find_pointer(const struct map *map, const char *name);
// The first pointer under a name stays. False if memory runs out, or `pointer` is NULL.
bool map_add_pointer(struct map *map, const char *name, const void *pointer);
void map_free(struct map *map);

// FNV-1a with a final mix. Shards rely on it, so it gives the same value in every release.
unsigned long long map_hash(const void *key, size_t key_size);
// Takes a word at a time, and may differ from one machine to another.
uint32_t map_quick_hash(const char *key, size_t key_size);

#endif
