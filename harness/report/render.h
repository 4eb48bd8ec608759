// The reports. Each appends to `out`, whose `failed` flag tells if memory ran out.
#ifndef REPORT_RENDER_H
#define REPORT_RENDER_H

#include "base/text.h"
#include "result/document.h"

struct render_options {
    bool coloured;
    bool verbose;     // known failures in full, and every case in the table
    bool conformance; // the conformance report, in place of each failure
};

void render_text(struct text *out, const struct document *document, struct render_options options);
// One target's scores by area and rule, and what to fix first.
void render_conformance(struct text *out, const struct document *document,
                        const struct document_target *target, bool coloured);
// The same facts, for the HTML page. NULL when memory runs out.
struct json_t *conformance_to_json(const struct document *document,
                                   const struct document_target *target);
void render_junit(struct text *out, const struct document *document);
void render_tap(struct text *out, const struct document *document);
void render_markdown(struct text *out, const struct document *document);
void render_html(struct text *out, const struct document *document);
// What every page begins with: its head and its style.
void render_html_head(struct text *out);

#endif
