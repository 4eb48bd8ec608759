// Paragraphs and tables, as Markdown or as HTML. Callers give printable text, and it is escaped.
#ifndef REPORT_SECTIONS_H
#define REPORT_SECTIONS_H

#include "base/text.h"

// Start with `out` and `is_html`.
struct sections {
    struct text *out;
    bool is_html;
    bool is_folded, is_in_row;
    size_t cell_start;
};

// Makes a paragraph of each line that `out` holds from the offset `start` on.
void sections_paragraphs(const struct sections *sections, size_t start);
// If `folded_count`, the number of rows, is not 0, the table is collapsed under its heading. The
// columns end with NULL.
void sections_open_table(struct sections *sections, const char *heading, size_t folded_count,
                         const char *const *columns);
// Each starts a cell, and returns the text to append its content to.
struct text *sections_row(struct sections *sections);
struct text *sections_cell(struct sections *sections);
void sections_close_table(struct sections *sections);

#endif
