#include "stack_table.h"

#include <string.h>

void ep_stack_table_clear(ep_stack_table *table)
{
    table->stack_count = table->frame_count = 0;
    memset(table->buckets, 0, sizeof table->buckets);
}

static size_t home_bucket(const uintptr_t *frames, size_t count)
{
    uint64_t hash = count;
    for (size_t i = 0; i < count; i++)
        hash = ((hash << 23 | hash >> 41) ^ frames[i]) * UINT64_C(0x9E3779B97F4A7C15);
    return (size_t)(hash >> 40) % EP_STACK_TABLE_BUCKETS;
}

uint32_t ep_stack_table_intern(ep_stack_table *table, const uintptr_t *frames, size_t count,
                               uint32_t new_id)
{
    size_t size = count * sizeof *frames;
    size_t home = home_bucket(frames, count);
    size_t bucket = home;
    for (; table->buckets[bucket]; bucket = (bucket + 1) % EP_STACK_TABLE_BUCKETS) {
        const ep_known_stack *known = &table->stacks[table->buckets[bucket] - 1];
        if (known->frame_count == count &&
            memcmp(&table->frames[known->first_frame], frames, size) == 0)
            return known->id;
    }

    if (table->stack_count == EP_STACK_TABLE_STACKS ||
        table->frame_count + count > EP_STACK_TABLE_FRAMES) {
        ep_stack_table_clear(table);
        bucket = home;
    }
    memcpy(&table->frames[table->frame_count], frames, size);
    table->stacks[table->stack_count++] =
        (ep_known_stack){new_id, table->frame_count, (uint32_t)count};
    table->buckets[bucket] = (uint16_t)table->stack_count;
    table->frame_count += (uint32_t)count;
    return new_id;
}
