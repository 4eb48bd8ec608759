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
            grown.count++;
        }
    }
    free(table->slots);
    *table = grown;
    return true;
}

bool id_table_put(struct id_table *table, uint64_t id, uint32_t index)
{
    if (table->count >= table->capacity / 2 && !grow(table))
        return false;
    struct id_slot *slot = id_table_probe(table, id);
    table->count += !slot->used;
    *slot = (struct id_slot){id, index, true};
    return true;
}

void id_table_clear(struct id_table *table)
{
    free(table->slots);
    *table = (struct id_table){0};
}
