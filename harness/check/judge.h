// The one judge: from a recording to a result.
#ifndef CHECK_JUDGE_H
#define CHECK_JUDGE_H

#include "check/recording.h"

// Every kind of check, for the scenario loader; ends with NULL.
extern const struct expectation_kind *const check_kinds[];

struct golden_policy {
    const char *family; // may be NULL
    // If set, what differs is written to a pending file, which says that it came from here.
    const char *record_from;
    const char *variant_reason; // record a variant for the family, for this reason
};

// What a recording is held to.
struct standard {
    const struct glossary *glossary;
    const struct names *capabilities;
    bool is_slow_machine;
    struct golden_policy goldens;
};

// False if a trace could not be read, which the result then gives as its error.
bool judge_recording(const struct recording *recording, const struct standard *standard,
                     struct result *result);
// Whether the recording has all the sessions that the check reads, and the check is for the target.
bool judge_applies(const struct recording *recording, const struct standard *standard,
                   const struct expectation *expectation);

#endif
