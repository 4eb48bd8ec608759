// The regular expressions of `matches`: PCRE2, on bytes, matched against a whole text.
#ifndef SCENARIO_PATTERN_H
#define SCENARIO_PATTERN_H

#include "yaml/node.h"

struct pattern;

// The result lives in the arena, and only one thread may use it.
bool pattern_compile(const struct node *node, struct arena *arena, const struct pattern **pattern,
                     struct error *error);
bool pattern_matches(const struct pattern *pattern, const char *text);
// False if a match since the last call met PCRE2's limits, so that its answer means nothing.
bool pattern_check_limits(struct error *error);

#endif
