#include "host/vm/knob.h"

#include <stdio.h>
#include <stdlib.h>

const char *knob_get(const char *prefix, const char *name)
{
    char variable[64];
    snprintf(variable, sizeof variable, "%s%s", prefix, name);
    return getenv(variable);
}

const char *knob_get_nonempty(const char *prefix, const char *name)
{
    const char *value = knob_get(prefix, name);
    return value && *value ? value : NULL;
}
