// Writes the `s` line of an observation.
#ifndef BEHAVIOUR_SCHEMA_SUMMARY_H
#define BEHAVIOUR_SCHEMA_SUMMARY_H

#include "base/text.h"
#include "nettrace/event.h"

void schema_summary_append(struct text *out, const struct nettrace_type *type);

#endif
