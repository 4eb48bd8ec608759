// Stores the rows' observations. Most of their lines are alike, so the document has each line once,
// and an observation is the numbers of its lines, as in "0-12 7 13".
#ifndef RESULT_OBSERVATIONS_H
#define RESULT_OBSERVATIONS_H

#include "result/document.h"
#include "result/fields.h"

// Adds `behaviour` to the document's object and to those of its `results`.
void observations_put(json_t **object, const struct document *document);
// Call it when the rows have been read, and are not yet sorted.
void observations_read(struct fields *fields, struct document *document);

#endif
