#include "base/map.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// The table holds only these, so that a search seldom leaves the processor's cache.
struct map_slot {
    uint32_t hash;
    uint32_t number; // of the entry, from 1; 0 if the slot is empty
};

struct map_entry {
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

uint32_t map_quick_hash(const char *key, size_t key_size)
{
    uint64_t hash = key_size;
    uint64_t word;
    for (; key_size >= sizeof word; key += sizeof word, key_size -= sizeof word) {
        memcpy(&word, key, sizeof word);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15ULL;
        hash ^= hash >> 32;
    }
    for (word = 0; key_size > 0; key_size--)
        word = word << 8 | (unsigned char)*key++;
    return (uint32_t)((hash ^ word ^ word >> 29) * 0x9e3779b97f4a7c15ULL >> 32);
}

// The key's slot, or the empty one where it belongs.
static struct map_slot *probe(const struct map *map, uint32_t hash, const void *key,
                              size_t key_size)
{
    for (size_t i = hash;; i++) {
        struct map_slot *slot = &map->slots[i & (map->capacity - 1)];
        if (slot->number == 0)
            return slot;
        const struct map_entry *entry = &map->entries[slot->number - 1];
        if (slot->hash == hash && entry->key_size == key_size &&
            memcmp(entry->key, key, key_size) == 0)
            return slot;
    }
}

static bool grow(struct map *map)
{
    size_t capacity = map->capacity ? map->capacity * 2 : 16;
    if (capacity > UINT32_MAX / sizeof *map->entries)
        return false;
    struct map_entry *entries = realloc(map->entries, capacity / 2 * sizeof *entries);
    struct map_slot *slots = entries ? calloc(capacity, sizeof *slots) : NULL;
    map->entries = entries ? entries : map->entries;
    if (!slots)
        return false;
    for (size_t i = 0; i < map->capacity; i++) {
        size_t place = map->slots[i].hash & (capacity - 1);
        if (map->slots[i].number == 0)
            continue;
        while (slots[place].number != 0)
            place = (place + 1) & (capacity - 1);
        slots[place] = map->slots[i];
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
    const struct map_slot *slot = probe(map, map_quick_hash(key, key_size), key, key_size);
    return slot->number != 0 ? &map->entries[slot->number - 1].value : NULL;
}

size_t *map_insert(struct map *map, const void *key, size_t key_size, size_t initial)
{
    if (map->count >= map->capacity / 2 && !grow(map))
        return NULL;
    uint32_t hash = map_quick_hash(key, key_size);
    struct map_slot *slot = probe(map, hash, key, key_size);
    if (slot->number == 0) {
        const char *copy = arena_copy(&map->keys, key, key_size);
        if (!copy)
            return NULL;
        map->entries[map->count++] = (struct map_entry){copy, key_size, initial};
        *slot = (struct map_slot){hash, (uint32_t)map->count};
    }
    return &map->entries[slot->number - 1].value;
}

const void *map_find_pointer(const struct map *map, const char *name)
{
    const size_t *value = name ? map_find(map, name, strlen(name)) : NULL;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): map_add_pointer stored a pointer
    return value ? (const void *)*value : NULL;
}

bool map_add_pointer(struct map *map, const char *name, const void *pointer)
{
    return pointer && map_insert(map, name, strlen(name), (uintptr_t)pointer);
}

void map_free(struct map *map)
{
    free(map->slots);
    free(map->entries);
    arena_free(&map->keys);
    *map = (struct map){0};
}
