// What the invariants remember of a trace: rows of cells, by a 64-bit key.
#ifndef SEMANTIC_TABLE_H
#define SEMANTIC_TABLE_H

#include "semantic/invariants.h"

struct cell {
    uint32_t kind;   // of enum datum_kind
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
    unsigned char *slots;
    bool is_incomplete; // a row did not fit
};

// A row is valid until the table next changes. NULL if there is none.
struct table_row *table_find(const struct table *table, uint64_t key);
// A new row has unknown cells. `bytes_left` is the memory that all tables may still take.
// Without enough, it returns NULL and the table is incomplete.
struct table_row *table_insert(struct table *table, uint64_t key, uint64_t offset,
                               size_t *bytes_left);
void table_remove(struct table *table, uint64_t key);
// For each place below the capacity: a row, or NULL.
struct table_row *table_at(const struct table *table, size_t place);
// The table can be used again.
void table_clear(struct table *table, size_t *bytes_left);

#endif
