// The diagnostics ports. Each port has a thread that gets connections, and each connection a
// thread that serves it, so that no client can hold up another.
#ifndef EP_SERVER_H
#define EP_SERVER_H

#include "eventpipe.h"

// A port that cannot be opened is logged, and does not suspend the runtime.
void ep_server_start(const eventpipe_options *options);
void ep_server_stop(void);

#endif
