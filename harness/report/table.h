// Tables, which are filled cell by cell and then written as aligned text, Markdown or HTML.
#ifndef REPORT_TABLE_H
#define REPORT_TABLE_H

#include "report/terminal.h"

struct table_cell {
    size_t start;
    enum colour colour;
    bool starts_row;
};

// A zeroed table is empty.
struct table {
    struct text content;
    ARRAY_OF(struct table_cell) cells;
};

// Each starts a cell, and returns the text to append its printable content to.
struct text *table_row(struct table *table, enum colour colour);
struct text *table_cell(struct table *table, enum colour colour);
// Adds a row of column headings. The list ends with NULL.
void table_headings(struct table *table, const char *const *headings);
// Appends the table in aligned columns, and frees it.
void table_finish(struct table *table, struct text *out, int indent, bool coloured);
// The same as HTML or Markdown, under a title that may be NULL. The first row holds the headings,
// and a table with no other row is left out. A collapsed one shows only its title until opened.
void table_finish_markup(struct table *table, struct text *out, bool is_html, const char *title,
                         bool is_collapsed);

#endif
