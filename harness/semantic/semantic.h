// Applies the semantic invariants to a trace as it streams by.
#ifndef SEMANTIC_SEMANTIC_H
#define SEMANTIC_SEMANTIC_H

#include "catalogue/payload.h"
#include "nettrace/reader.h"
#include "semantic/invariants.h"

// Each is NULL if it is not known.
struct semantic_runtime {
    const char *name; // "coreclr", "nativeaot", "mono", or what an agent calls itself
    const char *version;
    const char *os, *arch; // as ProcessInfo spells them
};

struct semantic_options {
    struct semantic_runtime runtime; // what is known apart from the trace
    bool is_from_start;              // the session was there before any managed code ran
    bool is_in_scenario;
    // Why the trace may lack events without saying so, as with a filter by id; or NULL.
    const char *may_lack_events;
    // For showing that an invariant can fail: changes an event's values, or returns false to drop
    // the event. May be NULL.
    bool (*alter)(void *context, const struct nettrace_event *event, struct nettrace_value *root);
    // Sees each event as it is read, on the caller's thread. False stops the check. May be NULL.
    bool (*observe)(void *context, const struct nettrace_event *event);
    void *context;
};

// One invariant, as one field of one event breaks it.
struct semantic_violation {
    const struct invariant *invariant;
    const char *provider, *event;
    const char *field; // "" if it is about the event as a whole
    const char *requirement;
    uint64_t count, checked;
    // Of the first.
    uint64_t offset;
    const char *message; // safe to print
    const char *value;   // of the field, or ""
    double least, most;  // of the field's values in all of them, if `is_numeric`
    bool is_numeric;
};

struct semantic_verdict {
    uint64_t checked, violations;
    const char *not_applicable; // the reason, or NULL
};

struct semantic_field {
    const char *provider, *event, *name;
};

// Starts zeroed. It borrows from the invariants, but not from the reader.
struct semantic_report {
    struct semantic_verdict *verdicts; // by invariant
    ARRAY_OF(struct semantic_violation) violations;
    ARRAY_OF(struct semantic_field) fields_checked; // perhaps more than once
    struct semantic_runtime runtime;                // with what the trace adds
    struct arena arena;
};

// Reads to the end of the trace, or to its first fault, which the reader's summary then has. The
// reader's source must block until it has bytes. False if memory runs out, or `observe` says so.
bool semantic_check(const struct invariants *invariants, struct nettrace_reader *reader,
                    const struct semantic_options *options, struct semantic_report *report,
                    struct error *error);
void semantic_report_free(struct semantic_report *report);

#endif
