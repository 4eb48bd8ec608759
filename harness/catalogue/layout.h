// How two payload layouts differ.
#ifndef CATALOGUE_LAYOUT_H
#define CATALOGUE_LAYOUT_H

#include "nettrace/event.h"

// `kind` is field-removed, -added, -renamed, -moved or -retyped; or, for the names that an enum
// gives, value-changed or value-added.
typedef void nettrace_layout_reporter(void *context, const char *kind, const char *message);

// Compares two objects, and returns the number of differences in their fields, enums aside.
// `report` may be NULL.
size_t nettrace_layout_compare(const struct nettrace_field *before,
                               const struct nettrace_field *after, nettrace_layout_reporter *report,
                               void *context);

#endif
