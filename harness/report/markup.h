// Escaping. Callers write printable text (describe.h), then have its end escaped in place, so that
// nothing from a trace, scenario or target can become markup.
#ifndef REPORT_MARKUP_H
#define REPORT_MARKUP_H

#include "base/text.h"

// Appends markup as it is, and gives the offset at which the text after it starts.
size_t markup_start(struct text *out, const char *markup);

// Rewrites what `out` holds from the offset `start` on, as each function below does.
typedef void markup_escape(struct text *out, size_t start);

// Puts `before` and `after` in place of the line breaks around each line. `escape` may be NULL.
void markup_lines(struct text *out, size_t start, const char *before, markup_escape *escape,
                  const char *after);
// For XML content and attribute values.
void markup_xml(struct text *out, size_t start);
// For a Markdown paragraph or table cell.
void markup_markdown(struct text *out, size_t start);
// Puts whole lines in a Markdown code block.
void markup_code_block(struct text *out, size_t start);
// For the description or directive of a TAP test line.
void markup_tap(struct text *out, size_t start);
// For JSON inside an HTML script element.
void markup_script(struct text *out, size_t start);

#endif
