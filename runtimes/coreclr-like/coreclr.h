// The parts of the CoreCLR-like host.
#ifndef CORECLR_LIKE_CORECLR_H
#define CORECLR_LIKE_CORECLR_H

#include "common/host.h"

extern const verb suspend_verbs[]; // unload, suspend
extern const verb binder_verbs[];  // context, handler, load, release
extern const fault binder_faults[];
extern const fault knob_faults[];
extern const fault sampler_faults[];
extern const fault ending_faults[];

#endif
