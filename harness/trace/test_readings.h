// Whether reading on several threads gives what reading event by event does. It needs no Criterion,
// so that it also runs under ThreadSanitizer and libFuzzer.
#ifndef TRACE_TEST_READINGS_H
#define TRACE_TEST_READINGS_H

#include "base/text.h"
#include "catalogue/catalogue.h"

// From 0 to `limit` - 1.
uint32_t random_below(uint64_t *state, uint32_t limit);
// A trace of format 4 or 6. Some are sound, and the others break a rule or are damaged.
struct text random_trace(uint64_t seed);
// Compares the summaries, and all that `dump` prints. The seed chooses the options, the sizes of
// jobs and reads, and whether a read fails. `thread_counts` ends with 0.
bool readings_agree(const void *bytes, size_t size, const struct catalogue *catalogue,
                    uint64_t seed, const size_t *thread_counts, struct error *error);
// The same for the random trace of each seed from `first` to before `end`, at 1, 2 and 7 threads.
bool random_readings_agree(uint64_t first, uint64_t end, struct error *error);

#endif
