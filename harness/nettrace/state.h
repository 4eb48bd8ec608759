// The inside of a reader, shared by the files that make it up:
//   input.c     bytes from the source        framing.c   the header, and the bounds of blocks
//   metadata.c  metadata records             types.c     event types
//   threads.c   sequence numbers and loss    scoped.c    stacks and label lists
//   rows.c      event headers                times.c     the order of times across threads
//   reader.c    events                       problems.c  faults and violations
//   totals.c    a whole block at once        parallel.c  blocks on several threads
// A function that returns false has either recorded a fault or set `status` to waiting.
#ifndef NETTRACE_STATE_H
#define NETTRACE_STATE_H

#include "base/map.h"
#include "base/text.h"
#include "nettrace/cursor.h"
#include "nettrace/id_table.h"
#include "nettrace/reader.h"

#include <inttypes.h>

// docs/traces.md states these.
enum {
    LIMIT_BLOCK_SIZE = 16 << 20,
    LIMIT_METADATA_SIZE = 16 << 20, // of all distinct records together
    LIMIT_TYPES = 1 << 16,
    LIMIT_IDS = 1 << 20,         // of threads, of metadata, and of stacks or label lists in scope
    LIMIT_SCOPED_SIZE = 1 << 27, // of the stacks and label lists in scope
};

enum {
    // Readable bytes after the buffer's end: more than the longest compressed event header, which
    // can therefore be parsed first and checked against its block afterwards.
    INPUT_PADDING = 128,
    // A byte-swapped writer swaps every event, so only the first few of a type are checked for
    // that.
    EVENTS_CHECKED_THOROUGHLY = 16,
};

struct input {
    struct nettrace_source source;
    const uint8_t *bytes; // `buffer`, or bytes that were lent
    uint8_t *buffer;
    size_t capacity;
    size_t start; // of what has not been consumed
    size_t end;
    uint64_t base; // the offset of bytes[0] in the stream
    int failure;   // the errno of a read that was made ahead, for the next one to give
    bool is_lent;  // more bytes come from input_lend, and not from the source
    bool follow;
    bool ended;
};

enum block_kind {
    BLOCK_END,
    BLOCK_TRACE,
    BLOCK_EVENTS,
    BLOCK_METADATA,
    BLOCK_SEQUENCE_POINT,
    BLOCK_STACKS,
    BLOCK_THREADS,
    BLOCK_REMOVED_THREADS,
    BLOCK_LABELS,
    BLOCK_UNKNOWN,
};

// The block being read. Its bytes stay in the input buffer until the next one is asked for.
struct block {
    enum block_kind kind;
    uint64_t offset;
    struct cursor content;
    uint64_t missing; // bytes that the stream ended without
    bool compressed;
};

// An event's header as written. A compressed one keeps what it omits from the one before.
struct row {
    uint32_t metadata_id;
    uint32_t stack_id;
    uint32_t label_list_id;
    uint64_t thread;
    uint64_t capture_thread;
};

// Optional properties of an event type, from format 6's metadata or labels. Its bytes are a map
// key, so it has no padding.
struct overrides {
    uint64_t keywords;
    uint32_t type_index;
    uint8_t which; // of enum nettrace_stated
    uint8_t opcode;
    uint8_t level;
    uint8_t version;
};

struct label_list {
    struct nettrace_guid activity;
    struct nettrace_guid related_activity;
    struct overrides overrides;
    uint32_t first_label;
    uint32_t label_count;
};

struct stack_span {
    uint32_t first_frame;
    uint32_t depth;
};

// The stacks and label lists defined since the last sequence point, which discards them.
struct scoped {
    struct id_table stack_ids;
    ARRAY_OF(struct stack_span) stacks;
    ARRAY_OF(uint64_t) frames;
    struct id_table label_list_ids;
    ARRAY_OF(struct label_list) label_lists;
    ARRAY_OF(struct nettrace_label) labels;
    struct arena label_text;
    bool has_overrides; // in any label list
    size_t size;
};

struct time_span {
    uint64_t oldest;
    uint64_t newest;
};

struct times {
    uint64_t oldest_allowed;   // the writer has promised that no later event is older
    struct time_span block;    // of the events read from the current block
    struct time_span declared; // in the block's header
    uint64_t newest;           // of the events in earlier blocks
    uint64_t sequence_point;
};

struct nettrace_reader {
    struct nettrace_event event;
    struct row row;
    struct block block;
    // What `row` refers to. All are looked up again at the start of a block.
    struct nettrace_type *type;
    struct nettrace_thread *thread;
    struct nettrace_type *unversioned; // the type, if each payload must tell its version
    bool stack_is_missing;
    struct times times;

    enum nettrace_status status; // NETTRACE_EVENT while reading can go on
    bool expects_object_end;
    uint32_t minor_version; // of format 6
    struct input input;
    struct nettrace_options options;
    struct nettrace_summary summary;

    struct id_table metadata_ids;
    struct map records;          // the bytes of a metadata record after its id, to a type index
    struct map overridden_types; // struct overrides, to a type index
    ARRAY_OF(struct nettrace_type) declarations; // by type index: what the metadata alone says
    size_t metadata_size;
    struct arena arena;

    struct id_table thread_ids;      // an id, or in format 6 an index, to a place in the summary
    struct id_table removed_threads; // format 6: a process and thread id, to a place to use again
    struct scoped scoped;
};

static inline bool reader_is_v6(const struct nettrace_reader *reader)
{
    return reader->summary.header.format == 6;
}

// Sequence numbers wrap, so one that is less than half the range ahead counts as later.
static inline bool is_sequence_gap(uint32_t difference)
{
    return difference <= INT32_MAX;
}

