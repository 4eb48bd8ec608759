// The regular expressions of `matches`: POSIX extended, on bytes, matched against a whole text.
#ifndef SCENARIO_PATTERN_H
#define SCENARIO_PATTERN_H

#include "yaml/node.h"

struct pattern;

// The result lives in the arena. It holds its own working memory, so matching cannot fail, and
// only one thread may use it at a time.
bool pattern_compile(const struct node *node, struct arena *arena, const struct pattern **pattern,
                     struct error *error);
bool pattern_matches(const struct pattern *pattern, const char *text);

#endif
