// Puts the result of a case into a document, with what the scenario says of it.
#ifndef RUN_ROWS_H
#define RUN_ROWS_H

#include "result/document.h"
#include "scenario/scenario.h"

// Takes over the row, which gains its names and what it uses, and lists its scenario and rules.
bool rows_add(struct document *document, const struct definitions *definitions,
              const struct scenario *scenario, const struct scenario_case *test_case,
              const char *target, struct row *row, struct error *error);
// The scenario's entry in the document, which is added if it is new. NULL after an error.
const struct document_scenario *rows_list_scenario(struct document *document,
                                                   const struct definitions *definitions,
                                                   const struct scenario *scenario,
                                                   struct error *error);

#endif
