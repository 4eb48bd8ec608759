// Keeps events and values for a check, within its memory limit.
#include "check/context.h"

#include "trace/event_copy.h"

#include <stdlib.h>

enum {
    // What an entry costs beside its bytes, in a table that has just doubled or on the heap.
    MAP_ENTRY_SIZE = 128,
    HEAP_BLOCK_SIZE = 32,
};

bool check_reserve_memory(struct check_context *check, size_t size)
{
    check->held_size += size;
    if (check->held_size >> 20 < CHECK_HELD_LIMIT_MIB)
        return true;
    struct error error;
    node_error(check->expectation->place, &error,
               "the check '%s' would have to hold more than %d MiB; select fewer events",
               check->expectation->name, CHECK_HELD_LIMIT_MIB);
    result_error(check->judge->result, ERROR_CAUSE_HARNESS, error.message);
    check->is_aborted = true;
    return false;
}

size_t check_index(struct check_context *check, struct map *indexes, const void *key, size_t size)
{
    size_t count = indexes->count;
    const size_t *index = map_insert(indexes, key, size, count);
    if (!index)
        check_had_memory(check, false);
    return index && (*index < count || check_reserve_memory(check, size + MAP_ENTRY_SIZE))
               ? *index
               : SIZE_MAX;
}

bool check_is_new_value(struct check_context *check, const struct nettrace_event *event,
                        const char *field)
{
    struct text *key = &check->key;
    size_t known = check->seen.count;
    if (!check_read_key(check, event, field, key))
        return false;
    if (check->expectation->per != PER_TRACE)
        text_append_bytes(key, &check->group, sizeof check->group);
    return check_had_memory(check, !key->failed) &&
           check_index(check, &check->seen, key->bytes, key->length) == known;
}

struct held_event *check_hold_event(struct check_context *check, const struct nettrace_event *event)
{
    size_t size = sizeof(struct held_event) + nettrace_event_body_size(event);
    if (!check_reserve_memory(check, size + HEAP_BLOCK_SIZE))
        return NULL;
    struct held_event *held = malloc(size);
    if (held) {
        held->event = *event;
        held->next = NULL;
        held->event.label_count = 0;
        nettrace_event_copy_body(&held->event, (uint64_t *)(held + 1), NULL);
    }
    check_had_memory(check, held != NULL);
    return held;
}

void check_release_event(struct check_context *check, struct held_event *held)
{
    check->held_size -= sizeof *held + nettrace_event_body_size(&held->event) + HEAP_BLOCK_SIZE;
    free(held);
}

void *states_find(struct states *states, struct check_context *check, const void *key, size_t size)
{
    size_t index = check_index(check, &states->indexes, key, size);
    if (index < states->all.count)
        return states->all.items[index];
    if (index == SIZE_MAX || !check_reserve_memory(check, states->size))
        return NULL;
    void *fresh = arena_allocate(&states->arena, 1, states->size);
    return check_had_memory(check, fresh && ARRAY_PUSH(&states->all, fresh)) ? fresh : NULL;
}

void *states_of_thread(struct states *states, struct check_context *check, uint64_t thread)
{
    if (!states->last || states->last_thread != thread)
        states->last = states_find(states, check, &thread, sizeof thread);
    states->last_thread = thread;
    return states->last;
}

void states_free(struct states *states)
{
    map_free(&states->indexes);
    free(states->all.items);
    arena_free(&states->arena);
}
