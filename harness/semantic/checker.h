// The state of one check, shared by the files of this folder.
//
// The calling thread reads the trace, checks stacks, and runs the programs that use no table. Other
// events go through a queue, in time order, to a second thread. Each instance and program belongs
// to one of the two. The first waits for the queue to be idle before it changes anything else.
#ifndef SEMANTIC_CHECKER_H
#define SEMANTIC_CHECKER_H

#include "semantic/program.h"
#include "semantic/queue.h"
#include "semantic/semantic.h"

struct violation_stats {
    uint64_t count;
    uint64_t offset; // the rest is of the first
    const char *message, *value;
    double least, most;
    bool is_numeric;
};

// One statement, for one event type.
struct statement_instance {
    const struct statement *statement;
    const struct block *block;
    const struct nettrace_type *type;
    const struct binding *binding;
    uint32_t index;
    uint64_t checked;
    const uint64_t *runs, *unjudged; // of a `require`, which is checked the difference
    const struct expression *blamed; // may be NULL
    const struct scalar *blamed_value;
    struct statement_instance *next_referrer;    // to a row of the same table
    struct statement_instance *next_unconfirmed; // of the same invariant
    struct violation_stats violations;
    struct violation_stats
        unconfirmed;      // they count once the events of `between` have all come again
    struct table pending; // the keys or addresses of a `refer` that are yet to be found
};

// An event type that an invariant's `between` names.
struct boundary {
    size_t invariant;
    uint32_t needs; // those that this type meets
};

struct bound_type {
    const struct nettrace_type *type;            // NULL until its first event
    struct instruction *program, *stack_program; // NULL if there is nothing to do
    const struct part *parts;                    // NULL unless it reads fields in place
    size_t first_boundary, boundary_count;
    bool is_ordered;
    bool is_in_place; // the program needs no decoded payload
};

struct invariant_state {
    uint32_t seen;   // of its needs
    uint32_t unseen; // of `between`, since its first unconfirmed violation
    struct statement_instance *first_unconfirmed;
};

// What one thread needs to run programs.
struct machine {
    struct checker *checker;
    struct evaluation evaluation;
    struct nettrace_payload payload;
    ARRAY_OF(char) characters; // of the strings that are read in place
    size_t bytes_left;         // for tables
    bool has_unreadable_events, is_out_of_memory;
    char gap[CACHE_LINE];
};

struct checker {
    const struct invariants *invariants;
    const struct semantic_options *options;
    const struct nettrace_summary *summary;
    struct semantic_report *report;
    struct nettrace_header header; // a copy, since the reader keeps writing beside its own
    ARRAY_OF(struct bound_type) types;
    ARRAY_OF(struct statement_instance *) instances; // the first stands for the options
    ARRAY_OF(bool) was_read;                         // by instance
    ARRAY_OF(struct boundary) boundary;
    struct statement_instance **referrers; // by table: the first that refers to its rows
    struct invariant_state *states;
    struct table *tables;
    size_t runtime_table;
    struct arena arena;
    bool is_out_of_memory;
    char gap[CACHE_LINE];
    struct machine unordered, ordered;
    struct event_queue queue;
};

extern const struct nettrace_field stack_frame_field;

// bind.c: for the first event of a type. False when memory runs out.
bool checker_bind(struct checker *checker, const struct nettrace_event *event);

// checker.c
void machine_note_violation(struct machine *machine, struct statement_instance *instance);

// runtime.c: the table @runtime, from the options and back to the report.
void checker_preset_runtime(struct checker *checker);
void checker_note_runtime(struct checker *checker, const struct expression *cell,
                          struct scalar value);
void checker_report_version(struct checker *checker);

// report.c
void violation_stats_add(struct violation_stats *stats, uint64_t offset, struct scalar value);
// A copy that lives as long as the report, and is never NULL. The text is freed.
const char *checker_store(struct checker *checker, struct text *text);
// Judges what had to wait for the end of the trace, and fills in the report.
void checker_finish(struct checker *checker);

#endif
