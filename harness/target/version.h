// Ranges of runtime versions, such as ">=9 <10.0.12".
#ifndef TARGET_VERSION_H
#define TARGET_VERSION_H

#include "yaml/node.h"

// Whether it begins with a number.
bool version_is_valid(const char *version);
// `ranges` is one range, a list of which one must hold, or NULL for every version. A version that
// does not begin with a number is in no range.
bool version_in_ranges(const struct node *ranges, const char *version, bool *inside,
                       struct error *error);

#endif
