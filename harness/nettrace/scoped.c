// Stacks and label lists. Events refer to them by id, until the next sequence point.
#include "nettrace/names.h"
#include "nettrace/state.h"
#include "nettrace/unicode.h"

#include <stdlib.h>

enum label_kind {
    LABEL_ACTIVITY = 1,
    LABEL_RELATED_ACTIVITY,
    LABEL_TRACE_ID,
    LABEL_SPAN_ID,
    LABEL_STRING,
    LABEL_NUMBER,
    LABEL_OPCODE,
    LABEL_KEYWORDS,
    LABEL_LEVEL,
    LABEL_VERSION,
    LABEL_IS_LAST = 0x80,
};

static bool count_memory(struct nettrace_reader *reader, size_t size)
{
    reader->scoped.size += size;
    return reader->scoped.size <= LIMIT_SCOPED_SIZE ||
           reader_past_limit(reader, "bytes of stacks and labels between two sequence points",
                             LIMIT_SCOPED_SIZE);
}

static bool define_id(struct nettrace_reader *reader, struct id_table *ids, uint32_t id,
                      size_t index, uint64_t offset)
{
    bool is_stack = ids == &reader->scoped.stack_ids;
    size_t count = id_table_count(ids);
    if (count >= LIMIT_IDS || index >= LIMIT_IDS)
        return reader_past_limit(reader,
                                 is_stack ? "stacks between two sequence points"
                                          : "label lists between two sequence points",
                                 LIMIT_IDS);
    if (!id_table_put(ids, id, (uint32_t)index))
        return reader_out_of_memory(reader);
    if (id_table_count(ids) == count)
        reader_violation(reader, is_stack ? NETTRACE_STACK_IDS : NETTRACE_FRAMING, offset,
                         "%s %" PRIu32 " is defined twice between two sequence points",
                         is_stack ? "stack" : "label list", id);
    return true;
}

static bool store_stack(struct nettrace_reader *reader, struct cursor bytes)
{
    struct scoped *scoped = &reader->scoped;
    size_t pointer_size = reader->summary.header.pointer_size;
    struct stack_span span = {(uint32_t)scoped->frames.count,
                              (uint32_t)(cursor_left(&bytes) / pointer_size)};
    if (!count_memory(reader, sizeof span + span.depth * sizeof(uint64_t)))
        return false;
    if (!ARRAY_RESERVE(&scoped->frames, scoped->frames.count + span.depth + 1) ||
        !ARRAY_PUSH(&scoped->stacks, span))
        return reader_out_of_memory(reader);
    uint64_t *frames = scoped->frames.items + scoped->frames.count;
    scoped->frames.count += span.depth;
    if (pointer_size == sizeof *frames && !HOST_IS_BIG_ENDIAN) {
        memcpy(frames, bytes.at, span.depth * sizeof *frames);
        return true;
    }
    for (uint32_t i = 0; i < span.depth; i++)
        frames[i] = cursor_number(&bytes, pointer_size);
    return true;
}

static bool read_stack(struct nettrace_reader *reader, uint32_t id)
{
    struct scoped *scoped = &reader->scoped;
    struct cursor *content = &reader->block.content;
    uint64_t offset = reader_offset_of(reader, content->at);
    uint32_t size = cursor_u32(content);
    struct cursor bytes = cursor_split(content, size);
    if (bytes.failed)
        return reader_damaged(reader, NETTRACE_FRAMING, offset,
                              "stack %" PRIu32 " runs past the end of its block%s", id,
                              swap_hint(size, UINT16_MAX));
    if (size % reader->summary.header.pointer_size != 0)
        reader_violation(reader, NETTRACE_STACK_IDS, offset,
                         "stack %" PRIu32 " has %" PRIu32
                         " bytes, which is not a whole number of pointers",
                         id, size);
    if (!define_id(reader, &scoped->stack_ids, id, scoped->stacks.count, offset))
        return false;
    reader->summary.stack_count++;
    return reader->options.skip_stacks || store_stack(reader, bytes);
}

static struct nettrace_label read_text_label(struct nettrace_reader *reader, enum label_kind kind)
{
    struct cursor *content = &reader->block.content;
    struct arena *arena = &reader->scoped.label_text;
    if (kind == LABEL_SPAN_ID)
        return (struct nettrace_label){"SpanId",
                                       arena_format(arena, "%016" PRIx64, cursor_u64(content))};
    if (kind == LABEL_TRACE_ID) {
        uint64_t high = byte_swapped(cursor_u64(content), 8);
        uint64_t low = byte_swapped(cursor_u64(content), 8);
        return (struct nettrace_label){"TraceId",
                                       arena_format(arena, "%016" PRIx64 "%016" PRIx64, high, low)};
    }
    const char *key = unicode_copy(arena, reader_string(reader, content), 1);
    if (kind == LABEL_NUMBER)
        return (struct nettrace_label){key,
                                       arena_format(arena, "%" PRId64, cursor_varint(content))};
    return (struct nettrace_label){key, unicode_copy(arena, reader_string(reader, content), 1)};
}

