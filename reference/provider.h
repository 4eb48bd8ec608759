// Providers, their events, and which sessions listen to each.
//
// Buffered records point at definitions and writers read them with no lock, so a definition is
// never freed once it has been registered.
#ifndef EP_PROVIDER_H
#define EP_PROVIDER_H

#include "config.h"

#include <stdatomic.h>

// Bit N stands for the session in slot N.
typedef uint64_t ep_session_set;

static inline ep_session_set ep_slot_bit(unsigned slot)
{
    return (ep_session_set)1 << slot;
}

typedef struct eventpipe_definition {
    // 32-bit x86 reads 64 bits at once only if they are aligned.
    _Alignas(8) _Atomic ep_session_set sessions;
    _Alignas(8) _Atomic ep_session_set sessions_with_stacks;

    eventpipe_event *event; // the host's; gone once the provider is unregistered
    const char *provider;
    uint32_t id;
    bool is_named; // otherwise readers know it from a manifest
    eventpipe_payload metadata;
    struct eventpipe_definition *next;

    // Each belongs to that slot's trace writer; 0 until the trace has described the event.
    uint32_t metadata_ids[EVENTPIPE_MAX_SESSIONS];
    // Of each user_events session that listens; set before its bit is.
    const ep_tracepoint *tracepoints[EVENTPIPE_MAX_SESSIONS];
} ep_definition;

// Switches the session's events on and runs the callbacks. `config` stays valid until detached.
void ep_providers_attach(unsigned slot, uint64_t session_id, const ep_config *config);
// Switches them off. Writes that have begun may still complete: see ep_writers_wait_for_writes.
// If it runs no callbacks, it does not wait for running ones, and is false if one uses the config.
bool ep_providers_detach(unsigned slot, bool run_callbacks);

#endif
