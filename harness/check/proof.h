// Shows that a check can fail: alters the recording in one small way after another, and judges it
// again. Each adds to the result's proofs, one for each field that the check tests.
#ifndef CHECK_PROOF_H
#define CHECK_PROOF_H

#include "check/context.h"

// An alteration counts only if the check itself fails. One that leaves it without events or
// without a field would fail any check, and shows nothing.
void proof_of_expectation(const struct judge_context *judge, const struct expectation *expectation);
void proof_of_step(const struct recorded_step *recorded, struct result *result);
void proof_of_exit(const struct recording *recording, struct result *result);

#endif
