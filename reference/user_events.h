// A session's output to Linux's user_events. It has no buffers: the thread that has an event writes
// it to a tracepoint, through the descriptor of user_events_data that the client has passed.
#ifndef EP_USER_EVENTS_H
#define EP_USER_EVENTS_H

#include "provider.h"

// Leaves the mapping by which `dotnet-trace collect-linux` learns that the default port listens.
void ep_user_events_announce(void);

// Reads the byte that carries the descriptor. Gives EBADMSG unless it carries just one.
int ep_user_events_receive(int connection, int *descriptor);

// Registers every tracepoint of the config, or none. It takes the descriptor over in either case.
// The kernel writes to the config's tracepoints until ep_user_events_close.
int ep_user_events_open(unsigned slot, ep_config *config, int descriptor);
bool ep_user_events_is_open(unsigned slot);
// Nobody may be writing any more.
void ep_user_events_close(unsigned slot);

// For an event that the session listens to. `activity` and `related` may be NULL.
void ep_user_events_write(unsigned slot, ep_definition *definition,
                          const eventpipe_payload *payload, const eventpipe_guid *activity,
                          const eventpipe_guid *related);
// For rundown and ProcessInfo, which need only a tracepoint.
void ep_user_events_write_closing(unsigned slot, const eventpipe_event *event,
                                  const eventpipe_payload *payload);

#endif
