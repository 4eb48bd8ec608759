// The shell's patterns: *, ?, [a-z], [!a-z], and \ before a character that means itself. A slash is
// a character like any other.
#ifndef PLATFORM_WILDCARD_H
#define PLATFORM_WILDCARD_H

#include <stdbool.h>

bool wildcard_matches(const char *pattern, const char *text);
bool wildcard_matches_any_case(const char *pattern, const char *text);

#endif
