// The state of one check, shared by the files of this folder.
#ifndef SEMANTIC_CHECKER_H
#define SEMANTIC_CHECKER_H

#include "semantic/range_plan.h"
#include "semantic/semantic.h"

enum {
    STACKS_REMEMBERED = 4096
};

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
    uint64_t checked;
    uint32_t condition_plan, requirement_plan;
    bool shares_row; // with the instance before it, which leaves that row for this one
    struct violation_stats violations;
    struct violation_stats
        unconfirmed;      // they count once the events of `between` have all come again
    struct table pending; // the keys or addresses of a `refer` that are yet to be found
};

// One block, for one event type.
struct binding {
    const struct block *block;
    struct field_place places[MOST_BLOCK_FIELDS];
    uint16_t path[4]; // to the block's `each`, through objects
    size_t path_length;
    size_t first_instance, instance_count;
    uint32_t condition_plan;
    bool is_for_stack;
};

// An event type that an invariant's `between` names.
struct boundary {
    size_t invariant;
    uint32_t needs; // those that this type meets
};

struct bound_type {
    size_t first_binding, binding_count;
    size_t first_boundary, boundary_count;
    bool is_bound, needs_order, needs_payload, needs_stack;
};

struct invariant_state {
    uint32_t seen;   // of its needs
    uint32_t unseen; // of `between`, since its first unconfirmed violation
};

struct checker {
    const struct invariants *invariants;
    const struct semantic_options *options;
    const struct nettrace_summary *summary;
    struct semantic_report *report;
    ARRAY_OF(struct bound_type) types;
    ARRAY_OF(struct binding) bindings;
    ARRAY_OF(struct statement_instance) instances; // the first stands for the options
    ARRAY_OF(bool) was_read;                       // by instance
    ARRAY_OF(struct boundary) boundary;
    ARRAY_OF(size_t) referrers; // the instances that are a `refer`
    range_tests tests;
    struct invariant_state *states;
    struct table *tables;
    size_t bytes_left;
    size_t runtime_table;
    struct evaluation evaluation;
    struct nettrace_payload payload;
    uint64_t stacks[STACKS_REMEMBERED]; // hashes of those that have been checked
    uint64_t last_time;
    bool is_out_of_order, has_unreadable_events, is_out_of_memory;
};

// bind.c: finds the fields of each block that is for the type. NULL when memory runs out.
const struct bound_type *checker_bind(struct checker *checker, const struct nettrace_type *type);

// runtime.c: the table @runtime, from the options and back to the report.
void checker_preset_runtime(struct checker *checker);
void checker_note_runtime(struct checker *checker, const struct expression *cell,
                          struct datum value);
void checker_report_version(struct checker *checker);

// report.c
void violation_stats_add(struct violation_stats *stats, uint64_t offset, struct datum value);
// A copy that lives as long as the report, and is never NULL. The text is freed.
const char *checker_store(struct checker *checker, struct text *text);
// Judges what had to wait for the end of the trace, and fills in the report.
void checker_finish(struct checker *checker);

#endif
