// Someone who exports a setting expects the targets to have it, so they are told that they do not.
#ifndef RUN_LEFT_OUT_H
#define RUN_LEFT_OUT_H

#include "run/plan.h"

// Names them on the standard error, if there are any.
void left_out_mention(const struct plan *plan);

#endif
