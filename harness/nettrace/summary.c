#include "nettrace/summary.h"

const char *nettrace_invariant_name(enum nettrace_invariant invariant)
{
    static const char *const names[NETTRACE_INVARIANT_COUNT] = {
        "framing", "end-marker", "metadata", "stack-ids", "time-order", "sequence", "payload",
    };
    return names[invariant];
}

double nettrace_milliseconds(const struct nettrace_header *header, uint64_t timestamp)
{
    return (double)(int64_t)(timestamp - header->start_ticks) * 1e3 / (double)header->frequency;
}
