// One attempt at one case, from a fresh process to a result. It runs in a worker process.
#ifndef RUN_ATTEMPT_H
#define RUN_ATTEMPT_H

#include "check/judge.h"
#include "run/kept.h"

struct attempt {
    const struct glossary *glossary;
    const struct target *target;
    const struct scenario_case *variant;
    struct golden_policy goldens;
    const struct kept_root *kept_root;
    const char *kept_folder; // where the traces go, if the case does not pass
    bool keeps_all;
};

// `result` starts zeroed.
void attempt_case(const struct attempt *attempt, struct result *result);

#endif
