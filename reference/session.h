// A session's life. It is opened, run and stopped, possibly by three different threads; a
// streaming session also has a thread of its own, which stops it if its output fails. No lock is
// held while writing or while calling the host, so a stalled reader holds up its own session only.
#ifndef EP_SESSION_H
#define EP_SESSION_H

#include "config.h"

typedef struct ep_session ep_session;

void ep_sessions_initialize(const eventpipe_options *options);
void ep_sessions_allow_rundown(void);
// Stops them all, and refuses new ones.
void ep_sessions_shut_down(eventpipe_exit kind);

// Switches the events on and writes nothing yet. On success it takes over the descriptor and the
// config's contents, and ep_session_run must follow. Gives EBUSY when every slot is taken.
// If the config asks for user_events, it takes `user_events_data` over even if it fails, and the
// descriptor is the client's connection, which is only watched.
int ep_session_open(ep_session **opened, ep_config *config, int descriptor, int user_events_data);
uint64_t ep_session_id(const ep_session *session);
// Begins the trace. From here on the session may end at any time, so only its id may be used.
// If it cannot begin, it is stopped.
int ep_session_run(ep_session *session);

#endif
