// The regular expressions of `matches`: POSIX extended, on bytes, matched against a whole text.
#ifndef SCENARIO_PATTERN_H
#define SCENARIO_PATTERN_H

#include "yaml/node.h"

#include <regex.h>

// Refuses an expression that libc could not compile in little time and memory. The result lives in
// the arena.
bool pattern_compile(const struct node *node, struct arena *arena, const regex_t **pattern,
                     struct error *error);
bool pattern_matches(const regex_t *pattern, const char *text);

#endif
