// The worker's side of run/request.h.
#ifndef RUN_SERVICE_H
#define RUN_SERVICE_H

#include "base/error.h"

// Answers requests until its input ends.
bool service_serve(struct error *error);

#endif
