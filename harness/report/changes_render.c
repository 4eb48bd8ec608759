#include "report/changes_render.h"

#include "compare/changes_json.h"
#include "report/describe.h"
#include "report/markup.h"
#include "report/table.h"

#include <string.h>

enum {
    MOST_MINOR_LINES = 5 // of a section that cannot fail the run, without --verbose
};

static const struct section {
    const char *heading, *list;
    const char *status; // NULL for any
    int is_schema;      // -1 for either
    enum colour colour;
    bool is_minor;
} sections[] = {
    {"Schema changes", "changes", "unexpected", true, COLOUR_RED, false},
    {"Behaviour changes", "changes", "unexpected", false, COLOUR_RED, false},
    {"Changes that are part of a fix", "changes", "fix", -1, COLOUR_GREEN, false},
    {"Accepted changes", "changes", "accepted", -1, COLOUR_BOLD, true},
    {"Not confirmed, and perhaps chance", "unconfirmed", NULL, -1, COLOUR_YELLOW, true},
    {"What only identifies the build", "identity", NULL, -1, COLOUR_BOLD, true},
};

// Finds the section's next entry, starting at `index`, and moves `index` past it.
static const json_t *next_entry(const json_t *report, const struct section *section, size_t *index)
{
    const json_t *list = json_object_get(report, section->list);
    while (*index < json_array_size(list)) {
        const json_t *entry = json_array_get(list, (*index)++);
        bool is_schema = json_is_true(json_object_get(entry, "schema"));
        if ((section->is_schema < 0 || section->is_schema == is_schema) &&
            (!section->status || strcmp(changes_json_text(entry, "status"), section->status) == 0))
            return entry;
    }
    return NULL;
}

static size_t count_entries(const json_t *report, const struct section *section)
{
    size_t count = 0;
    for (size_t index = 0; next_entry(report, section, &index);)
        count++;
    return count;
}

// Appends `before` and the text under that key, or nothing if the entry has none.
static void append_key(struct text *out, const char *before, const json_t *entry, const char *key)
{
    const char *text = changes_json_text(entry, key);
    text_append(out, *text ? before : "");
    text_append_safely(out, text);
}

static void append_event_name(struct text *out, const json_t *entry)
{
    changes_json_append_name(out, entry);
    append_key(out, " on ", entry, "target");
}

static void append_kind(struct text *out, const json_t *entry)
{
    append_key(out, "", entry, "kind");
    append_key(out, " for ", entry, "where");
}

static void append_cases(struct text *out, const json_t *entry)
{
    json_int_t count = json_integer_value(json_object_get(entry, "cases"));
    json_int_t compared = json_integer_value(json_object_get(entry, "cases_compared"));
    text_format(out, "%lld of %lld %s", (long long)count, (long long)compared,
                compared == 1 ? "case" : "cases");
    append_key(out, count == 1 ? ": " : ", such as ", entry, "example");
    append_key(out, ", ", entry, "session");
}

static void append_entry(struct text *out, const json_t *entry, bool is_brief)
{
    text_append(out, "  ");
    append_event_name(out, entry);
    text_append(out, "  ");
    append_kind(out, entry);
    append_key(out, ": ", entry, "old");
    append_key(out, " -> ", entry, "new");
    append_key(out, "\n    reason: ", entry, "reason");
    if (!is_brief) {
        text_append(out, "\n    in ");
        append_cases(out, entry);
        append_key(out, "\n    ", entry, "command");
    }
    text_append_char(out, '\n');
}

const json_t *changes_next_unexpected(const json_t *report, size_t *index)
{
    return next_entry(report, &(struct section){.list = "changes", "unexpected", .is_schema = -1},
                      index);
}

void changes_append_title(struct text *out, const json_t *entry)
{
    append_key(out, "", entry, "kind");
    text_append(out, " of ");
    append_event_name(out, entry);
}

void changes_append_details(struct text *out, const json_t *entry)
{
    append_entry(out, entry, false);
}

