// Each capture thread numbers its events from 1, the dropped ones too. Loss shows as a gap before
// an event, or as a sequence point that has a higher number for the thread than its last event.
#include "nettrace/state.h"

static bool bind_id(struct nettrace_reader *reader, uint64_t id, uint32_t slot)
{
    if (id_table_count(&reader->thread_ids) >= LIMIT_IDS)
        return reader_past_limit(reader, "threads", LIMIT_IDS);
    return id_table_put(&reader->thread_ids, id, slot) || reader_out_of_memory(reader);
}

static bool add_thread(struct nettrace_reader *reader, uint64_t id, struct nettrace_thread thread)
{
    size_t slot = reader->summary.threads.count;
    if (slot >= LIMIT_IDS)
        return reader_past_limit(reader, "threads", LIMIT_IDS);
    if (!ARRAY_PUSH(&reader->summary.threads, thread))
        return reader_out_of_memory(reader);
    return bind_id(reader, id, (uint32_t)slot);
}

struct nettrace_thread *threads_find(struct nettrace_reader *reader, uint64_t id, uint64_t offset)
{
    uint32_t slot = id_table_get(&reader->thread_ids, id);
    if (slot != ID_TABLE_NONE)
        return &reader->summary.threads.items[slot];
    if (reader_is_v6(reader)) {
        reader_damaged(reader, NETTRACE_FRAMING, offset,
                       "thread index %" PRIu64 " is used, but is not defined here", id);
        return NULL;
    }
    struct nettrace_thread thread = {.id = id, .process = reader->summary.header.process};
    if (!add_thread(reader, id, thread))
        return NULL;
    return &reader->summary.threads.items[reader->summary.threads.count - 1];
}

static bool count_loss(struct nettrace_reader *reader, struct nettrace_thread *thread,
                       uint32_t last_lost)
{
    uint32_t lost = last_lost - thread->last_sequence;
    if (!is_sequence_gap(lost))
        return false;
    thread->lost += lost;
    reader->summary.lost += lost;
    thread->last_sequence = last_lost;
    return true;
}

void threads_check_discontinuity(struct nettrace_reader *reader)
{
    const struct nettrace_event *event = &reader->event;
    struct nettrace_thread *thread = reader->thread;
    // Before format 6, a new thread that was given a dead one's id looks like a return to 1.
    bool is_new_thread = event->sequence == 1 && !reader_is_v6(reader);
    bool is_ahead = count_loss(reader, thread, event->sequence - 1);
    if (!is_ahead && is_new_thread && thread->last_sequence > thread->earlier_sequence)
        thread->earlier_sequence = thread->last_sequence;
    if (!is_ahead && !is_new_thread)
        reader_violation(reader, NETTRACE_SEQUENCE, event->offset,
                         "%s/%s on thread %" PRIu64 " has the sequence number %" PRIu32
                         ", after %" PRIu32,
                         event->type->provider, event->type->name, thread->id, event->sequence,
                         thread->last_sequence);
    if (event->timestamp < thread->last_timestamp)
        reader_violation(reader, NETTRACE_TIME_ORDER, event->offset,
                         "%s/%s on thread %" PRIu64 " is %" PRIu64
                         " ticks older than the event before it",
                         event->type->provider, event->type->name, thread->id,
                         thread->last_timestamp - event->timestamp);
}

static uint64_t identity_of(const struct nettrace_thread *thread)
{
    return thread->id ^ (uint64_t)thread->process << 32;
}

// A writer may define a thread again after each sequence point. It then gets its old slot back,
// so that memory follows the number of threads and not the length of the trace.
static bool remove_thread(struct nettrace_reader *reader, uint32_t slot)
{
    uint64_t identity = identity_of(&reader->summary.threads.items[slot]);
    return id_table_put(&reader->removed_threads, identity, slot) || reader_out_of_memory(reader);
}

