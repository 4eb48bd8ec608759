// The parts of the CoreCLR-like host.
#ifndef CORECLR_LIKE_CORECLR_H
#define CORECLR_LIKE_CORECLR_H

#include "common/host.h"

extern const verb suspend_verbs[]; // unload, suspend
extern const fault coreclr_faults[];

#endif