// One line each. The first are for accepted changes that were not seen.
static void append_notes(struct text *out, const json_t *report)
{
    size_t i;
    const json_t *entry;
    json_array_foreach(json_object_get(report, "obsolete"), i, entry) {
        text_format_safely(out, "%s: the accepted change %s of ", changes_json_text(entry, "place"),
                           changes_json_text(entry, "kind"));
        changes_json_append_name(out, entry);
        text_append(out, " was not seen. If the run had its cases, it no longer applies.\n");
    }
    json_array_foreach(json_object_get(report, "notes"), i, entry) {
        if (json_is_string(entry))
            text_format_safely(out, "%s\n", json_string_value(entry));
    }
}

void changes_render_text(struct text *out, const json_t *report, struct render_options options)
{
    FOR_EACH(const struct section, section, sections, COUNT_OF(sections)) {
        size_t count = count_entries(report, section), index = 0;
        bool is_brief = section->is_minor && !options.verbose;
        size_t shown = is_brief && count > MOST_MINOR_LINES ? MOST_MINOR_LINES : count;
        if (count == 0)
            continue;
        terminal_paint(out, options.coloured, section->colour, section->heading);
        text_append_char(out, '\n');
        for (size_t i = 0; i < shown; i++)
            append_entry(out, next_entry(report, section, &index), is_brief);
        if (shown < count)
            text_format(out, "  and %zu more, which --verbose shows\n", count - shown);
        text_append_char(out, '\n');
    }
    size_t start = out->length;
    append_notes(out, report);
    text_append(out, out->length > start ? "\n" : "");
}

void changes_render_markup(struct text *out, const json_t *report, bool is_html)
{
    FOR_EACH(const struct section, section, sections, COUNT_OF(sections)) {
        struct table table = {0};
        table_headings(&table, (const char *[]){"Event or field", "Kind", "Old", "New", "Seen in",
                                                "Shown by", NULL});
        size_t index = 0;
        for (const json_t *entry; (entry = next_entry(report, section, &index));) {
            append_event_name(table_row(&table, COLOUR_NONE), entry);
            append_kind(table_cell(&table, COLOUR_NONE), entry);
            append_key(&table.content, ", accepted: ", entry, "reason");
            append_key(table_cell(&table, COLOUR_NONE), "", entry, "old");
            append_key(table_cell(&table, COLOUR_NONE), "", entry, "new");
            append_cases(table_cell(&table, COLOUR_NONE), entry);
            append_key(table_cell(&table, COLOUR_NONE), "", entry, "command");
        }
        table_finish_markup(&table, out, is_html, section->heading, section->is_minor);
    }
    size_t start = out->length;
    append_notes(out, report);
    if (is_html)
        markup_lines(out, start, "<p>", markup_xml, "</p>\n");
    else
        markup_lines(out, start, "\n", markup_markdown, "\n");
}

void changes_append_tally(struct text *out, const json_t *report)
{
    static const char *const statuses[][2] = {
        {"unexpected", "unexpected"}, {"fix", "part of a fix"}, {"accepted", "accepted"}};
    size_t total = json_array_size(json_object_get(report, "changes"));
    size_t unconfirmed = json_array_size(json_object_get(report, "unconfirmed"));
    if (total == 0)
        text_format(out, "No %schange in behaviour", unconfirmed > 0 ? "confirmed " : "");
    else
        text_format(out, "%zu %s in behaviour", total, total == 1 ? "change" : "changes");
    size_t start = out->length;
    for (size_t i = 0; i < COUNT_OF(statuses); i++) {
        struct section section = {.list = "changes", statuses[i][0], .is_schema = -1};
        describe_count(out, start, ": ", count_entries(report, &section), statuses[i][1]);
    }
    if (unconfirmed > 0)
        text_format(out, "; %zu %s could not be confirmed", unconfirmed,
                    unconfirmed == 1 ? "difference" : "differences");
    text_append_char(out, '.');
}
