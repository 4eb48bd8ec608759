#include "compare/bisect.h"
#include "report/describe.h"
#include "report/terminal.h"
#include "result/document_json.h"

#include <stdlib.h>
#include <string.h>

enum {
    BISECTION_FORMAT = 1,
    WIDEST_GAP = 100, // of patch numbers; beyond it they are dates or the like
};

// A build that lies within a change, and could not narrow it.
struct hole {
    const char *build;
    const char *reason;
};

struct holes {
    ARRAY_OF(struct hole) list;
    struct arena arena;
    bool failed;
};

static const char unlisted[] = "not among the versions on offer";

static void add_hole(struct holes *holes, const char *build, const char *reason)
{
    holes->failed |= !build || !ARRAY_PUSH(&holes->list, ((struct hole){build, reason}));
}

// The numbers that a list of builds skips between two names that differ in one number.
static void add_unlisted(struct holes *holes, const char *older, const char *newer)
{
    const char *version = strchr(older, '@');
    const char *dot = version ? strchr(version, '.') : NULL;
    const char *patch = dot ? strchr(dot + 1, '.') : NULL;
    if (!patch || strncmp(older, newer, (size_t)(++patch - older)) != 0)
        return;
    char *older_rest, *newer_rest;
    unsigned long from = strtoul(patch, &older_rest, 10);
    unsigned long to = strtoul(newer + (patch - older), &newer_rest, 10);
    while (strcmp(older_rest, newer_rest) == 0 && to - from <= WIDEST_GAP && ++from < to)
        add_hole(
            holes,
            arena_format(&holes->arena, "%.*s%lu%s", (int)(patch - older), older, from, older_rest),
            unlisted);
}

static void find_holes(struct holes *holes, const struct bisection *bisection,
                       const struct bisect_change *change)
{
    for (size_t i = change->last + 1; i <= change->first; i++) {
        const struct bisect_build *build = &bisection->builds[i];
        const struct document_target *lost = document_lost_target(&build->document);
        add_unlisted(holes, build[-1].name, build->name);
        if (i < change->first)
            add_hole(holes, build->name,
                     !build->was_tried || build->document.partial ? "the search was interrupted"
                     : lost                                       ? lost->error
                            : "the case could not be judged there");
    }
}

static void free_holes(struct holes *holes, struct text *out)
{
    out->failed |= holes->failed;
    free(holes->list.items);
    arena_free(&holes->arena);
}

static bool share_builds(const struct bisect_change *left, const struct bisect_change *right)
{
    return left->last == right->last && left->first == right->first;
}

static void append_outcome(struct text *out, const struct row *row)
{
    text_append(out, outcome_names[row->result.outcome]);
    describe_measurements(out, row, ": ");
}

static void append_holes(struct text *out, const struct bisection *bisection,
                         const struct bisect_change *change)
{
    struct holes holes = {0};
    find_holes(&holes, bisection, change);
    text_append(out, holes.list.count > 0 ? "These builds between them could not be tried, and the "
                                            "change may be in one of them:\n"
                                          : "");
    for (size_t i = 0; i < holes.list.count; i++) {
        const struct hole *hole = &holes.list.items[i];
        size_t start = i;
        while (hole->reason == unlisted && i + 1 < holes.list.count &&
               holes.list.items[i + 1].reason == unlisted)
            i++;
        text_append(out, "  ");
        describe_string(out, hole->build);
        if (i > start) {
            text_append(out, " to ");
            describe_string(out, holes.list.items[i].build);
        }
        text_append(out, ": ");
        text_append_printable(out, hole->reason, strcspn(hole->reason, "\n"));
        text_append_char(out, '\n');
    }
    free_holes(&holes, out);
}

// Returns the number of changes that it has shown.
static size_t append_boundary(struct text *out, const struct bisection *bisection, size_t start,
                              bool coloured)
{
    const struct bisect_change *change = &bisection->changes.items[start];
    const struct bisect_build *sides[] = {&bisection->builds[change->last],
                                          &bisection->builds[change->first]};
    struct table table = {0};
    table_row(&table, COLOUR_NONE);
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        describe_identity(out, &sides[i]->document, sides[i]->document.targets);
        describe_string(table_cell(&table, COLOUR_BOLD), sides[i]->name);
    }
    text_append_char(out, '\n');
    size_t count = 0;
    for (; start + count < bisection->changes.count && share_builds(change, change + count);
         count++) {
        describe_name(table_row(&table, COLOUR_NONE), change[count].after);
        append_outcome(table_cell(&table, COLOUR_NONE), change[count].before);
        append_outcome(table_cell(&table, COLOUR_NONE), change[count].after);
    }
    table_finish(&table, out, 0, coloured);
    text_append_char(out, '\n');
    struct text *line = table_row(&table, COLOUR_BOLD);
    text_append(line, "The last build before the change is ");
    describe_string(line, sides[0]->name);
    text_append(line, ", and the first after it is ");
    describe_string(line, sides[1]->name);
    text_append_char(line, '.');
    table_finish(&table, out, 0, coloured);
    append_holes(out, bisection, change);
    return count;
}

void bisection_render_text(struct text *out, const struct bisection *bisection, bool coloured)
{
    for (size_t i = 0; i < bisection->changes.count;) {
        text_append(out, i > 0 ? "\n" : "");
        i += append_boundary(out, bisection, i, coloured);
    }
    if (bisection->was_interrupted) {
        text_append(out, "No verdict: the search was interrupted.\n");
        return;
    }
    if (bisection->unjudged > 0)
        text_format(out,
                    "%zu %s could not be judged on one of the two ends; 'run' there says why.\n",
                    bisection->unjudged, bisection->unjudged == 1 ? "case" : "cases");
    if (bisection->changes.count == 0)
        text_append(out,
                    "No outcome differs between the two ends, so there is no change to find.\n");
}

static json_t *change_as_json(struct text *out, const struct bisection *bisection,
                              const struct bisect_change *change)
{
    struct holes holes = {0};
    json_t *skipped = json_array();
    find_holes(&holes, bisection, change);
    for (size_t i = 0; i < holes.list.count; i++)
        fields_append(&skipped, json_pack("{ss ss}", "build", holes.list.items[i].build, "reason",
                                          holes.list.items[i].reason));
    free_holes(&holes, out);
    return json_pack("{ss ss ss ss ss ss so}", "scenario", change->after->scenario->id, "case",
                     change->after->name, "last", change->before->target->name, "first",
                     change->after->target->name, "before",
                     outcome_names[change->before->result.outcome], "after",
                     outcome_names[change->after->result.outcome], "skipped", skipped);
}

void bisection_render_json(struct text *out, const struct bisection *bisection)
{
    json_t *changes = json_array();
    for (size_t i = 0; i < bisection->changes.count; i++)
        fields_append(&changes, change_as_json(out, bisection, &bisection->changes.items[i]));
    json_t *targets = json_array();
    for (size_t i = 0; i < bisection->build_count; i++) {
        if (bisection->builds[i].document.target_count > 0)
            fields_append(&targets, document_target_to_json(bisection->builds[i].document.targets));
    }
    json_t *earliest = json_array_get(changes, 0);
    fields_append_json(
        out,
        json_pack("{si si sO? sO? sO? so so}", "format", BISECTION_FORMAT, "status",
                  (int)bisection_verdict(bisection), "last", json_object_get(earliest, "last"),
                  "first", json_object_get(earliest, "first"), "skipped",
                  json_object_get(earliest, "skipped"), "changes", changes, "targets", targets),
        JSON_INDENT(2));
    text_append_char(out, '\n');
}
