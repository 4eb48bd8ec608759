// Puts the result of a case into a document, with what the scenario says of it.
#ifndef RUN_ROWS_H
#define RUN_ROWS_H

#include "result/document.h"
#include "scenario/scenario.h"

// Takes over the row, which gains its names and what it uses, and lists its scenario and rules.
bool rows_add(struct document *document, const struct definitions *definitions,
              const struct scenario *scenario, const struct scenario_case *test_case,
              const char *target, struct row *row, struct error *error);

#endif
