// Whether the machine's limits may be why a case went wrong. A runtime that meets one seldom says
// so: it refuses, hangs or dies. So any limit that is below what a case may need is taken for the
// cause.
#ifndef DRIVE_LIMITS_H
#define DRIVE_LIMITS_H

#include "check/recording.h"

// Turns a failure or an error into an error that names the limits, if any is too low.
void limits_excuse(const struct recording *recording, struct result *result);
// The same for an error outside a case: it adds the names to the message.
void limits_explain(struct error *error);

#endif
