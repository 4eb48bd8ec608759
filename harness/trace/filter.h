// Chooses events by provider, name, thread and time.
#ifndef TRACE_FILTER_H
#define TRACE_FILTER_H

#include "base/file.h"
#include "nettrace/summary.h"

// An event must pass each list that is not empty, by matching any one of its entries.
struct nettrace_filter {
    const string_array *providers; // patterns as for the shell, in any letter case
    const string_array *events;    // the same, for NAME or PROVIDER/NAME; or an event id
    ARRAY_OF(uint64_t) threads;
    double from_ms;
    double to_ms;
    const struct nettrace_header *header;
    ARRAY_OF(uint8_t) wanted_types; // a cache by type index, so that names are compared once
};

bool nettrace_filter_is_set(const struct nettrace_filter *filter);
// Takes the filter as `void *` to suit struct nettrace_order.
bool nettrace_filter_wants(void *context, const struct nettrace_event *event);
// Says that nothing matched, and names a pattern that fits no type in the trace.
void nettrace_filter_explain(const struct nettrace_filter *filter,
                             const struct nettrace_summary *summary, struct error *error);
void nettrace_filter_free(struct nettrace_filter *filter);

#endif
