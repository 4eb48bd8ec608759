// Maps the ids in a trace to indexes, quickly enough to be asked for each event. Starts zeroed.
#ifndef NETTRACE_ID_TABLE_H
#define NETTRACE_ID_TABLE_H

#include "base/array.h"

#include <stdint.h>

#define ID_TABLE_NONE UINT32_MAX

struct id_slot {
    uint64_t id;
    uint32_t index;
    bool used;
};

// Writers number stacks and metadata one after another, and ids that come so need no hashing.
struct id_table {
    uint64_t first;
    ARRAY_OF(uint32_t) in_order; // by id - first
    struct id_slot *slots;
    size_t slots_used;
    size_t capacity; // a power of two
};

// The id's slot, or the unused one where it belongs. The table must have slots.
static inline struct id_slot *id_table_probe(const struct id_table *table, uint64_t id)
{
    for (size_t i = (size_t)(id * 0x9e3779b97f4a7c15 >> 32);; i++) {
        struct id_slot *slot = &table->slots[i & (table->capacity - 1)];
        if (!slot->used || slot->id == id)
            return slot;
    }
}

static inline uint32_t id_table_get(const struct id_table *table, uint64_t id)
{
    if (id - table->first < table->in_order.count)
        return table->in_order.items[id - table->first];
    if (table->slots_used == 0)
        return ID_TABLE_NONE;
    const struct id_slot *slot = id_table_probe(table, id);
    return slot->used ? slot->index : ID_TABLE_NONE;
}

// Whether all the ids from `least` to `most` were put, one after another.
static inline bool id_table_has_run(const struct id_table *table, uint64_t least, uint64_t most)
{
    return least >= table->first && most - table->first < table->in_order.count;
}

// Removed ids may still count.
static inline size_t id_table_count(const struct id_table *table)
{
    return table->in_order.count + table->slots_used;
}

// For each place below id_table_places: the index of one id, or ID_TABLE_NONE.
uint32_t id_table_at(const struct id_table *table, size_t place);
size_t id_table_places(const struct id_table *table);
// Putting ID_TABLE_NONE removes an id. False when memory runs out.
bool id_table_put(struct id_table *table, uint64_t id, uint32_t index);
// Frees the slots; the table can be used again.
void id_table_clear(struct id_table *table);

#endif
