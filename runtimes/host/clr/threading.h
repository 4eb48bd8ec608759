// A contended monitor and a thread pool, with their events.
#ifndef HOST_THREADING_H
#define HOST_THREADING_H

#include "host/clr/clr.h"

extern const verb threading_verbs[]; // contend, pool
void threading_register(void);

#endif
