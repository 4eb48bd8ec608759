// Remembers which stacks a trace has written. It has a fixed size and starts afresh when it is
// full, which is safe: a forgotten stack is written again under a new id.
#ifndef EP_STACK_TABLE_H
#define EP_STACK_TABLE_H

#include <stddef.h>
#include <stdint.h>

enum {
    EP_STACK_TABLE_BUCKETS = 8192, // a power of two
    EP_STACK_TABLE_STACKS = EP_STACK_TABLE_BUCKETS / 2,
    EP_STACK_TABLE_FRAMES = 64 * 1024,
};

typedef struct {
    uint32_t id;
    uint32_t first_frame;
    uint32_t frame_count;
} ep_known_stack;

typedef struct {
    uint32_t stack_count;
    uint32_t frame_count;
    uint16_t buckets[EP_STACK_TABLE_BUCKETS]; // 0, or 1 + an index into `stacks`
    ep_known_stack stacks[EP_STACK_TABLE_STACKS];
    uintptr_t frames[EP_STACK_TABLE_FRAMES];
} ep_stack_table;

void ep_stack_table_clear(ep_stack_table *table);
// Returns the id that the stack has, giving it `new_id` if it has none.
uint32_t ep_stack_table_intern(ep_stack_table *table, const uintptr_t *frames, size_t count,
                               uint32_t new_id);

#endif
