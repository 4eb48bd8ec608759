// A result document as it is stored.
#ifndef RESULT_DOCUMENT_JSON_H
#define RESULT_DOCUMENT_JSON_H

#include "result/document.h"
#include "result/fields.h"

enum {
    DOCUMENT_FORMAT = 1
};

// Each fills a zeroed document, which must be freed even after a failure.
bool document_parse(struct document *document, const char *bytes, size_t size, struct error *error);
bool document_load(struct document *document, const char *path, struct error *error);

void document_append_json(struct text *out, const struct document *document);
// For outputs that hold parts of a document. The last adds `scenarios` and `rules`.
json_t *document_target_to_json(const struct document_target *target);
json_t *row_to_json(const struct row *row);
void document_put_scenarios(json_t **object, const struct document *document);

#endif
