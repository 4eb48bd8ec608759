// The basic capabilities: what nearly every runtime can do, such as starting a thread. A target has
// them unless it takes them away, and a case needs those that its sessions and steps plainly use.
// So neither kind of file has to name them.
#ifndef SCENARIO_BASIC_CAPABILITIES_H
#define SCENARIO_BASIC_CAPABILITIES_H

#include "scenario/scenario.h"

// A user_events session needs both. The first is declared; the second is found out, and then the
// hello line has it as a key.
#define USER_EVENTS_CAPABILITY "ipc.user-events"
#define STAND_IN_CAPABILITY "user-events.stand-in"

extern const struct names basic_capabilities;

// Adds to the case's requirements. A step with `when` or `unless` adds nothing, as it may be left
// out.
bool basic_capabilities_require(struct scenario_case *test_case, struct arena *arena,
                                struct error *error);

#endif
