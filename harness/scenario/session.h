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

// In the order of enum session_via; ends with NULL.
extern const char *const session_via_names[];

struct session {
    const char *name;
    const struct node *place;
    enum session_via via;
    struct ipc_session request; // its providers include the marker provider
    bool says_stacks;
    bool knows_providers;
    bool markers;
    bool barrier;            // one more request follows CollectTracing
    const struct node *port; // NULL for the default port
    const struct node *file; // NULL for the default name
    size_t copies;
    struct names tolerated;
};

// `via_index` picks from a list of ways to start.
bool session_parse(const struct loader *loader, const char *name, const struct node *node,
                   size_t via_index, struct session *session, struct error *error);
// The providers as DOTNET_EventPipeConfig spells them.
void session_append_config(const struct session *session, struct text *config);

#endif
