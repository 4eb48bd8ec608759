// The parts of the CoreCLR-like host.
#ifndef CORECLR_LIKE_CORECLR_H
#define CORECLR_LIKE_CORECLR_H

#include "host/host.h"

extern const verb suspend_verbs[]; // unload, suspend
extern const verb binder_verbs[];  // context, handler, load, release

void counters_register(void);

#endif