static bool define_thread(struct nettrace_reader *reader, uint64_t index,
                          struct nettrace_thread thread, uint64_t offset)
{
    uint32_t live = id_table_get(&reader->thread_ids, index);
    if (live != ID_TABLE_NONE) {
        reader_violation(reader, NETTRACE_FRAMING, offset,
                         "thread index %" PRIu64 " is defined again, and was not removed", index);
        if (!remove_thread(reader, live))
            return false;
    }
    uint32_t slot = id_table_get(&reader->removed_threads, identity_of(&thread));
    struct nettrace_thread *old =
        slot == ID_TABLE_NONE ? NULL : &reader->summary.threads.items[slot];
    if (!old || old->id != thread.id)
        return add_thread(reader, index, thread);
    if (slot != live)
        old->last_sequence = 0;
    if (!id_table_put(&reader->removed_threads, identity_of(&thread), ID_TABLE_NONE))
        return reader_out_of_memory(reader);
    return bind_id(reader, index, slot);
}

static bool remove_all_threads(struct nettrace_reader *reader)
{
    for (size_t i = 0; i < id_table_places(&reader->thread_ids); i++) {
        uint32_t slot = id_table_at(&reader->thread_ids, i);
        if (slot != ID_TABLE_NONE && !remove_thread(reader, slot))
            return false;
    }
    id_table_clear(&reader->thread_ids);
    return true;
}

// A thread and a sequence number that it has reached. NULL after a fault.
static struct nettrace_thread *read_thread_entry(struct nettrace_reader *reader, uint32_t *sequence)
{
    struct cursor *content = &reader->block.content;
    uint64_t offset = reader_offset_of(reader, content->at);
    uint64_t id = reader_is_v6(reader) ? cursor_varuint(content) : cursor_u64(content);
    *sequence = reader_is_v6(reader) ? reader_varuint32(reader, content) : cursor_u32(content);
    if (!content->failed)
        return threads_find(reader, id, offset);
    reader_malformed_block(reader);
    return NULL;
}

// Before format 6, a sequence point may list ended threads that had the same id. The live thread's
// entry is the one nearest ahead of its last event. An entry is a lower bound, so one that is
// behind says nothing.
static void choose_live_entry(struct nettrace_thread *thread, uint32_t sequence)
{
    uint32_t gap = sequence - thread->last_sequence;
    bool is_of_ended_thread = gap > 0 && sequence > 0 && sequence == thread->earlier_sequence;
    if (!is_sequence_gap(gap) || is_of_ended_thread)
        return;
    if (!thread->is_listed || gap < thread->listed_sequence - thread->last_sequence)
        thread->listed_sequence = sequence;
    thread->is_listed = true;
}

// Goes over the entries again, now that each live thread's is known.
static void count_listed_losses(struct nettrace_reader *reader, struct cursor entries,
                                uint32_t count)
{
    reader->block.content = entries;
    for (uint32_t sequence; count > 0; count--) {
        struct nettrace_thread *thread = read_thread_entry(reader, &sequence);
        if (!thread)
            return;
        if (thread->is_listed)
            count_loss(reader, thread, thread->listed_sequence);
        thread->is_listed = false;
        bool is_of_ended_thread = thread->earlier_sequence > 0 && sequence > thread->last_sequence;
        if (is_of_ended_thread && sequence > thread->earlier_sequence) {
            thread->lost += sequence - thread->earlier_sequence;
            reader->summary.lost += sequence - thread->earlier_sequence;
            thread->earlier_sequence = sequence;
        }
    }
}

