// A result as JSON: within a result document, and on its way from a worker to the harness.
#ifndef RESULT_RESULT_JSON_H
#define RESULT_RESULT_JSON_H

#include "result/fields.h"
#include "result/result.h"

// Adds the result's keys to an object, as fields_put does.
void result_put(json_t **object, const struct result *result);
// A fields_reader for a zeroed struct result, which must be freed even after a failure.
void result_read(struct fields *fields, void *item);

// One line, without its end.
void result_append_json(struct text *text, const struct result *result);
// Fills a zeroed result. Text that is not a result gives one with the outcome `error`.
void result_parse(struct result *result, const char *text);

#endif