static inline uint64_t reader_offset_of(const struct nettrace_reader *reader, const uint8_t *byte)
{
    return reader->input.base + (uint64_t)(byte - reader->input.bytes);
}

// problems.c. All but the first end the reading, and return false.
void reader_violation(struct nettrace_reader *reader, enum nettrace_invariant invariant,
                      uint64_t offset, const char *format, ...) PRINTF_LIKE(4);
bool reader_stop(struct nettrace_reader *reader, enum nettrace_fault fault,
                 enum nettrace_invariant invariant, uint64_t offset, const char *format, ...)
    PRINTF_LIKE(5);
#define reader_damaged(reader, ...) reader_stop(reader, NETTRACE_DAMAGED, __VA_ARGS__)
#define reader_unreadable(reader, ...)                                                             \
    reader_stop(reader, NETTRACE_UNREADABLE, NETTRACE_FRAMING, __VA_ARGS__)
bool reader_out_of_memory(struct nettrace_reader *reader);
bool reader_past_limit(struct nettrace_reader *reader, const char *what, size_t limit);
// The stream ended inside the current block; `offset` is that of the first thing not read.
bool reader_cut_short(struct nettrace_reader *reader, uint64_t offset);
// The current block's content does not match its size.
bool reader_malformed_block(struct nettrace_reader *reader);
// These two are violations. Extra bytes are one unless a later minor version may have added them.
void reader_empty_block(struct nettrace_reader *reader);
void reader_extra_bytes(struct nettrace_reader *reader, const struct cursor *rest);
// Takes a string of format 6: a count of bytes, then UTF-8, which must be valid.
struct cursor reader_string(struct nettrace_reader *reader, struct cursor *bytes);
// Takes a variable-length number that must fit in 32 bits.
uint32_t reader_varuint32(struct nettrace_reader *reader, struct cursor *bytes);
const char *block_name(enum block_kind kind);
// A hint for a message, if a number exceeds `most` as read but not with its bytes swapped; else "".
const char *swap_hint(uint32_t number, uint32_t most);

// input.c. Gives all unconsumed bytes: at least `size`, unless the source has ended.
bool input_peek(struct nettrace_reader *reader, size_t size, struct cursor *bytes);
void input_consume(struct nettrace_reader *reader, const uint8_t *end);
// As the source's `read`.
ssize_t input_read_source(const struct nettrace_source *source, void *buffer, size_t size);
// Gives the next bytes of the stream, which INPUT_PADDING more must follow, until input_end_loan.
bool input_lend(struct nettrace_reader *reader, const uint8_t *bytes, size_t size);
bool input_end_loan(struct nettrace_reader *reader);

// reader.c. Reads blocks until one has an event. `block.content` is not empty at any other time.
bool reader_find_events(struct nettrace_reader *reader);
// Reads the rest of the current block, event by event.
void reader_pass_events(struct nettrace_reader *reader);
// Checks the payload of `event`, whose type is `type`, and counts it for that type.
void reader_count_payload(struct nettrace_reader *reader);

// framing.c. Fills in `block`, after reading the header if that has not been done.
bool framing_next_block(struct nettrace_reader *reader);
// Reads the header, if that has not been done.
bool framing_begin(struct nettrace_reader *reader);

// Where a block lies in the stream, if it is well formed.
struct block_extent {
    bool has_events;
    uint64_t content, content_end, end;
};

enum {
    // All that framing_guess_block looks at, and no more than the shortest block.
    GUESS_SIZE_V4 = 33,
    GUESS_SIZE_V6 = 4,
};

// For reading ahead: it checks nothing. False if no block can start with these bytes.
bool framing_guess_block(const uint8_t *bytes, uint64_t offset, bool is_v6,
                         struct block_extent *extent);
void framing_check_padding(struct nettrace_reader *reader, struct cursor padding);

// metadata.c
bool metadata_read_record(struct nettrace_reader *reader, struct cursor record, uint64_t offset);
bool metadata_read_block_v6(struct nettrace_reader *reader);

// types.c. The new type is the last in the summary.
bool types_add(struct nettrace_reader *reader, const struct nettrace_type *declaration);
void types_read_override(struct cursor *bytes, enum nettrace_stated which, struct overrides *into);
void types_apply_overrides(struct nettrace_type *type, struct overrides overrides);
// Replaces the current event's type with one that has the overrides.
bool types_override(struct nettrace_reader *reader, struct overrides overrides);
// False when memory runs out.
bool types_note_collect_linux(struct nettrace_reader *reader);

// threads.c. The pointer is valid until another thread is added, and NULL after a fault.
struct nettrace_thread *threads_find(struct nettrace_reader *reader, uint64_t id, uint64_t offset);
// For an event whose sequence number or time does not follow from its thread's last event.
void threads_check_discontinuity(struct nettrace_reader *reader);
bool threads_read_sequence_point(struct nettrace_reader *reader);
bool threads_read_block(struct nettrace_reader *reader);
bool threads_read_removals(struct nettrace_reader *reader);

// times.c
void times_note_early_event(struct nettrace_reader *reader);
void times_begin_block(struct nettrace_reader *reader, struct time_span declared);
// May be called again for the same block.
void times_end_block(struct nettrace_reader *reader);
// With `is_reported`, its being older than an event has been reported already.
void times_pass_sequence_point(struct nettrace_reader *reader, uint64_t timestamp,
                               bool is_reported);

// scoped.c. Blocks of stacks and of label lists both hold the first id, a count, and the entries.
bool scoped_read_block(struct nettrace_reader *reader);
void scoped_clear(struct scoped *scoped);
void scoped_free(struct scoped *scoped);

#endif
