#include "platform/wildcard.h"

#include <fnmatch.h>

bool wildcard_matches(const char *pattern, const char *text)
{
    return fnmatch(pattern, text, 0) == 0;
}

bool wildcard_matches_any_case(const char *pattern, const char *text)
{
    return fnmatch(pattern, text, FNM_CASEFOLD) == 0;
}
