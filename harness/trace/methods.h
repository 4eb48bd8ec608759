// Names for stack addresses, from rundown and method-load events.
#ifndef TRACE_METHODS_H
#define TRACE_METHODS_H

#include "base/arena.h"
#include "base/array.h"
#include "catalogue/payload.h"

struct nettrace_method {
    uint32_t process;
    uint64_t start;
    uint64_t size;
    const char *name; // with its type and without its signature: "System.String.Concat"
    size_t arrival;   // of two methods at one address, the later one counts
};

// A zeroed struct is empty.
struct nettrace_methods {
    ARRAY_OF(struct nettrace_method) ranges;
    ARRAY_OF(uint8_t) type_kinds; // by type index: whether its events describe methods
    struct nettrace_payload payload;
    struct arena names;
};

// Takes note of the event if it describes a method. False when memory runs out.
bool nettrace_methods_add(struct nettrace_methods *methods, const struct nettrace_event *event);
// Call this between adding and finding.
void nettrace_methods_sort(struct nettrace_methods *methods);
// The name of the method whose code holds the address, or NULL.
const char *nettrace_methods_find(const struct nettrace_methods *methods, uint64_t address);
// The same for a trace of format 6, which may cover many processes.
const char *nettrace_methods_find_in(const struct nettrace_methods *methods, uint32_t process,
                                     uint64_t address);
void nettrace_methods_free(struct nettrace_methods *methods);

#endif
