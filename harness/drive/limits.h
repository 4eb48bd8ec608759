// Whether the machine's limits may be why a case went wrong. A runtime that meets one seldom says
// so: it refuses, hangs or dies. So any limit below what a case may need is blamed.
#ifndef DRIVE_LIMITS_H
#define DRIVE_LIMITS_H

#include "check/recording.h"

// Turns a failure or an error into an error that names a full disk, or any limit that is too low.
void limits_reclassify_result(struct recording *recording, struct result *result);
// For an error outside a case: it adds the names of the low limits to the message.
void limits_explain(struct error *error);

#endif
