// Adds up one event block. A function that returns false leaves the block to the reader.
#include "nettrace/totals.h"

#include "nettrace/rows.h"

enum {
    MOST_KEPT_THREADS = 4096,
};

// The first use of a metadata id in a block.
static struct type_total *open_type(struct totals *totals, struct open_totals *open,
                                    const struct totals_rules *rules, uint32_t id)
{
    if (id >= TOTALS_METADATA_IDS || !ARRAY_RESERVE(&open->types, id + 1) ||
        !ARRAY_PUSH(&totals->types, (struct type_total){.metadata_id = id}))
        return NULL;
    while (open->types.count <= id)
        open->types.items[open->types.count++] = (struct type_total){0};
    const struct nettrace_type *type =
        atomic_load_explicit(&rules->types[id], memory_order_acquire);
    bool is_fixed = type && type->fixed_part_count == 1;
    open->types.items[id] = (struct type_total){
        type, id, .fixed_size = is_fixed ? type->fixed_part_sizes[0] : UINT32_MAX, .is_used = true};
    return type && type->needs_version ? NULL : &open->types.items[id];
}

static struct thread_total *find_thread(struct totals *totals, struct open_totals *open,
                                        uint64_t id)
{
    uint32_t place = id_table_get(&open->thread_places, id);
    if (place == ID_TABLE_NONE) {
        place = (uint32_t)open->threads.count;
        if (!ARRAY_PUSH(&open->threads, (struct thread_total){.id = id}) ||
            !id_table_put(&open->thread_places, id, place))
            return NULL;
    }
    struct thread_total *thread = &open->threads.items[place];
    if (!thread->is_used && !ARRAY_PUSH(&totals->threads, *thread))
        return NULL;
    thread->is_used = true;
    return thread;
}

// Events of one thread whose sequence numbers follow one another.
struct run {
    size_t thread; // in the open totals
    uint32_t first_sequence;
};

ALWAYS_INLINE void end_run(struct open_totals *open, struct run run, uint32_t sequence,
                           uint64_t timestamp)
{
    struct thread_total *thread = &open->threads.items[run.thread];
    thread->count += sequence - run.first_sequence + 1;
    thread->last_sequence = sequence;
    thread->last_timestamp = timestamp;
}

ALWAYS_INLINE bool begin_run(struct totals *totals, struct open_totals *open, struct run *run,
                             uint64_t id, uint32_t sequence, uint64_t timestamp)
{
    struct thread_total *thread = find_thread(totals, open, id);
    if (!thread)
        return false;
    *run = (struct run){(size_t)(thread - open->threads.items), sequence};
    if (thread->count == 0) {
        thread->first_sequence = sequence;
        thread->first_timestamp = timestamp;
        return true;
    }
    uint32_t lost = sequence - 1 - thread->last_sequence;
    thread->lost += lost;
    return is_sequence_gap(lost) && timestamp >= thread->last_timestamp;
}

ALWAYS_INLINE void widen(struct id_range *range, uint32_t id)
{
    range->least_less_one = id - 1 < range->least_less_one ? id - 1 : range->least_less_one;
    range->most = id > range->most ? id : range->most;
}

static bool payload_fits(const struct totals_rules *rules, struct type_total *total,
                         const uint8_t *payload, uint32_t size)
{
    const struct nettrace_type *type = total->type;
    if (!type)
        return false;
    if (fits_fixed_parts(type, payload, size))
        return true;
    if (type->layout == NETTRACE_LAYOUT_UNKNOWN) {
        total->undescribed_count += size > 0;
        return true;
    }
    struct nettrace_event event = {.type = type, .payload = payload, .payload_size = size};
    struct error unused;
    return rules->options.lookup.payload_fits(&event, false, &unused);
}

