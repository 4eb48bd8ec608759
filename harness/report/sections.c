#include "report/sections.h"

#include "report/markup.h"

static void append_markup(struct sections *sections, const char *markdown, const char *html)
{
    sections->cell_start = markup_start(sections->out, sections->is_html ? html : markdown);
}

static void escape_cell(const struct sections *sections)
{
    (sections->is_html ? markup_xml : markup_markdown)(sections->out, sections->cell_start);
}

void sections_paragraphs(const struct sections *sections, size_t start)
{
    if (sections->is_html)
        markup_lines(sections->out, start, "<p>", markup_xml, "</p>\n");
    else
        markup_lines(sections->out, start, "\n", markup_markdown, "\n");
}

void sections_open_table(struct sections *sections, const char *heading, size_t folded_count,
                         const char *const *columns)
{
    struct text *out = sections->out;
    sections->is_folded = folded_count > 0;
    if (sections->is_folded)
        text_format(out, "\n<details><summary>%s (%zu)</summary>\n\n", heading, folded_count);
    else
        text_format(out, sections->is_html ? "<h2>%s</h2>\n" : "\n### %s\n\n", heading);
    append_markup(sections, "|", "<table>\n<tr>");
    for (const char *const *column = columns; *column; column++)
        text_format(out, sections->is_html ? "<th>%s</th>" : " %s |", *column);
    append_markup(sections, "\n|", "</tr>");
    for (const char *const *column = columns; *column; column++)
        append_markup(sections, "---|", "");
    text_append_char(out, '\n');
}

static void close_row(struct sections *sections)
{
    if (!sections->is_in_row)
        return;
    escape_cell(sections);
    append_markup(sections, " |\n", "</td></tr>\n");
    sections->is_in_row = false;
}

struct text *sections_row(struct sections *sections)
{
    close_row(sections);
    append_markup(sections, "| ", "<tr><td>");
    sections->is_in_row = true;
    return sections->out;
}

struct text *sections_cell(struct sections *sections)
{
    escape_cell(sections);
    append_markup(sections, " | ", "</td><td>");
    return sections->out;
}

void sections_close_table(struct sections *sections)
{
    close_row(sections);
    append_markup(sections, "", "</table>\n");
    text_append(sections->out, sections->is_folded ? "\n</details>\n" : "");
}
