// The observed behaviour (behaviour/observation.h) of one attempt at a case.
#ifndef RUN_OBSERVE_H
#define RUN_OBSERVE_H

#include "check/recording.h"
#include "target/target.h"

// Sets the result's `observation`, unless the case hung or the harness failed.
void observe_recording(const struct recording *recording, const struct catalogue *catalogue,
                       const struct target *target, const struct record *hello,
                       struct result *result);

#endif
