// Maps the ids in a trace to indexes, quickly enough to be asked for each event. Starts zeroed.
#ifndef NETTRACE_ID_TABLE_H
#define NETTRACE_ID_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ID_TABLE_NONE UINT32_MAX

struct id_slot {
    uint64_t id;
    uint32_t index;
    bool used;
};

struct id_table {
    struct id_slot *slots;
    size_t count;
    size_t capacity; // a power of two
};

// The id's slot, or the unused one where it belongs. The table must have slots.
static inline struct id_slot *id_table_probe(const struct id_table *table, uint64_t id)
{
    for (size_t i = (size_t)(id * 0x9e3779b97f4a7c15 >> 40);; i++) {
        struct id_slot *slot = &table->slots[i & (table->capacity - 1)];
        if (!slot->used || slot->id == id)
            return slot;
    }
}

static inline uint32_t id_table_get(const struct id_table *table, uint64_t id)
{
    if (table->count == 0)
        return ID_TABLE_NONE;
    const struct id_slot *slot = id_table_probe(table, id);
    return slot->used ? slot->index : ID_TABLE_NONE;
}

// Putting ID_TABLE_NONE removes an id. False when memory runs out.
bool id_table_put(struct id_table *table, uint64_t id, uint32_t index);
// Frees the slots; the table can be used again.
void id_table_clear(struct id_table *table);

#endif
