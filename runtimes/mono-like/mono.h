// The parts of the Mono-like host.
#ifndef MONO_LIKE_MONO_H
#define MONO_LIKE_MONO_H

#include "host/host.h"

extern const verb loader_verbs[];   // load
extern const verb object_verbs[];   // allocate
extern const verb sampling_verbs[]; // sampling-enable, sampling-set, sampling-get

#endif