// The compiler keeps `row` and `event` in registers, and drops the fields that are not used.
ALWAYS_INLINE bool add_events(struct totals *totals, struct open_totals *open,
                              const struct totals_rules *rules, struct cursor events,
                              struct block_totals *block, bool is_v6, bool checks_payloads)
{
    struct row row = {0};
    struct nettrace_event event = {0};
    struct run run = {0};
    struct id_range stacks = {UINT32_MAX, 0}, label_lists = stacks;
    uint64_t last_sorted = 0;
    const uint8_t *at = events.at;
    // A block whose first event names no thread is not worth a test for each event.
    if (!(*at & HAS_CAPTURE_THREAD) ||
        (is_v6 && !(*at & HAS_THREAD) && !find_thread(totals, open, 0)))
        return false;
    while (at < events.end) {
        const uint8_t *header = at;
        uint32_t last_sequence = event.sequence;
        uint64_t last_timestamp = event.timestamp;
        unsigned overflow = 0;
        unsigned flags = take_header(&at, is_v6, &row, &event, &overflow);
        if (overflow || events.end - at < (int64_t)event.payload_size)
            return false;
        if (flags & HAS_CAPTURE_THREAD) {
            if (header != events.at)
                end_run(open, run, last_sequence, last_timestamp);
            if (!begin_run(totals, open, &run, row.capture_thread, event.sequence,
                           event.timestamp) ||
                event.timestamp < last_sorted)
                return false;
        } else if (event.timestamp < last_timestamp) {
            return false;
        }
        last_sorted = event.is_sorted ? event.timestamp : last_sorted;
        if (is_v6 && (flags & HAS_THREAD) && !find_thread(totals, open, row.thread))
            return false;
        widen(&stacks, row.stack_id);
        if (is_v6)
            widen(&label_lists, row.label_list_id);

        uint32_t id = row.metadata_id;
        bool is_open = id < open->types.count && open->types.items[id].is_used;
        struct type_total *type =
            is_open ? &open->types.items[id] : open_type(totals, open, rules, id);
        if (!type)
            return false;
        if (!checks_payloads || event.payload_size == type->fixed_size ||
            payload_fits(rules, type, at, event.payload_size)) {
            type->count++;
        } else {
            struct unchecked_payload payload = {id, (uint32_t)(header - events.at),
                                                (uint32_t)(at - events.at), event.payload_size};
            if (!ARRAY_PUSH(&totals->unchecked, payload))
                return false;
        }
        at += event.payload_size;
    }
    end_run(open, run, event.sequence, event.timestamp);
    block->last_sorted = last_sorted;
    block->stacks = stacks;
    block->label_lists = label_lists;
    return true;
}

// Moves the block's totals to the arrays, which so far only say which there are.
static void close_block(struct totals *totals, struct open_totals *open, struct block_totals *block)
{
    block->types.end = totals->types.count;
    block->threads.end = totals->threads.count;
    block->unchecked.end = totals->unchecked.count;
    for (size_t i = block->types.first; i < block->types.end; i++) {
        struct type_total *type = &open->types.items[totals->types.items[i].metadata_id];
        totals->types.items[i] = *type;
        type->is_used = false;
    }
    for (size_t i = block->threads.first; i < block->threads.end; i++) {
        uint64_t id = totals->threads.items[i].id;
        struct thread_total *thread = &open->threads.items[id_table_get(&open->thread_places, id)];
        totals->threads.items[i] = *thread;
        *thread = (struct thread_total){.id = id};
    }
    if (open->threads.count > MOST_KEPT_THREADS) {
        open->threads.count = 0;
        id_table_clear(&open->thread_places);
    }
}

void totals_add_block(struct totals *totals, struct open_totals *open,
                      const struct totals_rules *rules, struct cursor content, uint64_t offset)
{
    const uint8_t *start = content.at;
    uint16_t header_size = cursor_u16(&content);
    bool is_compressed = cursor_u16(&content) & 1;
    cursor_take(&content, header_size - 4U);
    if (!is_compressed || cursor_left(&content) == 0)
        return;
    struct block_totals block = {
        .offset = offset + (uint64_t)(content.at - start),
        .size = cursor_left(&content),
        .types.first = totals->types.count,
        .threads.first = totals->threads.count,
        .unchecked.first = totals->unchecked.count,
    };
    bool checks = !rules->options.skip_payload_check;
    // Each call becomes a loop of its own.
    if (rules->is_v6)
        block.is_sound = add_events(totals, open, rules, content, &block, true, checks);
    else if (checks)
        block.is_sound = add_events(totals, open, rules, content, &block, false, true);
    else
        block.is_sound = add_events(totals, open, rules, content, &block, false, false);
    close_block(totals, open, &block);
    (void)ARRAY_PUSH(&totals->blocks, block);
}

void totals_clear(struct totals *totals)
{
    totals->blocks.count = totals->types.count = 0;
    totals->threads.count = totals->unchecked.count = 0;
}

void totals_free(struct totals *totals)
{
    free(totals->blocks.items);
    free(totals->types.items);
    free(totals->threads.items);
    free(totals->unchecked.items);
}

void totals_free_open(struct open_totals *open)
{
    free(open->types.items);
    free(open->threads.items);
    id_table_clear(&open->thread_places);
}
