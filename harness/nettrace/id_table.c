#include "nettrace/id_table.h"

#include <stdlib.h>

static bool grow(struct id_table *table)
{
    struct id_table grown = {.capacity = table->capacity ? table->capacity * 2 : 64};
    grown.slots = calloc(grown.capacity, sizeof *grown.slots);
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < table->capacity; i++) {
        const struct id_slot *slot = &table->slots[i];
        if (slot->used && slot->index != ID_TABLE_NONE) {
            *id_table_probe(&grown, slot->id) = *slot;
            grown.slots_used++;
        }
    }
    free(table->slots);
    table->slots = grown.slots;
    table->slots_used = grown.slots_used;
    table->capacity = grown.capacity;
    return true;
}

bool id_table_put(struct id_table *table, uint64_t id, uint32_t index)
{
    if (id_table_count(table) == 0)
        table->first = id;
    if (id - table->first < table->in_order.count) {
        table->in_order.items[id - table->first] = index;
        return true;
    }
    if (id - table->first == table->in_order.count && table->slots_used == 0)
        return ARRAY_PUSH(&table->in_order, index);
    if (table->slots_used >= table->capacity / 2 && !grow(table))
        return false;
    struct id_slot *slot = id_table_probe(table, id);
    table->slots_used += !slot->used;
    *slot = (struct id_slot){id, index, true};
    return true;
}

size_t id_table_places(const struct id_table *table)
{
    return table->in_order.count + table->capacity;
}

uint32_t id_table_at(const struct id_table *table, size_t place)
{
    if (place < table->in_order.count)
        return table->in_order.items[place];
    const struct id_slot *slot = &table->slots[place - table->in_order.count];
    return slot->used ? slot->index : ID_TABLE_NONE;
}

void id_table_clear(struct id_table *table)
{
    free(table->in_order.items);
    free(table->slots);
    *table = (struct id_table){0};
}
