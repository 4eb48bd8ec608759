// Adds a block's totals to the reader's, to the same effect as reading its events.
#include "nettrace/totals.h"

// NULL if the id is not defined.
static struct nettrace_type *type_of(const struct nettrace_reader *reader, uint32_t metadata_id)
{
    uint32_t index = id_table_get(&reader->metadata_ids, metadata_id);
    return index == ID_TABLE_NONE ? NULL : reader->summary.types.items[index];
}

static bool types_agree(const struct nettrace_reader *reader, const struct totals *totals,
                        struct slice types)
{
    for (size_t i = types.first; i < types.end; i++) {
        const struct type_total *total = &totals->types.items[i];
        const struct nettrace_type *type = type_of(reader, total->metadata_id);
        if (!type || type->needs_version || (total->type && total->type != type))
            return false;
    }
    return true;
}

static bool threads_agree(const struct nettrace_reader *reader, const struct totals *totals,
                          struct slice threads)
{
    static const struct nettrace_thread new_thread;
    if (reader->summary.threads.count + (threads.end - threads.first) >= LIMIT_IDS)
        return false;
    for (size_t i = threads.first; i < threads.end; i++) {
        const struct thread_total *total = &totals->threads.items[i];
        uint32_t place = id_table_get(&reader->thread_ids, total->id);
        if (place == ID_TABLE_NONE && reader_is_v6(reader))
            return false;
        const struct nettrace_thread *thread =
            place == ID_TABLE_NONE ? &new_thread : &reader->summary.threads.items[place];
        bool follows = is_sequence_gap(total->first_sequence - 1 - thread->last_sequence) &&
                       total->first_timestamp >= thread->last_timestamp &&
                       total->first_timestamp >= reader->times.oldest_allowed;
        if (total->count > 0 && !follows)
            return false;
    }
    return true;
}

static bool defines_all(const struct id_table *ids, struct id_range range)
{
    return range.most == 0 || id_table_has_run(ids, range.least_less_one + 1, range.most);
}

static bool agrees(const struct nettrace_reader *reader, const struct totals *totals,
                   const struct block_totals *block)
{
    const struct scoped *scoped = &reader->scoped;
    if (block->label_lists.most > 0 && scoped->has_overrides)
        return false;
    return defines_all(&scoped->stack_ids, block->stacks) &&
           defines_all(&scoped->label_list_ids, block->label_lists) &&
           types_agree(reader, totals, block->types) &&
           threads_agree(reader, totals, block->threads);
}

static bool add_thread(struct nettrace_reader *reader, const struct thread_total *total)
{
    struct nettrace_thread *thread = threads_find(reader, total->id, reader->block.offset);
    if (!thread || total->count == 0)
        return thread != NULL;
    uint64_t lost = total->lost + (total->first_sequence - 1 - thread->last_sequence);
    thread->lost += lost;
    thread->event_count += total->count;
    thread->last_sequence = total->last_sequence;
    thread->last_timestamp = total->last_timestamp;
    reader->summary.lost += lost;
    reader->summary.event_count += total->count;
    struct time_span *span = &reader->times.block;
    if (total->first_timestamp < span->oldest)
        span->oldest = total->first_timestamp;
    if (total->last_timestamp > span->newest)
        span->newest = total->last_timestamp;
    return true;
}

static void add_totals(struct nettrace_reader *reader, const struct totals *totals,
                       const struct block_totals *block)
{
    struct cursor *content = &reader->block.content;
    for (size_t i = block->threads.first; i < block->threads.end; i++) {
        if (!add_thread(reader, &totals->threads.items[i]))
            return;
    }
    if (block->last_sorted > reader->times.oldest_allowed)
        reader->times.oldest_allowed = block->last_sorted;
    for (size_t i = block->types.first; i < block->types.end; i++) {
        const struct type_total *total = &totals->types.items[i];
        struct nettrace_type *type = type_of(reader, total->metadata_id);
        type->event_count += total->count;
        type->undescribed_count += total->undescribed_count;
    }
    for (size_t i = block->unchecked.first; i < block->unchecked.end; i++) {
        const struct unchecked_payload *payload = &totals->unchecked.items[i];
        reader->event.type = reader->type = type_of(reader, payload->metadata_id);
        reader->event.offset = block->offset + payload->header;
        reader->event.payload = content->at + payload->start;
        reader->event.payload_size = payload->size;
        reader_count_payload(reader);
    }
    content->at = content->end;
}

static void share_types(const struct nettrace_reader *reader, const struct totals_rules *rules,
                        const struct totals *totals, struct slice types)
{
    for (size_t i = types.first; i < types.end; i++) {
        const struct type_total *total = &totals->types.items[i];
        const struct nettrace_type *type = type_of(reader, total->metadata_id);
        if (type && type->event_count < EVENTS_CHECKED_THOROUGHLY && !type->needs_version)
            type = NULL;
        if (type != total->type)
            atomic_store_explicit(&rules->types[total->metadata_id], type, memory_order_release);
    }
}

void totals_apply(struct nettrace_reader *reader, const struct totals_rules *rules,
                  const struct totals *totals, const struct block_totals *block)
{
    if (block->is_sound && agrees(reader, totals, block))
        add_totals(reader, totals, block);
    else
        reader_pass_events(reader);
    share_types(reader, rules, totals, block->types);
}
