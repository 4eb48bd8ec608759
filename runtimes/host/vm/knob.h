// Finding a knob in the environment. Each runtime parses its text in its own way.
#ifndef HOST_KNOB_H
#define HOST_KNOB_H

#include <stdint.h>

#define KNOB_NANOSECONDS_PER_MILLISECOND UINT64_C(1000000)

// The value of the variable `prefix` + `name`, or NULL.
const char *knob_get(const char *prefix, const char *name);
// The same, but an empty value counts as unset.
const char *knob_get_nonempty(const char *prefix, const char *name);

#endif
