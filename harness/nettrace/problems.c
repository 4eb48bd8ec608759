// Records faults, which end the reading, and violations of invariants, which do not.
#include "base/utf.h"
#include "nettrace/state.h"

#include <stdarg.h>

#define LEFT_OVER "%zu bytes are left over at the end of this %s"

void reader_violation(struct nettrace_reader *reader, enum nettrace_invariant invariant,
                      uint64_t offset, const char *format, ...)
{
    struct nettrace_violations *violations = &reader->summary.violations[invariant];
    violations->count++;
    if (violations->example_count == NETTRACE_EXAMPLE_LIMIT)
        return;
    struct nettrace_problem *example = &violations->examples[violations->example_count++];
    example->offset = offset;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(example->message, sizeof example->message, format, arguments);
    va_end(arguments);
}

bool reader_stop(struct nettrace_reader *reader, enum nettrace_fault fault,
                 enum nettrace_invariant invariant, uint64_t offset, const char *format, ...)
{
    struct nettrace_problem *cause = &reader->summary.cause;
    cause->offset = offset;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause->message, sizeof cause->message, format, arguments);
    va_end(arguments);
    reader->status = NETTRACE_FAULT;
    reader->summary.fault = fault;
    reader->block.content.at = reader->block.content.end;
    reader_violation(reader, invariant, cause->offset, "%s", cause->message);
    return false;
}

bool reader_out_of_memory(struct nettrace_reader *reader)
{
    return reader_unreadable(reader, reader->block.offset, "out of memory");
}

bool reader_past_limit(struct nettrace_reader *reader, const char *what, size_t limit)
{
    return reader_unreadable(reader, reader->block.offset,
                             "the trace is past the reader's limit of %zu %s", limit, what);
}

const char *block_name(enum block_kind kind)
{
    static const char *const names[] = {
        [BLOCK_END] = "end marker",
        [BLOCK_TRACE] = "header",
        [BLOCK_EVENTS] = "event block",
        [BLOCK_METADATA] = "metadata block",
        [BLOCK_SEQUENCE_POINT] = "sequence point",
        [BLOCK_STACKS] = "stack block",
        [BLOCK_THREADS] = "thread block",
        [BLOCK_REMOVED_THREADS] = "thread removal block",
        [BLOCK_LABELS] = "label list block",
        [BLOCK_UNKNOWN] = "block",
    };
    return names[kind];
}

bool reader_cut_short(struct nettrace_reader *reader, uint64_t offset)
{
    return reader_damaged(reader, NETTRACE_FRAMING, offset,
                          "the trace is cut short: it ends at byte %" PRIu64
                          ", inside the %s that starts at byte %" PRIu64,
                          reader->summary.size, block_name(reader->block.kind),
                          reader->block.offset);
}

bool reader_malformed_block(struct nettrace_reader *reader)
{
    const struct cursor *content = &reader->block.content;
    const char *name = block_name(reader->block.kind);
    if (content->failed)
        return reader_damaged(reader, NETTRACE_FRAMING, reader->block.offset,
                              "the content of this %s runs past its end", name);
    return reader_damaged(reader, NETTRACE_FRAMING, reader_offset_of(reader, content->at),
                          LEFT_OVER, cursor_left(content), name);
}

void reader_empty_block(struct nettrace_reader *reader)
{
    reader_violation(reader, NETTRACE_FRAMING, reader->block.offset,
                     "this %s is empty, and must hold at least one entry",
                     block_name(reader->block.kind));
}

void reader_extra_bytes(struct nettrace_reader *reader, const struct cursor *rest)
{
    if (cursor_left(rest) > 0 && reader->minor_version == 0)
        reader_violation(reader, NETTRACE_FRAMING, reader_offset_of(reader, rest->at), LEFT_OVER,
                         cursor_left(rest), block_name(reader->block.kind));
}

static void report_content(struct nettrace_reader *reader, const uint8_t *at, const char *what)
{
    reader_violation(
        reader, reader->block.kind == BLOCK_METADATA ? NETTRACE_METADATA : NETTRACE_FRAMING,
        reader_offset_of(reader, at), "this %s has %s", block_name(reader->block.kind), what);
}

struct cursor reader_string(struct nettrace_reader *reader, struct cursor *bytes)
{
    struct cursor string = cursor_split(bytes, cursor_varuint(bytes));
    if (!utf8_is_valid((const char *)string.at, cursor_left(&string)))
        report_content(reader, string.at, "a string that is not UTF-8");
    return string;
}

uint32_t reader_varuint32(struct nettrace_reader *reader, struct cursor *bytes)
{
    const uint8_t *start = bytes->at;
    uint64_t number = cursor_varuint(bytes);
    if (number > UINT32_MAX)
        report_content(reader, start, "a number of more than 32 bits, where no more fit");
    return (uint32_t)number;
}

const char *swap_hint(uint32_t number, uint32_t most)
{
    return number > most && byte_swapped(number, 4) <= most ? "; the trace is " BYTE_SWAPPED : "";
}
