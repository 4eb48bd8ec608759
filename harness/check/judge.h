// Checks a recording against its scenario, and fills in the result.
#ifndef CHECK_JUDGE_H
#define CHECK_JUDGE_H

#include "check/recording.h"
#include "golden/golden.h"

// Every kind of check, for the scenario loader; ends with NULL.
extern const struct expectation_kind *const check_kinds[];

// What the checks need besides the recording.
struct judge_options {
    const struct definitions *definitions;
    const struct names *capabilities;
    bool is_slow_machine;
    struct golden_policy goldens;
    bool proves;            // also show that each check can fail; see check/proof.h
    struct record *runtime; // if not NULL, gets the name, version, os and arch that a trace states
};

// False if a trace could not be read, which the result then gives as its error.
bool judge_recording(const struct recording *recording, const struct judge_options *options,
                     struct result *result);
// Whether the recording has all the sessions that the check reads, and the check is for the target.
bool judge_applies(const struct recording *recording, const struct judge_options *options,
                   const struct expectation *expectation);

#endif
