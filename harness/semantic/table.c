// Open addressing with linear probing. A removal moves later rows back, so it needs no tombstones.
#include "semantic/table.h"

#include <stdlib.h>
#include <string.h>

static size_t row_size(const struct table *table)
{
    return sizeof(struct table_row) + table->column_count * sizeof(struct cell);
}

struct table_row *table_at(const struct table *table, size_t place)
{
    struct table_row *row = table_slot(table, place);
    return row->offset != 0 ? row : NULL;
}

bool table_grow(struct table *table, size_t *bytes_left)
{
    struct table grown = *table;
    grown.capacity = table->capacity > 0 ? 2 * table->capacity : 16;
    // A small table is kept sparse, since a collision costs a mispredicted branch.
    grown.room = grown.capacity <= 1024 ? grown.capacity / 8 : grown.capacity / 4 * 3;
    size_t size = grown.capacity * row_size(table);
    grown.slots = size <= *bytes_left ? calloc(size, 1) : NULL;
    if (!grown.slots) {
        table->is_incomplete = true;
        return false;
    }
    for (size_t i = 0; i < table->capacity; i++) {
        const struct table_row *row = table_at(table, i);
        if (row)
            memcpy(table_slot(&grown, table_probe(&grown, row->key)), row, row_size(table));
    }
    table_clear(table, bytes_left);
    *table = grown;
    *bytes_left -= size;
    return true;
}

bool table_remove(struct table *table, uint64_t key)
{
    if (table->count == 0)
        return false;
    size_t hole = table_probe(table, key), mask = table->capacity - 1;
    if (!table_at(table, hole))
        return false;
    for (size_t place = hole + 1; table_at(table, place); place++) {
        const struct table_row *row = table_slot(table, place);
        if (((place - table_first_place(row->key)) & mask) < place - hole)
            continue;
        memcpy(table_slot(table, hole), row, row_size(table));
        hole = place;
    }
    table_slot(table, hole)->offset = 0;
    table->count--;
    return true;
}

void table_clear(struct table *table, size_t *bytes_left)
{
    *bytes_left += table->capacity * row_size(table);
    free(table->slots);
    table->slots = NULL;
    table->count = table->capacity = table->room = 0;
}
