// Builds the parts of a result document (docs/results.md) that describe what was run.
#ifndef RUN_DOCUMENT_H
#define RUN_DOCUMENT_H

#include "scenario/scenario.h"

#include <jansson.h>

// A document that starts now, with no targets or results yet. NULL when memory runs out.
json_t *document_create(void);
// Appends a result, which gains its names and what it uses, and lists its scenario and rules.
bool document_add_result(json_t *document, const struct glossary *glossary,
                         const struct scenario *scenario, const struct scenario_case *variant,
                         const char *target, json_t *details);

#endif
