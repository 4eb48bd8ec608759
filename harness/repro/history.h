// Which builds have a failure, as far as a known failure's range of versions tells.
#ifndef REPRO_HISTORY_H
#define REPRO_HISTORY_H

#include "yaml/node.h"

enum {
    HISTORY_NAME_SIZE = 96
};

// Each is empty where nothing is known.
struct history {
    char fixed_in[HISTORY_NAME_SIZE]; // a whole version
    // The targets that are worth a run: the last build that may be good, the first that should be
    // bad, and one that has the fix.
    char older[HISTORY_NAME_SIZE], first[HISTORY_NAME_SIZE], newer[HISTORY_NAME_SIZE];
};

// `ranges` may be NULL. With no lower bound, `older` is the newest build of the major before.
// `builds` lists published builds, oldest first, since not every number has one.
struct history history_of(const struct node *ranges, const char *version,
                          const struct node *builds);

#endif
