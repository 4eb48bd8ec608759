// What a scenario of format 1 means in today's format.
#ifndef SCENARIO_MIGRATE_H
#define SCENARIO_MIGRATE_H

#include "yaml/node.h"

enum {
    SCENARIO_FORMAT = 2,
    PATTERN_LENGTH_LIMIT = 256,
};

// Appends the regular expression, which is within the limit, in PCRE2's syntax.
void scenario_migrate_pattern(const struct node *node, struct text *pattern);
// Whether the check may forbid an event that its session filters out, though nothing shows that the
// event is written. `has_provider` says that only a keyword, a level or an id keeps it out.
bool scenario_migrate_trusts_filter(const struct node *check, const struct names *rules,
                                    bool has_provider);

#endif
