// The few objects that the agent's verbs make, and what the runtime provider says about them.
#ifndef HOST_HEAP_H
#define HOST_HEAP_H

#include "host/clr/clr.h"

enum {
    HEAP_LARGEST_ARRAY = 100000000,
};

static inline void heap_put_type_name(eventpipe_payload *payload, const managed_type *type,
                                      const char *if_unknown)
{
    eventpipe_put_string(payload, host.is_aot ? if_unknown : type->name);
}

// ---- heap_allocation.c: for the GC that CoreCLR and NativeAOT share ----

extern const verb allocation_verbs[]; // allocate
void heap_allocation_register(void);
// For host.finalize.
void heap_finalize(const char *objects, uint32_t count);

// ---- heap_snapshot.c ----

extern const verb snapshot_verbs[]; // retain
void heap_snapshot_register(void);
// Call it from host.start: a session that asks earlier gets no snapshot.
void heap_snapshot_allow(void);
// The runtime provider's callback. A session with the keyword GCHeapCollect gets a snapshot.
void heap_snapshot_on_request(void *context, const eventpipe_provider_change *change);

#endif
