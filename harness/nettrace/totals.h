// Header compression starts anew in each event block, so any thread can decode one and add up what
// it holds, without the reader (totals.c). When the reader comes to the block, it checks the totals
// against what it knows by then, and adds them to its own (totals_apply.c).
//
// Totals only ever show that a block is sound. On any doubt the reader goes through the block event
// by event, so each violation and fault is found and worded in one place.
#ifndef NETTRACE_TOTALS_H
#define NETTRACE_TOTALS_H

#include "nettrace/state.h"

#include <stdatomic.h>

enum {
    TOTALS_METADATA_IDS = LIMIT_TYPES + 1 // a block with a higher id gets no totals
};

// What all threads share. The reader sets a type once its payloads need no thorough check.
struct totals_rules {
    bool is_v6;
    struct nettrace_options options;
    _Atomic(const struct nettrace_type *) *types; // by metadata id; may be NULL or out of date
};

// The events of a block that have one metadata id.
struct type_total {
    const struct nettrace_type *type; // by which their payloads were checked, or NULL
    uint32_t metadata_id;
    uint32_t count; // without the unchecked ones
    uint32_t undescribed_count;
    uint32_t fixed_size; // of every payload that fits, or UINT32_MAX
    bool is_used;
};

// The events of a block that one thread wrote. In format 6 it may only be their subject.
struct thread_total {
    uint64_t id;
    uint64_t first_timestamp, last_timestamp;
    uint64_t lost; // between the first and the last
    uint32_t first_sequence, last_sequence;
    uint32_t count;
    bool is_used;
};

// A payload that is left to the reader. Places count from the block's first event.
struct unchecked_payload {
    uint32_t metadata_id;
    uint32_t header, start, size;
};

// The ids in use other than 0, which stands for none.
struct id_range {
    uint32_t least_less_one, most;
};

struct slice {
    size_t first, end;
};

struct block_totals {
    uint64_t offset, size; // of its events
    bool is_sound;         // as far as the block alone can show; else only `types` is of use
    uint64_t last_sorted;  // the time of the last event that is marked as sorted, or 0
    struct id_range stacks, label_lists;
    struct slice types, threads, unchecked; // of the arrays below
};

// The totals of some blocks. Starts zeroed.
struct totals {
    ARRAY_OF(struct block_totals) blocks;
    ARRAY_OF(struct type_total) types;
    ARRAY_OF(struct thread_total) threads; // in order of appearance
    ARRAY_OF(struct unchecked_payload) unchecked;
};

// The totals of the block being added, which are kept between blocks only to save making room for
// them. Starts zeroed.
struct open_totals {
    ARRAY_OF(struct type_total) types; // by metadata id
    ARRAY_OF(struct thread_total) threads;
    struct id_table thread_places;
};

// Takes an event block's content, which INPUT_PADDING bytes must follow. It may add nothing.
void totals_add_block(struct totals *totals, struct open_totals *open,
                      const struct totals_rules *rules, struct cursor content, uint64_t offset);
void totals_clear(struct totals *totals);
void totals_free(struct totals *totals);
void totals_free_open(struct open_totals *open);

// Reads all the events of the reader's current block, which is that of `block`.
void totals_apply(struct nettrace_reader *reader, const struct totals_rules *rules,
                  const struct totals *totals, const struct block_totals *block);

#endif
