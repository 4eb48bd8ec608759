// Judges the replies to steps.
#ifndef CHECK_REPLIES_H
#define CHECK_REPLIES_H

#include "check/recording.h"

void replies_judge(const struct recorded_step *recorded, struct result *result);
// Whether the reply is all that the step wants.
bool replies_accept(const struct step *step, const struct record *reply);
// Whether it has a status that says that nothing was done.
bool replies_is_refusal(const struct step *step, const struct record *reply);
// The matcher for that key, or NULL.
const struct field_matcher *field_matchers_find(const struct field_matchers *field_matchers,
                                                const char *key);
// Matches texts, such as a reply, and reports all that differ as one failure.
void replies_match(const struct field_matchers *field_matchers, const struct record *record,
                   struct failure failure, struct result *result);

#endif
