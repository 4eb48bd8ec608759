// Splits a NetTrace stream of format 4 into its objects, and writes them again with other rows.
#ifndef SEED_BLOCKS_H
#define SEED_BLOCKS_H

#include "base/array.h"
#include "base/text.h"
#include "nettrace/cursor.h"

enum block_kind {
    BLOCK_OTHER,
    BLOCK_EVENTS,
    BLOCK_METADATA,
    BLOCK_SEQUENCE_POINT,
};

struct block {
    enum block_kind kind;
    size_t size;           // of the whole object
    struct cursor opening; // up to its size; all of it, if it is no block
    struct cursor content;
};

struct block_row {
    uint32_t metadata_id, sequence, processor, stack_id;
    uint64_t capture_thread, thread, timestamp;
    uint8_t activities[32];
    bool is_sorted;
    uint8_t *payload;
    size_t payload_size;
};

typedef ARRAY_OF(struct block_row) row_array;

// Finds the object at the start of `bytes`, which is `offset` bytes into the stream. False until
// all of it is there.
bool block_find(const struct text *bytes, uint64_t offset, struct block *block);
// The payloads stay in the block.
bool block_read_rows(const struct block *block, row_array *rows);
// `offset` is that of the end of `out` in its stream. With NULL for `rows`, the content is kept.
void block_write(const struct block *block, const row_array *rows, uint64_t offset,
                 struct text *out);

#endif
