// One attempt at one case, from a fresh process to a result. It runs in a worker process.
#ifndef RUN_ATTEMPT_H
#define RUN_ATTEMPT_H

#include "check/check.h"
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

// Both return a new object, or NULL when memory runs out.
// A result (docs/results.md) with the outcome and what the checks found.
json_t *attempt_case(const struct attempt *attempt);
// Starts the target just to hear it: {"runtime", "version"}, or {"reason"} if it does not work.
json_t *attempt_hello(const struct glossary *glossary, const struct target *target);

#endif
