// The reports of `bisect`, as text and as JSON.
#include "compare/bisect.h"
#include "compare/changes_json.h"
#include "compare/compare.h"
#include "report/changes_render.h"
#include "report/describe.h"
#include "report/table.h"
#include "result/document_json.h"

#include <stdlib.h>
#include <string.h>

enum {
    BISECTION_FORMAT = 1,
    WIDEST_GAP = 100, // between patch numbers; a wider one means that they are dates
};

static const char unlisted[] = "not among the versions on offer";

// Adds the patch versions that lie between two builds whose names differ only in that number.
static void add_unlisted(json_t **skipped, const char *older, const char *newer)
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
        fields_append(skipped, json_pack("{so ss}", "build",
                                         json_sprintf("%.*s%lu%s", (int)(patch - older), older,
                                                      from, older_rest),
                                         "reason", unlisted));
}

// The builds that lie within a change and could not narrow it, each with its reason.
static json_t *list_skipped(const struct bisection *bisection, const struct bisect_change *change)
{
    json_t *skipped = json_array();
    for (size_t i = change->last + 1; i <= change->first; i++) {
        const struct bisect_build *build = &bisection->builds[i];
        const struct document_target *lost = document_lost_target(&build->document);
        const char *reason = lost ? lost->error : "the case could not be judged there";
        if (!build->was_tried || build->document.partial)
            reason = "the search was interrupted";
        add_unlisted(&skipped, build[-1].name, build->name);
        if (i < change->first)
            fields_append(&skipped, json_pack("{ss ss}", "build", build->name, "reason", reason));
    }
    return skipped;
}

static const char *text_at(const json_t *skipped, size_t index, const char *key)
{
    return changes_json_text(json_array_get(skipped, index), key);
}

static void append_outcome(struct text *out, const struct row *row)
{
    text_append(out, outcome_names[case_outcome(row)]);
    describe_measurements(out, row, ": ");
    for (size_t i = 0; row->result.measurements.count == 0 && i < row->result.failures.count; i++)
        text_format_safely(out, "%s%s", i == 0 ? ": " : ", ", row->result.failures.items[i].check);
}

static void append_skipped(struct text *out, const struct bisection *bisection,
                           const struct bisect_change *change)
{
    json_t *skipped = list_skipped(bisection, change);
    out->failed |= !skipped;
    if (json_array_size(skipped) > 0)
        text_append(out, "These builds between them could not be tried, and the change may be in "
                         "one of them:\n");
    for (size_t i = 0; i < json_array_size(skipped); i++) {
        const char *reason = text_at(skipped, i, "reason");
        size_t start = i;
        while (strcmp(reason, unlisted) == 0 &&
               strcmp(text_at(skipped, i + 1, "reason"), unlisted) == 0)
            i++;
        text_format_safely(out, "  %s", text_at(skipped, start, "build"));
        if (i > start)
            text_format_safely(out, " to %s", text_at(skipped, i, "build"));
        text_format_safely(out, ": %.*s\n", (int)strcspn(reason, "\n"), reason);
    }
    json_decref(skipped);
}

static void append_conclusion(struct text *out, const struct bisection *bisection,
                              const struct bisect_change *change, bool coloured)
{
    struct table table = {0};
    text_format_safely(table_row(&table, COLOUR_BOLD),
                       "The last build before the change is %s, and the first after it is %s.",
                       bisection->builds[change->last].name, bisection->builds[change->first].name);
    table_finish(&table, out, 0, coloured);
    append_skipped(out, bisection, change);
}

// Shows the changes from `start` on that lie between the same two builds, and returns their number.
static size_t append_changes_between(struct text *out, const struct bisection *bisection,
                                     size_t start, bool coloured)
{
    const struct bisect_change *change = &bisection->changes.items[start];
    const struct bisect_build *sides[] = {&bisection->builds[change->last],
                                          &bisection->builds[change->first]};
    struct table table = {0};
    table_row(&table, COLOUR_NONE);
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        describe_identity(out, &sides[i]->document, sides[i]->document.targets);
        text_append_safely(table_cell(&table, COLOUR_BOLD), sides[i]->name);
    }
    text_append_char(out, '\n');
    size_t count = 0;
    for (; start + count < bisection->changes.count && change[count].last == change->last &&
           change[count].first == change->first;
         count++) {
        describe_name(table_row(&table, COLOUR_NONE), change[count].after);
        append_outcome(table_cell(&table, COLOUR_NONE), change[count].before);
        append_outcome(table_cell(&table, COLOUR_NONE), change[count].after);
    }
    table_finish(&table, out, 0, coloured);
    text_append_char(out, '\n');
    append_conclusion(out, bisection, change, coloured);
    return count;
}

