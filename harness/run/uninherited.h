// Someone who exports a setting expects the targets to have it, so they are told that they do not.
#ifndef RUN_UNINHERITED_H
#define RUN_UNINHERITED_H

#include "run/plan.h"

// Names them on the standard error, if there are any.
void uninherited_warn(const struct plan *plan);

#endif
