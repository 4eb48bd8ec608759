#include "base/map.h"

#include <stdlib.h>
#include <string.h>

struct map_slot {
    const char *key;
    size_t key_size;
    size_t value;
};

unsigned long long map_hash(const void *key, size_t key_size)
{
    const unsigned char *bytes = key;
    unsigned long long hash = 0xcbf29ce484222325ULL;
    for (size_t i = 0; i < key_size; i++)
        hash = (hash ^ bytes[i]) * 0x100000001b3ULL;
    hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15ULL;
    return hash ^ hash >> 32;
}

// The key's slot, or the empty one where it belongs.
static struct map_slot *probe(struct map_slot *slots, size_t capacity, const void *key,
                              size_t key_size)
{
    for (size_t i = (size_t)map_hash(key, key_size);; i++) {
        struct map_slot *slot = &slots[i & (capacity - 1)];
        if (!slot->key || (slot->key_size == key_size && memcmp(slot->key, key, key_size) == 0))
            return slot;
    }
}

static bool grow(struct map *map)
{
    size_t capacity = map->capacity ? map->capacity * 2 : 16;
    struct map_slot *slots = calloc(capacity, sizeof *slots);
    if (!slots)
        return false;
    for (size_t i = 0; i < map->capacity; i++) {
        const struct map_slot *old = &map->slots[i];
        if (old->key)
            *probe(slots, capacity, old->key, old->key_size) = *old;
    }
    free(map->slots);
    map->slots = slots;
    map->capacity = capacity;
    return true;
}

size_t *map_find(const struct map *map, const void *key, size_t key_size)
{
    if (map->count == 0)
        return NULL;
    struct map_slot *slot = probe(map->slots, map->capacity, key, key_size);
    return slot->key ? &slot->value : NULL;
}

size_t *map_insert(struct map *map, const void *key, size_t key_size, size_t initial)
{
    if (map->count >= map->capacity / 2 && !grow(map))
        return NULL;
    struct map_slot *slot = probe(map->slots, map->capacity, key, key_size);
    if (!slot->key) {
        *slot = (struct map_slot){arena_copy(&map->keys, key, key_size), key_size, initial};
        if (!slot->key)
            return NULL;
        map->count++;
    }
    return &slot->value;
}

void map_free(struct map *map)
{
    free(map->slots);
    arena_free(&map->keys);
    *map = (struct map){0};
}