bool threads_read_sequence_point(struct nettrace_reader *reader)
{
    enum {
        FORGET_THREADS = 1,
        FORGET_METADATA = 2
    };
    struct cursor *content = &reader->block.content;
    uint64_t timestamp = cursor_u64(content);
    uint32_t flags = reader_is_v6(reader) ? cursor_u32(content) : 0;
    bool is_reported = false;
    uint32_t count = cursor_u32(content);
    struct cursor entries = *content;
    for (uint32_t left = count; left > 0; left--) {
        uint64_t offset = reader_offset_of(reader, content->at);
        uint32_t sequence;
        struct nettrace_thread *thread = read_thread_entry(reader, &sequence);
        if (!thread)
            return false;
        if (reader_is_v6(reader))
            count_loss(reader, thread, sequence);
        else
            choose_live_entry(thread, sequence);
        if (thread->last_timestamp <= timestamp)
            continue;
        is_reported = true;
        reader_violation(reader, NETTRACE_TIME_ORDER, offset,
                         "this sequence point is %" PRIu64
                         " ticks older than an event before it on thread %" PRIu64,
                         thread->last_timestamp - timestamp, thread->id);
    }
    if (!reader_is_v6(reader) && !content->failed)
        count_listed_losses(reader, entries, count);
    if (content->failed || (cursor_left(content) > 0 && !reader_is_v6(reader)))
        return reader_malformed_block(reader);
    reader_extra_bytes(reader, content);
    times_pass_sequence_point(reader, timestamp, is_reported);
    reader->summary.sequence_point_count++;
    scoped_clear(&reader->scoped);
    if (flags & FORGET_METADATA)
        id_table_clear(&reader->metadata_ids);
    return !(flags & FORGET_THREADS) || remove_all_threads(reader);
}

static void read_thread_details(struct nettrace_reader *reader, struct cursor *row,
                                struct nettrace_thread *thread)
{
    enum {
        NAME = 1,
        PROCESS_ID,
        THREAD_ID,
        KEY_AND_VALUE
    };
    while (cursor_left(row) > 0) {
        uint8_t kind = cursor_u8(row);
        if (kind == PROCESS_ID) {
            thread->process = (uint32_t)cursor_varuint(row);
        } else if (kind == THREAD_ID) {
            thread->id = cursor_varuint(row);
        } else if (kind == NAME || kind == KEY_AND_VALUE) {
            for (int left = kind == KEY_AND_VALUE ? 2 : 1; left > 0; left--)
                reader_string(reader, row);
        } else {
            // The row's size lets the rest be passed over.
            if (reader->minor_version == 0)
                reader_violation(reader, NETTRACE_FRAMING, reader_offset_of(reader, row->at) - 1,
                                 "a thread's row has an entry of unknown kind %d", kind);
            return;
        }
    }
}

bool threads_read_block(struct nettrace_reader *reader)
{
    struct cursor *content = &reader->block.content;
    while (cursor_left(content) > 0) {
        uint64_t offset = reader_offset_of(reader, content->at);
        struct cursor row = cursor_split(content, cursor_u16(content));
        uint64_t index = cursor_varuint(&row);
        struct nettrace_thread thread = {.id = NETTRACE_NO_SYSTEM_ID + index,
                                         .process = reader->summary.header.process};
        read_thread_details(reader, &row, &thread);
        if (row.failed)
            return reader_damaged(reader, NETTRACE_FRAMING, offset, "a thread's row is cut short");
        if (!define_thread(reader, index, thread, offset))
            return false;
    }
    return true;
}

bool threads_read_removals(struct nettrace_reader *reader)
{
    struct cursor *content = &reader->block.content;
    while (cursor_left(content) > 0) {
        struct cursor entry = *content;
        uint64_t offset = reader_offset_of(reader, entry.at);
        uint64_t index = cursor_varuint(&entry);
        uint32_t last;
        struct nettrace_thread *thread = read_thread_entry(reader, &last);
        if (!thread)
            return false;
        if (!count_loss(reader, thread, last))
            reader_violation(reader, NETTRACE_SEQUENCE, offset,
                             "thread %" PRIu64 " ends with the sequence number %" PRIu32
                             ", after %" PRIu32,
                             thread->id, last, thread->last_sequence);
        if (!remove_thread(reader, id_table_get(&reader->thread_ids, index)) ||
            !bind_id(reader, index, ID_TABLE_NONE))
            return false;
    }
    return true;
}
