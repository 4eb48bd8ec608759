// Open addressing with linear probing. A removal moves later rows back, so it needs no tombstones.
#include "semantic/table.h"

#include <stdlib.h>
#include <string.h>

static size_t row_size(const struct table *table)
{
    return sizeof(struct table_row) + table->column_count * sizeof(struct cell);
}

static struct table_row *slot_at(const struct table *table, size_t place)
{
    return (struct table_row *)(table->slots + (place & (table->capacity - 1)) * row_size(table));
}

static size_t first_slot(uint64_t key)
{
    return (size_t)((key ^ key >> 32) * 0x9e3779b97f4a7c15 >> 32);
}

// The place of the key's row, or of the free slot where it belongs.
static inline size_t probe(const struct table *table, uint64_t key)
{
    size_t place = first_slot(key);
    while (slot_at(table, place)->offset != 0 && slot_at(table, place)->key != key)
        place++;
    return place;
}

struct table_row *table_at(const struct table *table, size_t place)
{
    struct table_row *row = slot_at(table, place);
    return row->offset != 0 ? row : NULL;
}

struct table_row *table_find(const struct table *table, uint64_t key)
{
    return table->count > 0 ? table_at(table, probe(table, key)) : NULL;
}

static bool grow(struct table *table, size_t *bytes_left)
{
    struct table grown = *table;
    grown.capacity = table->capacity > 0 ? 2 * table->capacity : 4;
    size_t size = grown.capacity * row_size(table);
    grown.slots = size <= *bytes_left ? calloc(size, 1) : NULL;
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < table->capacity; i++) {
        const struct table_row *row = table_at(table, i);
        if (row)
            memcpy(slot_at(&grown, probe(&grown, row->key)), row, row_size(table));
    }
    table_clear(table, bytes_left);
    *table = grown;
    *bytes_left -= size;
    return true;
}

struct table_row *table_insert(struct table *table, uint64_t key, uint64_t offset,
                               size_t *bytes_left)
{
    struct table_row *row = table->capacity > 0 ? slot_at(table, probe(table, key)) : NULL;
    if (row && row->offset != 0)
        return row;
    if (!row || table->count >= table->capacity / 4 * 3) {
        if (!grow(table, bytes_left)) {
            table->is_incomplete = true;
            return NULL;
        }
        row = slot_at(table, probe(table, key));
    }
    *row = (struct table_row){key, offset};
    table->count++;
    return row;
}

void table_remove(struct table *table, uint64_t key)
{
    if (!table_find(table, key))
        return;
    size_t hole = probe(table, key), mask = table->capacity - 1;
    for (size_t place = hole + 1; table_at(table, place); place++) {
        const struct table_row *row = slot_at(table, place);
        if (((place - first_slot(row->key)) & mask) < place - hole)
            continue;
        memcpy(slot_at(table, hole), row, row_size(table));
        hole = place;
    }
    memset(slot_at(table, hole), 0, row_size(table));
    table->count--;
}

void table_clear(struct table *table, size_t *bytes_left)
{
    *bytes_left += table->capacity * row_size(table);
    free(table->slots);
    table->slots = NULL;
    table->count = table->capacity = 0;
}
