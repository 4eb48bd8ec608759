// run --baseline: compares a run's behaviour with that of a stored one.
#ifndef CLI_BASELINE_H
#define CLI_BASELINE_H

#include "cli/comparing.h"

// Entries for a command's table of options.
// clang-format off
#define BASELINE_OPTIONS                                                                           \
    {"baseline", "FILE", "also compare behaviour with that stored run of an earlier build", false},\
    {"pair", "OLD=NEW", "compare the baseline's target of this name with that one", true},         \
    ACCEPT_OPTIONS,                                                                                \
    CHANGE_OPTIONS
// clang-format on

// A zeroed struct is no baseline.
struct baseline {
    struct document document;
    struct change_search search;
};

// Call it before the run, which it asks to observe the cases if anything needs that.
bool baseline_load(struct baseline *baseline, const struct arguments *arguments,
                   struct run_options *options, struct error *error);
// Runs what differs again, gives the document its changes, and writes the draft.
bool baseline_compare(struct baseline *baseline, const struct arguments *arguments,
                      const struct run_options *options, struct plan *plan,
                      struct document *document, struct error *error);
void baseline_free(struct baseline *baseline);

#endif
