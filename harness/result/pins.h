// Turns the failures that one check gave in several runs into the `values` of a known failure.
// Each of those is a *pin*: a matcher that keeps the entry from covering a different failure.
#ifndef RESULT_PINS_H
#define RESULT_PINS_H

#include "result/result.h"

struct failure_samples {
    const struct failure **items;
    size_t count;
};

// Appends a YAML mapping of matchers that every sample fits, and that the next run of the same
// build should. Appends nothing if the samples have no value worth pinning.
void pins_append(const struct failure_samples *samples, struct text *yaml);
// Whether a value had only a few distinct values, as in a race, so that more runs may show another.
bool pins_need_more_samples(const struct failure_samples *samples);

#endif
