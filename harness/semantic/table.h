// What the invariants remember of a trace: rows of cells, by a 64-bit key.
#ifndef SEMANTIC_TABLE_H
#define SEMANTIC_TABLE_H

#include "semantic/invariants.h"

struct cell {
    uint32_t kind;   // of enum scalar_kind
    uint32_t writer; // the statement instance that set it
    union {
        int64_t integer;
        double real;
    };
};

struct table_row {
    uint64_t key;
    uint64_t offset; // of the event that made it, which is never 0; 0 in a free slot
    struct cell cells[];
};

// Start with `{.column_count = ...}`.
struct table {
    size_t column_count;
    size_t count, capacity;
    size_t room; // the count at which it grows
    unsigned char *slots;
    bool is_incomplete; // a row did not fit
};

static inline struct table_row *table_slot(const struct table *table, size_t place)
{
    size_t row_size = sizeof(struct table_row) + table->column_count * sizeof(struct cell);
    return (struct table_row *)(table->slots + (place & (table->capacity - 1)) * row_size);
}

static inline size_t table_first_place(uint64_t key)
{
    return (size_t)((key ^ key >> 32) * 0x9e3779b97f4a7c15 >> 32);
}

// The place of the key's row, or of the free slot where it belongs. There must be slots.
static inline size_t table_probe(const struct table *table, uint64_t key)
{
    size_t place = table_first_place(key);
    while (table_slot(table, place)->offset != 0 && table_slot(table, place)->key != key)
        place++;
    return place;
}

// A row is valid until the table next changes. NULL if there is none.
static inline struct table_row *table_find(const struct table *table, uint64_t key)
{
    if (table->count == 0)
        return NULL;
    struct table_row *row = table_slot(table, table_probe(table, key));
    return row->offset != 0 ? row : NULL;
}

// `bytes_left` is the memory that all tables may still take. Without enough, it returns false and
// the table is incomplete.
bool table_grow(struct table *table, size_t *bytes_left);

// A new row has unknown cells. NULL if the table cannot grow.
static inline struct table_row *table_insert(struct table *table, uint64_t key, uint64_t offset,
                                             size_t *bytes_left)
{
    if (table->count == table->room && !table_grow(table, bytes_left))
        return table_find(table, key);
    struct table_row *row = table_slot(table, table_probe(table, key));
    if (row->offset != 0)
        return row;
    row->key = key;
    row->offset = offset;
    for (size_t i = 0; i < table->column_count; i++)
        row->cells[i].kind = row->cells[i].writer = 0;
    table->count++;
    return row;
}

// Returns whether it was there.
bool table_remove(struct table *table, uint64_t key);
// For each place below the capacity: a row, or NULL.
struct table_row *table_at(const struct table *table, size_t place);
// The table can be used again.
void table_clear(struct table *table, size_t *bytes_left);

#endif
