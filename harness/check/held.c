#include "check/inquiry.h"

#include "trace/keep.h"

#include <stdlib.h>

enum {
    // What an entry costs beside its bytes, in a table that has just doubled or on the heap.
    MAP_ENTRY_SIZE = 128,
    HEAP_BLOCK_SIZE = 32,
};

bool inquiry_spend(struct inquiry *inquiry, size_t size)
{
    inquiry->held_size += size;
    if (inquiry->held_size >> 20 < INQUIRY_HELD_LIMIT_MIB)
        return true;
    struct error error;
    node_error(inquiry->expectation->place, &error,
               "the check '%s' would have to hold more than %d MiB; select fewer events",
               inquiry->expectation->name, INQUIRY_HELD_LIMIT_MIB);
    result_error(inquiry->hearing->result, EXCUSE_HARNESS, error.message);
    inquiry->is_over = true;
    return false;
}

size_t inquiry_index(struct inquiry *inquiry, struct map *indexes, const void *key, size_t size)
{
    size_t count = indexes->count;
    const size_t *index = map_insert(indexes, key, size, count);
    if (!index)
        inquiry_check_memory(inquiry, false);
    return index && (*index < count || inquiry_spend(inquiry, size + MAP_ENTRY_SIZE)) ? *index
                                                                                      : SIZE_MAX;
}

bool inquiry_is_new_value(struct inquiry *inquiry, const struct nettrace_event *event,
                          const char *field)
{
    struct text *key = &inquiry->key;
    size_t known = inquiry->seen.count;
    if (!inquiry_read_key(inquiry, event, field, key))
        return false;
    if (inquiry->expectation->per != PER_TRACE)
        text_append_bytes(key, &inquiry->group, sizeof inquiry->group);
    return inquiry_check_memory(inquiry, !key->failed) &&
           inquiry_index(inquiry, &inquiry->seen, key->bytes, key->length) == known;
}

struct held_event *inquiry_hold(struct inquiry *inquiry, const struct nettrace_event *event)
{
    size_t size = sizeof(struct held_event) + nettrace_event_body_size(event);
    if (!inquiry_spend(inquiry, size + HEAP_BLOCK_SIZE))
        return NULL;
    struct held_event *held = malloc(size);
    if (held) {
        held->event = *event;
        held->next = NULL;
        held->event.label_count = 0;
        nettrace_event_move(&held->event, (uint64_t *)(held + 1), NULL);
    }
    inquiry_check_memory(inquiry, held != NULL);
    return held;
}

void inquiry_let_go(struct inquiry *inquiry, struct held_event *held)
{
    inquiry->held_size -= sizeof *held + nettrace_event_body_size(&held->event) + HEAP_BLOCK_SIZE;
    free(held);
}

void *states_find(struct states *states, struct inquiry *inquiry, const void *key, size_t size)
{
    size_t index = inquiry_index(inquiry, &states->indexes, key, size);
    if (index < states->all.count)
        return states->all.items[index];
    if (index == SIZE_MAX || !inquiry_spend(inquiry, states->size))
        return NULL;
    void *fresh = arena_allocate(&states->arena, 1, states->size);
    return inquiry_check_memory(inquiry, fresh && ARRAY_PUSH(&states->all, fresh)) ? fresh : NULL;
}

void *states_of_thread(struct states *states, struct inquiry *inquiry, uint64_t thread)
{
    if (!states->last || states->last_thread != thread)
        states->last = states_find(states, inquiry, &thread, sizeof thread);
    states->last_thread = thread;
    return states->last;
}

void states_free(struct states *states)
{
    map_free(&states->indexes);
    free(states->all.items);
    arena_free(&states->arena);
}
