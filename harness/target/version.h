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

// Whether it can name builds: 10, 10.0, 10.0.12 or 11.0.0-preview.3.25171.5.
bool version_is_name(const char *name);
// Whether it names one build, and not a line of them as 10 and 10.0 do.
bool version_is_whole(const char *name);
// Whether `name` is that version, or a line that holds it.
bool version_belongs_to(const char *version, const char *name);
bool version_is_prerelease(const char *version);
// Below zero if `one` is the older, by the rules of Semantic Versioning.
int version_order(const char *one, const char *other);

#endif
