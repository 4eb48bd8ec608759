// How two payload layouts differ.
#ifndef CATALOGUE_LAYOUT_H
#define CATALOGUE_LAYOUT_H

#include "base/array.h"
#include "base/map.h"
#include "nettrace/event.h"

// `kind` is field-removed, -added, -renamed, -moved or -retyped; or, for the names that an enum
// gives, value-changed or value-added.
typedef void nettrace_layout_reporter(void *context, const char *kind, const char *message);

// Many fields may share a large enum, so each pair of enums is compared once. Starts zeroed.
struct enum_comparisons {
    struct map pairs; // to the first of their changes
    ARRAY_OF(struct enum_change) changes;
    bool failed; // memory ran out
};

void enum_comparisons_free(struct enum_comparisons *enums);

// Compares two objects, and returns the number of differences in their fields, enums aside.
// `report` may be NULL, and so may `enums`, which leaves enums out.
size_t nettrace_layout_compare(const struct nettrace_field *before,
                               const struct nettrace_field *after, nettrace_layout_reporter *report,
                               void *context, struct enum_comparisons *enums);

#endif
