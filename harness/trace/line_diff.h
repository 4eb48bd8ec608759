// A readable difference between two texts, in time that is linear in their size.
#ifndef TRACE_LINE_DIFF_H
#define TRACE_LINE_DIFF_H

#include "base/text.h"

// Appends hunks: "@@ line N", then "- " for old lines, "+ " for new ones and "  " for context.
// It stops after `most_changes` changed lines, and says so. Equal texts give nothing.
void line_diff(const char *old_text, const char *new_text, size_t most_changes, struct text *diff);

// Lines that are made as they are needed, so that only some hundreds are held at a time.
struct line_source {
    size_t count;
    void (*append_next)(void *context, struct text *line); // with its line break
    void *context;
};

void line_diff_sources(struct line_source old, struct line_source new, size_t most_changes,
                       struct text *diff);

#endif
