#include "report/table.h"

#include "report/markup.h"

#include <stdlib.h>

enum {
    COLUMN_GAP = 2,
    // One very long cell must not stretch every row.
    WIDEST_COLUMN = 72,
};

// The cells are stored one after another in `content`, separated by NULs.
static struct text *start_cell(struct table *table, enum colour colour, bool starts_row)
{
    text_append_char(&table->content, '\0');
    struct table_cell cell = {table->content.length, colour, starts_row};
    if (!ARRAY_PUSH(&table->cells, cell))
        table->content.failed = true;
    return &table->content;
}

struct text *table_row(struct table *table, enum colour colour)
{
    return start_cell(table, colour, true);
}

struct text *table_cell(struct table *table, enum colour colour)
{
    return start_cell(table, colour, false);
}

void table_headings(struct table *table, const char *const *headings)
{
    for (size_t i = 0; headings[i]; i++)
        text_append(start_cell(table, COLOUR_BOLD, i == 0), headings[i]);
}

static void free_table(struct table *table, struct text *out)
{
    out->failed |= table->content.failed;
    free(table->cells.items);
    text_free(&table->content);
    *table = (struct table){0};
}

static size_t width_of(const char *string)
{
    size_t width = 0;
    for (; *string; string++)
        width += ((unsigned char)*string & 0xc0) != 0x80;
    return width < WIDEST_COLUMN ? width : WIDEST_COLUMN;
}

static bool ends_row(const struct table *table, size_t index)
{
    return index + 1 == table->cells.count || table->cells.items[index + 1].starts_row;
}

static void measure_columns(const struct table *table, size_t *widths)
{
    for (size_t i = 0, column = 0; i < table->cells.count; i++, column++) {
        const struct table_cell *cell = &table->cells.items[i];
        column = cell->starts_row ? 0 : column;
        size_t width = width_of(table->content.bytes + cell->start);
        if (!ends_row(table, i) && width > widths[column])
            widths[column] = width;
    }
}

void table_finish(struct table *table, struct text *out, int indent, bool coloured)
{
    size_t *widths = calloc(table->cells.count + 1, sizeof *widths), padding = 0;
    table->content.failed |= !widths;
    if (!table->content.failed)
        measure_columns(table, widths);
    for (size_t i = 0, column = 0; widths && !table->content.failed && i < table->cells.count;
         i++, column++) {
        const struct table_cell *cell = &table->cells.items[i];
        const char *content = table->content.bytes + cell->start;
        if (cell->starts_row) {
            column = 0;
            padding = (size_t)indent;
        }
        if (*content) {
            text_format(out, "%*s", (int)padding, "");
            terminal_paint(out, coloured, cell->colour, content);
            padding = 0;
        }
        if (ends_row(table, i))
            text_append_char(out, '\n');
        else
            padding += widths[column] - width_of(content) + COLUMN_GAP;
    }
    free(widths);
    free_table(table, out);
}

static void append_html(struct text *out, const struct table *table)
{
    const char *tag = "th";
    text_append(out, "<table>\n");
    for (size_t i = 0; i < table->cells.count; i++) {
        text_format(out, "%s<%s>", table->cells.items[i].starts_row ? "<tr>" : "", tag);
        size_t start = out->length;
        text_append(out, table->content.bytes + table->cells.items[i].start);
        markup_xml(out, start);
        text_format(out, "</%s>%s", tag, ends_row(table, i) ? "</tr>\n" : "");
        tag = ends_row(table, i) ? "td" : tag;
    }
    text_append(out, "</table>\n");
}

static void append_markdown(struct text *out, const struct table *table)
{
    for (size_t i = 0, row = 0; i < table->cells.count; i++) {
        size_t start = markup_start(out, "| ");
        text_append(out, table->content.bytes + table->cells.items[i].start);
        markup_markdown(out, start);
        text_append(out, ends_row(table, i) ? " |\n" : " ");
        bool ends_headings = ends_row(table, i) && row++ == 0;
        for (size_t column = 0; ends_headings && column <= i; column++)
            text_append(out, column < i ? "|---" : "|---|\n");
    }
}

void table_finish_markup(struct table *table, struct text *out, bool is_html, const char *title,
                         bool is_collapsed)
{
    size_t rows = 0;
    ARRAY_FOR_EACH(const struct table_cell, cell, &table->cells)
        rows += cell->starts_row;
    if (rows > 1 && !table->content.failed) {
        if (is_collapsed)
            text_format(out, "\n<details><summary>%s (%zu)</summary>\n\n", title, rows - 1);
        else if (title)
            text_format(out, is_html ? "<h2>%s</h2>\n" : "\n### %s\n\n", title);
        (is_html ? append_html : append_markdown)(out, table);
        text_append(out, is_collapsed ? "\n</details>\n" : "");
    }
    free_table(table, out);
}
