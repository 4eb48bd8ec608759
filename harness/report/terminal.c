#include "report/table.h"

#include "platform/console.h"
#include "report/verdict.h"

#include <stdlib.h>

enum {
    COLUMN_GAP = 2,
    // One very long cell must not stretch every row.
    WIDEST_COLUMN = 72,
};

bool terminal_has_colour(FILE *stream)
{
    const char *no_colour = getenv("NO_COLOR");
    return console_takes_escapes(stream) && !(no_colour && *no_colour);
}

enum colour terminal_colour_of(enum row_status row_status)
{
    if (row_status_fails_run(row_status))
        return COLOUR_RED;
    if (row_status == ROW_UNSUPPORTED)
        return COLOUR_DIM;
    return row_status == ROW_PASSED ? COLOUR_GREEN : COLOUR_YELLOW;
}

void terminal_paint(struct text *out, bool coloured, enum colour colour, const char *string)
{
    static const char *const codes[] = {
        [COLOUR_BOLD] = "1",   [COLOUR_DIM] = "2",     [COLOUR_RED] = "1;31",
        [COLOUR_GREEN] = "32", [COLOUR_YELLOW] = "33",
    };
    if (coloured && colour != COLOUR_NONE && *string)
        text_format(out, "\033[%sm%s\033[0m", codes[colour], string);
    else
        text_append(out, string);
}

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
    size_t *widths = calloc(table->cells.count + 1, sizeof *widths);
    if (widths && !table->content.failed) {
        measure_columns(table, widths);
        size_t padding = 0;
        for (size_t i = 0, column = 0; i < table->cells.count; i++, column++) {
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
    } else {
        out->failed = true;
    }
    free(widths);
    free(table->cells.items);
    text_free(&table->content);
    *table = (struct table){0};
}
