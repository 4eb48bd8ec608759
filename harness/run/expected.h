// Sets a result against the known failures.
#ifndef RUN_EXPECTED_H
#define RUN_EXPECTED_H

#include "scenario/suite.h"
#include "target/target.h"

#include <jansson.h>

// Refuses an entry that names a scenario or a case that does not exist.
bool expected_check_entries(const struct target *target, const struct suite *suite,
                            struct error *error);
// Sets "expected" and "stale", and "known" in each failure that an entry covers.
void expected_apply(const struct target *target, const char *scenario, const char *case_name,
                    json_t *result);
// These two are for after expected_apply. A case whose failures are all known is inconclusive too,
// if another of its checks is.
bool expected_is_inconclusive(const json_t *result);
bool expected_lacks_verdict(const json_t *result);
// A known-failures file that covers every failure of a result document that is not yet covered.
void expected_draft(const json_t *document, struct text *file);

#endif
