// The main loop of a worker process, which runs the cases that run/request.h describes.
#ifndef RUN_SERVICE_H
#define RUN_SERVICE_H

#include "base/error.h"

// Answers requests until its input ends.
bool service_serve(struct error *error);

#endif
