// What is known of a trace apart from its events: the header, totals, and broken invariants.
#ifndef NETTRACE_SUMMARY_H
#define NETTRACE_SUMMARY_H

#include "base/array.h"
#include "nettrace/event.h"

struct nettrace_header {
    uint32_t format; // 4 (which includes 5) or 6; 0 until the header has been read
    uint32_t pointer_size;
    uint32_t process;
    uint32_t processor_count;
    uint32_t sampling_interval_ns;
    uint64_t frequency; // ticks in a second; never 0
    uint64_t start_ticks;
    struct {
        uint16_t year, month, day, hour, minute, second, millisecond;
    } start_utc;
};

// A capture thread.
struct nettrace_thread {
    uint64_t id;
    uint64_t event_count;
    uint64_t lost;
    uint64_t last_timestamp;
    uint32_t last_sequence; // delivered or known to be lost
    uint32_t process;
    uint32_t earlier_sequence; // the highest of the ended threads that had this id, or 0
    // While a sequence point is read: whether it lists this thread, and with what number.
    bool is_listed;
    uint32_t listed_sequence;
};

enum nettrace_invariant {
    NETTRACE_FRAMING,    // objects, blocks and event headers are well formed
    NETTRACE_END_MARKER, // the stream ends with its marker, and nothing follows
    NETTRACE_METADATA,   // metadata is well formed, defined once, and comes before its use
    NETTRACE_STACK_IDS,  // each stack id was defined once since the last sequence point
    NETTRACE_TIME_ORDER, // times keep the order that threads, flags and blocks promise
    NETTRACE_SEQUENCE,   // sequence numbers rise; a gap is a loss, not a violation
    NETTRACE_PAYLOAD,    // each payload with a known layout decodes to its last byte
    NETTRACE_INVARIANT_COUNT,
};

enum {
    NETTRACE_EXAMPLE_LIMIT = 3
};

struct nettrace_problem {
    uint64_t offset;
    char message[400]; // may hold text from the trace, so print it safely
};

struct nettrace_violations {
    uint64_t count;
    size_t example_count;
    struct nettrace_problem examples[NETTRACE_EXAMPLE_LIMIT];
};

enum nettrace_fault {
    NETTRACE_NO_FAULT,
    NETTRACE_DAMAGED,    // cut short, malformed or byte-swapped; also among the violations
    NETTRACE_UNREADABLE, // another format, past a limit, or a failed read; also under `framing`
};

struct nettrace_summary {
    struct nettrace_header header;
    uint64_t event_count;
    uint64_t lost;
    uint64_t size; // bytes of the source that were needed
    uint64_t stack_count;
    uint64_t sequence_point_count;
    bool has_end_marker;
    // `dotnet-trace collect-linux` differs from the specification: the times of its blocks are only
    // bounds, a list of fields ends at the first that it cannot describe, and it counts no loss.
    bool is_from_collect_linux;
    // By index. A type never moves, and only its counts change once it has had an event.
    ARRAY_OF(struct nettrace_type *) types;
    ARRAY_OF(struct nettrace_thread) threads; // in order of appearance
    enum nettrace_fault fault;                // what ended the reading early
    struct nettrace_problem cause;            // of the fault
    struct nettrace_violations violations[NETTRACE_INVARIANT_COUNT];
};

// "framing", "end-marker", "metadata", "stack-ids", "time-order", "sequence" or "payload".
const char *nettrace_invariant_name(enum nettrace_invariant invariant);
// The time of a timestamp, from the start of the trace.
double nettrace_milliseconds(const struct nettrace_header *header, uint64_t timestamp);

#endif