static bool add_text_label(struct nettrace_reader *reader, enum label_kind kind,
                           struct label_list *list)
{
    enum {
        OVERHEAD = 64
    };
    struct scoped *scoped = &reader->scoped;
    struct cursor *content = &reader->block.content;
    size_t left = cursor_left(content);
    struct nettrace_label label = read_text_label(reader, kind);
    if (!label.key || !label.value || !ARRAY_PUSH(&scoped->labels, label))
        return reader_out_of_memory(reader);
    list->label_count++;
    return count_memory(reader, OVERHEAD + 3 * (left - cursor_left(content)));
}

static bool read_label(struct nettrace_reader *reader, enum label_kind kind,
                       struct label_list *list)
{
    struct cursor *content = &reader->block.content;
    switch (kind) {
    case LABEL_ACTIVITY:
        cursor_copy(content, &list->activity, sizeof list->activity);
        return true;
    case LABEL_RELATED_ACTIVITY:
        cursor_copy(content, &list->related_activity, sizeof list->related_activity);
        return true;
    case LABEL_TRACE_ID:
    case LABEL_SPAN_ID:
    case LABEL_STRING:
    case LABEL_NUMBER:
        return add_text_label(reader, kind, list);
    case LABEL_OPCODE:
    case LABEL_KEYWORDS:
    case LABEL_LEVEL:
    case LABEL_VERSION:
        // enum nettrace_stated has its bits in this order.
        types_read_override(content, 1U << (kind - LABEL_OPCODE), &list->overrides);
        return true;
    default:
        if (content->failed)
            return reader_malformed_block(reader);
        return reader_damaged(reader, NETTRACE_FRAMING, reader_offset_of(reader, content->at) - 1,
                              "there is no kind of label numbered %d", (int)kind);
    }
}

static bool read_label_list(struct nettrace_reader *reader, uint32_t id)
{
    struct scoped *scoped = &reader->scoped;
    struct label_list list = {.first_label = (uint32_t)scoped->labels.count};
    uint64_t offset = reader_offset_of(reader, reader->block.content.at);
    if (id == 0)
        reader_violation(reader, NETTRACE_FRAMING, offset,
                         "label list 0 is the empty one, and cannot be defined");
    unsigned kind = 0;
    while (!(kind & LABEL_IS_LAST)) {
        kind = cursor_u8(&reader->block.content);
        if (!read_label(reader, (enum label_kind)(kind % LABEL_IS_LAST), &list))
            return false;
    }
    scoped->has_overrides |= list.overrides.which != 0;
    if (!define_id(reader, &scoped->label_list_ids, id, scoped->label_lists.count, offset))
        return false;
    if (!ARRAY_PUSH(&scoped->label_lists, list) ||
        (list.label_count > 1 &&
         !names_make_unique(&scoped->labels.items[list.first_label].key, list.label_count,
                            sizeof *scoped->labels.items, &scoped->label_text)))
        return reader_out_of_memory(reader);
    return count_memory(reader, sizeof list);
}

bool scoped_read_block(struct nettrace_reader *reader)
{
    struct cursor *content = &reader->block.content;
    uint32_t id = cursor_u32(content);
    uint32_t left = cursor_u32(content);
    // Before format 6, a block must have at least one stack.
    if (left == 0 && !content->failed && cursor_left(content) == 0 && !reader_is_v6(reader))
        reader_empty_block(reader);
    for (; left > 0; left--, id++) {
        if (reader->block.kind == BLOCK_STACKS ? !read_stack(reader, id)
                                               : !read_label_list(reader, id))
            return false;
    }
    return (!content->failed && cursor_left(content) == 0) || reader_malformed_block(reader);
}

void scoped_clear(struct scoped *scoped)
{
    id_table_clear(&scoped->stack_ids);
    id_table_clear(&scoped->label_list_ids);
    arena_free(&scoped->label_text);
    scoped->stacks.count = scoped->frames.count = 0;
    scoped->label_lists.count = scoped->labels.count = 0;
    scoped->has_overrides = false;
    scoped->size = 0;
}

void scoped_free(struct scoped *scoped)
{
    scoped_clear(scoped);
    free(scoped->stacks.items);
    free(scoped->frames.items);
    free(scoped->label_lists.items);
    free(scoped->labels.items);
}
