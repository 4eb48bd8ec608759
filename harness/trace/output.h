// What the trace and manifest tools print with.
#ifndef TRACE_OUTPUT_H
#define TRACE_OUTPUT_H

#include "base/text.h"
#include "nettrace/summary.h"

#include <jansson.h>

// Each gives NULL when memory runs out, and takes NULL to mean that it already has.
// Text that may hold controls or invalid UTF-8 has them escaped.
json_t *output_text_json(const char *string);
json_t *output_append_json(json_t *array, json_t *entry);
json_t *output_problem_json(const struct nettrace_problem *problem);
// Prints whole lines and empties the text. What a CI service would obey gets an escape.
bool output_write(struct text *text, bool is_json, struct error *error);
// Prints a document and releases it. A NULL one means that memory ran out.
bool output_print_json(json_t *document, struct error *error);
// Prints a text and frees it.
bool output_print_text(struct text *text, struct error *error);

#endif