void bisection_render_text(struct text *out, const struct bisection *bisection, bool coloured)
{
    for (size_t i = 0; i < bisection->changes.count;) {
        text_append(out, i > 0 ? "\n" : "");
        i += append_changes_between(out, bisection, i, coloured);
    }
    ARRAY_FOR_EACH(const struct bisect_change, change, &bisection->behaviour) {
        text_append(out, change > bisection->behaviour.items ? "\n" : "");
        changes_render_text(out, change->report, (struct render_options){.coloured = coloured});
        append_conclusion(out, bisection, change, coloured);
    }
    if (bisection->was_interrupted) {
        text_append(out, "No verdict: the search was interrupted.\n");
        return;
    }
    if (bisection->unjudged > 0)
        text_format(out,
                    "%zu %s could not be judged on one of the two ends; 'run' there says why.\n",
                    bisection->unjudged, bisection->unjudged == 1 ? "case" : "cases");
    ARRAY_FOR_EACH(const struct bisect_change, change, &bisection->flaky) {
        describe_name(out, change->after);
        text_format_safely(
            out, " is flaky: it differed between %s and %s, but not when they were run again.\n",
            change->before->target->name, change->after->target->name);
    }
    if (bisection->changes.count > 0 || bisection->behaviour.count > 0)
        return;
    if (bisection->flaky.count > 0)
        text_append(out, "No verdict: no change could be confirmed. If the bug shows only now and "
                         "then, add --repeat 20.\n");
    else if (bisection_verdict(bisection) == VERDICT_NONE && bisection->unjudged == 0)
        text_append(out, "Nothing was checked: every case is unsupported on both ends.\n");
    else if (bisection->has_compared_behaviour)
        text_append(
            out,
            "The two ends do not differ in what was compared, so there is no change to find.\n");
    else
        text_append(out,
                    "No outcome differs between the two ends, so there is no change to find.\n");
}

static json_t *change_as_json(const struct bisection *bisection, const struct bisect_change *change)
{
    json_t *entry = json_pack(
        "{ss ss ss ss ss ss so}", "scenario", change->after->scenario->id, "case",
        change->after->name, "last", change->before->target->name, "first",
        change->after->target->name, "before", outcome_names[case_outcome(change->before)], "after",
        outcome_names[case_outcome(change->after)], "skipped", list_skipped(bisection, change));
    fields_put_text(&entry, "condition", change->after->condition);
    return entry;
}

void bisection_render_json(struct text *out, const struct bisection *bisection)
{
    json_t *changes = json_array(), *flaky = json_array(), *targets = json_array();
    ARRAY_FOR_EACH(const struct bisect_change, change, &bisection->changes)
        fields_append(&changes, change_as_json(bisection, change));
    ARRAY_FOR_EACH(const struct bisect_change, change, &bisection->flaky)
        fields_append(&flaky, change_as_json(bisection, change));
    for (size_t i = 0; i < bisection->build_count; i++) {
        if (bisection->builds[i].document.target_count > 0)
            fields_append(&targets, document_target_to_json(bisection->builds[i].document.targets));
    }
    json_t *behaviour = json_array();
    ARRAY_FOR_EACH(const struct bisect_change, change, &bisection->behaviour)
        fields_append(&behaviour,
                      json_pack("{ss ss so sO}", "last", bisection->builds[change->last].name,
                                "first", bisection->builds[change->first].name, "skipped",
                                list_skipped(bisection, change), "changes",
                                json_object_get(change->report, "changes")));
    json_t *earliest = json_array_get(json_array_size(changes) > 0 ? changes : behaviour, 0);
    fields_append_json(out,
                       json_pack("{si si sO? sO? sO? so so so so}", "format", BISECTION_FORMAT,
                                 "status", (int)bisection_verdict(bisection), "last",
                                 json_object_get(earliest, "last"), "first",
                                 json_object_get(earliest, "first"), "skipped",
                                 json_object_get(earliest, "skipped"), "changes", changes, "flaky",
                                 flaky, "behaviour", behaviour, "targets", targets),
                       JSON_INDENT(2));
    text_append_char(out, '\n');
}
