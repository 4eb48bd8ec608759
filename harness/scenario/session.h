// A tracing session, as a scenario asks for it.
#ifndef SCENARIO_SESSION_H
#define SCENARIO_SESSION_H

#include "ipc/request.h"
#include "scenario/selector.h"

enum session_via {
    VIA_IPC,
    VIA_STARTUP,
    VIA_SUSPENDED,
    VIA_STEP,
    VIA_ENV
};

// In the order of enum session_via, then SESSION_USER_EVENTS; ends with NULL.
extern const char *const session_via_names[];

// In `via`, this starts the session as the list's first item does, or else by `ipc`, and sends its
// events to user_events.
#define SESSION_USER_EVENTS "user-events"

// What follows the request for a user_events session.
enum session_descriptor {
    DESCRIPTOR_USUAL,
    DESCRIPTOR_OTHER,    // of something that is not user_events_data
    DESCRIPTOR_TWO,      // in one message
    DESCRIPTOR_NONE,     // the byte alone
    DESCRIPTOR_WITHHELD, // the end of the stream
};

struct session {
    const char *name;
    const struct node *place;
    enum session_via via;
    struct ipc_session request; // its providers include the marker provider
    bool has_stacks_key;
    bool lists_providers;
    bool markers;
    bool barrier;            // one more request follows CollectTracing
    const struct node *port; // NULL for the default port
    const struct node *file; // NULL for the default name
    enum session_descriptor descriptor;
    bool vanishes; // the client leaves without waiting for the reply
    size_t copies;
    struct names tolerated;
};

// Whether a session's `via` is a list that ends with SESSION_USER_EVENTS, after other items.
bool session_repeats_over_user_events(const struct node *node);
// The items in its `via`, without that last one.
size_t session_via_count(const struct node *node);
// `via_index` picks one of those items, or is SIZE_MAX for the repeat over user_events.
bool session_parse(const struct loader *loader, const char *name, const struct node *node,
                   size_t via_index, struct session *session, struct error *error);
// Whether the runtime writes the trace to a file itself, with no request from the harness.
bool session_writes_file(const struct session *session);
// The providers as DOTNET_EventPipeConfig spells them.
void session_append_config(const struct session *session, struct text *config);

#endif
