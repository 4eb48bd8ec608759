// The reports of `compare` and `backport`, as text, Markdown, HTML and JSON.
#include "compare/compare.h"
#include "report/changes_render.h"
#include "report/describe.h"
#include "report/markup.h"
#include "report/table.h"
#include "result/document_json.h"
#include "result/result_json.h"

enum {
    COMPARISON_FORMAT = 1,
    MOST_SHARED_KNOWN_ROWS = 5, // more would bury the rows that matter
    // Cases are grouped by their change. This further group has the known failures of both builds.
    GROUP_SHARED_KNOWN = CHANGE_COUNT,
};

static const struct {
    const char *heading;
    const char *words;
    const char *key;
    enum colour colour;
} changes[] = {
    [CHANGE_FIXED] = {"Fixed", "fixed", "fixed", COLOUR_GREEN},
    [CHANGE_REGRESSED] = {"Regressed", "regressed", "regressed", COLOUR_RED},
    [CHANGE_STILL_FAILING] = {"Still failing", "still failing", "still_failing", COLOUR_YELLOW},
    [CHANGE_UNDECIDED] = {"Undecided", "undecided", "undecided", COLOUR_YELLOW},
    [CHANGE_ADDED] = {"Added", "added", "added", COLOUR_BOLD},
    [CHANGE_REMOVED] = {"Removed", "removed", "removed", COLOUR_BOLD},
    [CHANGE_UNCHANGED] = {"Unchanged", "unchanged", "unchanged", COLOUR_NONE},
    [GROUP_SHARED_KNOWN] = {.heading = "Known failures that are alike on both builds"},
};

static void append_target(struct text *out, const struct document *document,
                          const struct document_target *target)
{
    if (target)
        describe_target(out, document, target);
    else
        text_append(out, "(absent)");
}

static void append_name(struct text *out, const struct comparison *comparison,
                        const struct case_pair *pair)
{
    if (comparison->targets.count > 1)
        describe_name_and_target(out, pair->new ? comparison->new : comparison->old,
                                 case_pair_either(pair));
    else
        describe_name(out, case_pair_either(pair));
}

static bool is_known(const struct row *row)
{
    return row->result.outcome == OUTCOME_FAIL && row->row_status != ROW_FAILED;
}

static void append_identities(struct text *out, const struct comparison *comparison)
{
    for (size_t i = 0; i < 2 * comparison->targets.count; i++) {
        const struct target_pair *pair = &comparison->targets.items[i / 2];
        const struct document_target *target = i % 2 ? pair->new : pair->old;
        if (!target || target->command.count == 0)
            continue;
        text_append(out, i % 2 ? "New: " : "Old: ");
        describe_identity(out, i % 2 ? comparison->new : comparison->old, target);
    }
}

static bool fail_different_checks(const struct case_pair *pair)
{
    if (!pair->old || !pair->new || pair->old->result.failures.count == 0 ||
        pair->new->result.failures.count == 0)
        return false;
    return !case_fails_all_that(pair->old, pair->new) || !case_fails_all_that(pair->new, pair->old);
}

// The outcome, with the measurements or else the first failed check. If the two sides fail
// different checks, all of them are listed.
static void append_side(struct text *out, const struct case_pair *pair, const struct row *row)
{
    text_append(out, row ? outcome_names[case_outcome(row)] : "-");
    if (!row)
        return;
    if (is_known(row))
        text_format(out, " (known%s%s)", describe_nature(row) ? ", " : "",
                    describe_nature(row) ? describe_nature(row) : "");
    else if (row->failed_attempts > 0 && row->failed_attempts < row->attempt_count)
        text_format(out, " (in %zu of %zu attempts)", row->failed_attempts, row->attempt_count);
    else if (case_may_have_been_slow(row))
        text_append(out, " (once)");
    if (row == pair->new && pair->change == CHANGE_REMOVED && case_outcome(row) == OUTCOME_PASS)
        text_append(out, " (skips what failed)");
    if (row->undeclared)
        text_append(out, " (run, though the target does not declare what it needs)");
    describe_measurements(out, row, ": ");
    if (fail_different_checks(pair)) {
        for (size_t i = 0; i < row->result.failures.count; i++)
            text_format_safely(out, "%s%s", i == 0 ? " [" : ", ",
                               row->result.failures.items[i].check);
        text_append_char(out, ']');
    } else if (row->result.measurements.count == 0 && row->result.failures.count > 0) {
        text_format_safely(out, ": check '%s'", row->result.failures.items[0].check);
    }
}

static void append_tally(struct text *out, const struct comparison *comparison)
{
    for (enum change i = 0; i < CHANGE_COUNT; i++) {
        if (comparison->tally[i] > 0 || i <= CHANGE_REGRESSED)
            text_format(out, "%s%zu %s", i ? ", " : "", comparison->tally[i], changes[i].words);
    }
    text_append_char(out, '.');
}

static bool has_compared_behaviour(const struct comparison *comparison)
{
    return comparison->omissions[OMISSION_NONE] > 0;
}

// Both builds have the same known failure.
static bool is_shared_known_failure(const struct case_pair *pair)
{
    return pair->change == CHANGE_STILL_FAILING && pair->old->row_status != ROW_FAILED &&
           pair->new->row_status != ROW_FAILED && !fail_different_checks(pair);
}

// The number of shared known failures, if there are too many to list with the rest; otherwise 0.
static size_t count_collapsed(const struct comparison *comparison)
{
    size_t count = 0;
    ARRAY_FOR_EACH(const struct case_pair, pair, &comparison->cases)
        count += is_shared_known_failure(pair);
    return count > MOST_SHARED_KNOWN_ROWS ? count : 0;
}

// Adds a row for each case of the group. A `heading` makes a row before them, and indents them.
static void add_group(struct table *table, const struct comparison *comparison, unsigned group,
                      bool collapses, const char *heading)
{
    size_t count = 0;
    ARRAY_FOR_EACH(const struct case_pair, pair, &comparison->cases) {
        unsigned own =
            collapses && is_shared_known_failure(pair) ? GROUP_SHARED_KNOWN : pair->change;
        if (own != group || (pair->change == CHANGE_UNCHANGED && !pair->new->undeclared))
            continue;
        if (heading && count++ == 0)
            text_append(table_row(table, changes[group].colour), heading);
        text_append(table_row(table, COLOUR_NONE), heading ? "  " : "");
        append_name(&table->content, comparison, pair);
        append_side(table_cell(table, COLOUR_NONE), pair, pair->old);
        append_side(table_cell(table, COLOUR_NONE), pair, pair->new);
    }
}

static void append_table(struct text *out, const struct comparison *comparison,
                         struct render_options options)
{
    size_t collapsed = options.verbose ? 0 : count_collapsed(comparison);
    struct table table = {0};
    ARRAY_FOR_EACH(const struct target_pair, pair, &comparison->targets) {
        table_row(&table, COLOUR_NONE);
        append_target(table_cell(&table, COLOUR_BOLD), comparison->old, pair->old);
        append_target(table_cell(&table, COLOUR_BOLD), comparison->new, pair->new);
    }
    size_t headings = table.cells.count, start = out->length;
    for (enum change change = 0; change < CHANGE_COUNT; change++)
        add_group(&table, comparison, change, collapsed > 0, changes[change].heading);
    if (table.cells.count == headings)
        table.cells.count = 0;
    table_finish(&table, out, 0, options.coloured);
    if (collapsed > 0)
        text_format(out, "%zu known failures are alike on both builds; --verbose lists them.\n",
                    collapsed);
    text_append(out, out->length > start ? "\n" : "");
}

static void append_regressions(struct text *out, const struct comparison *comparison, bool coloured)
{
    ARRAY_FOR_EACH(const struct case_pair, pair, &comparison->cases) {
        if (pair->change != CHANGE_REGRESSED)
            continue;
        terminal_paint(out, coloured, COLOUR_RED, "REGRESSED  ");
        append_name(out, comparison, pair);
        text_append_char(out, '\n');
        if (pair->new->undeclared) {
            text_append(out, "  A plain run leaves it out: ");
            describe_lines(out, pair->new->undeclared, 0);
        }
        describe_fully(out, pair->new, 2);
        text_append_char(out, '\n');
    }
}

void comparison_render_text(struct text *out, const struct comparison *comparison,
                            struct render_options options)
{
    if (!comparison->is_schema_only)
        append_regressions(out, comparison, options.coloured);
    size_t start = out->length;
    append_identities(out, comparison);
    text_append(out, out->length > start ? "\n" : "");
    if (!comparison->is_schema_only)
        append_table(out, comparison, options);
    changes_render_text(out, comparison->changes_json, options);

    struct table lines = {0};
    append_tally(table_row(&lines, COLOUR_BOLD), comparison);
    if (has_compared_behaviour(comparison))
        changes_append_tally(table_row(&lines, COLOUR_BOLD), comparison->changes_json);
    ARRAY_FOR_EACH(const struct required_fix, fix, &comparison->required_fixes) {
        bool is_met = fix->verdict == VERDICT_AS_EXPECTED;
        text_format_safely(table_row(&lines, is_met ? COLOUR_GREEN : COLOUR_RED),
                           "Must fix: %s %s.", fix->scenario, fix->finding);
    }
    table_finish(&lines, out, 0, options.coloured);
}

static void append_group(struct text *out, const struct comparison *comparison, unsigned group,
                         bool is_html)
{
    struct table table = {0};
    table_headings(&table, (const char *[]){"Case", "Old", "New", NULL});
    if (!comparison->is_schema_only)
        add_group(&table, comparison, group, count_collapsed(comparison) > 0, NULL);
    table_finish_markup(&table, out, is_html, changes[group].heading, group == GROUP_SHARED_KNOWN);
}

static void append_groups(struct text *out, const struct comparison *comparison, bool is_html)
{
    for (enum change change = 0; change < CHANGE_COUNT; change++)
        append_group(out, comparison, change, is_html);
    changes_render_markup(out, comparison->changes_json, is_html);
    append_group(out, comparison, GROUP_SHARED_KNOWN, is_html);
}

static void append_headline(struct text *out, const struct comparison *comparison)
{
    append_tally(out, comparison);
    if (!has_compared_behaviour(comparison))
        return;
    text_append_char(out, ' ');
    changes_append_tally(out, comparison->changes_json);
}

// The list under the headline.
static void append_summary(struct text *out, const struct comparison *comparison,
                           const char *bullet, markup_escape *escape)
{
    size_t start = out->length;
    ARRAY_FOR_EACH(const struct target_pair, pair, &comparison->targets) {
        text_append(out, "Old: ");
        append_target(out, comparison->old, pair->old);
        text_append(out, ". New: ");
        append_target(out, comparison->new, pair->new);
        text_append(out, ".\n");
    }
    ARRAY_FOR_EACH(const struct required_fix, fix, &comparison->required_fixes)
        text_format_safely(out, "Must fix: %s %s.\n", fix->scenario, fix->finding);
    markup_lines(out, start, bullet, escape, "");
}

void comparison_render_markdown(struct text *out, const struct comparison *comparison)
{
    text_append(out, "## EventPipe conformance, old against new\n\n**");
    append_headline(out, comparison);
    text_append(out, "**\n");
    append_summary(out, comparison, "\n- ", markup_markdown);
    text_append_char(out, '\n');
    append_groups(out, comparison, false);
    size_t start = markup_start(out, "\n### What was tested\n\n");
    append_identities(out, comparison);
    markup_code_block(out, start);
}

void comparison_render_html(struct text *out, const struct comparison *comparison)
{
    static const char *const css_classes[] = {"pass", "fail", "error", "error"};
    render_html_head(out);
    text_format(
        out,
        "<style>\nbody { max-width: 1500px; margin: auto; padding: 20px 24px; }\n"
        "h2, summary { margin: 22px 0 6px; font-size: 17px; font-weight: 650; }\n"
        "summary { cursor: pointer; color: var(--quiet); }\np { margin-top: 10px; }\n"
        "table { width: 100%%; border-collapse: collapse; background: var(--card); }\n"
        "th, td { padding: 5px 10px; border: 1px solid var(--line); text-align: left; "
        "vertical-align: top; overflow-wrap: anywhere; }\n"
        "td:nth-child(6) { font: 12px var(--mono); }\npre { white-space: pre-wrap; }\n</style>\n"
        "<h1>EventPipe conformance, old against new</h1>\n<p id=\"verdict\" class=\"%s\">",
        css_classes[comparison_verdict(comparison)]);
    append_headline(out, comparison);
    text_append(out, "</p>\n<ul>");
    append_summary(out, comparison, "\n<li>", markup_xml);
    text_append(out, "\n</ul>\n");
    append_groups(out, comparison, true);
    size_t start = markup_start(out, "<h2>What was tested</h2>\n<pre>");
    append_identities(out, comparison);
    markup_xml(out, start);
    text_append(out, "</pre>\n</html>\n");
}

static json_t *side_as_json(const struct row *row)
{
    if (!row)
        return json_null();
    json_t *side = json_pack("{ss ss ss}", "target", row->target->name, "runtime",
                             row->target->runtime, "version", row->target->version);
    fields_put(&side, "known", json_boolean(is_known(row)));
    fields_put_text(&side, "undeclared", row->undeclared);
    const struct result *result = &row->result;
    result_put(&side, &(struct result){.outcome = case_outcome(row),
                                       .reason = result->reason,
                                       .failures = result->failures,
                                       .measurements = result->measurements});
    return side;
}

void comparison_render_json(struct text *out, const struct comparison *comparison)
{
    json_t *required_fixes = json_array();
    ARRAY_FOR_EACH(const struct required_fix, fix, &comparison->required_fixes)
        fields_append(&required_fixes,
                      json_pack("{ss sb ss}", "scenario", fix->scenario, "fixed",
                                fix->verdict == VERDICT_AS_EXPECTED, "finding", fix->finding));
    json_t *targets = json_array();
    ARRAY_FOR_EACH(const struct target_pair, pair, &comparison->targets)
        fields_append(&targets,
                      json_pack("{so so}", "old",
                                pair->old ? document_target_to_json(pair->old) : json_null(), "new",
                                pair->new ? document_target_to_json(pair->new) : json_null()));
    json_t *object = json_pack("{si si so so}", "format", COMPARISON_FORMAT, "status",
                               (int)comparison_verdict(comparison), "targets", targets, "must_fix",
                               required_fixes);
    out->failed |=
        comparison->changes_json && json_object_update(object, comparison->changes_json) != 0;
    for (enum change change = 0; change < CHANGE_COUNT; change++) {
        json_t *cases = json_array();
        ARRAY_FOR_EACH(const struct case_pair, pair, &comparison->cases) {
            const struct row *row = case_pair_either(pair);
            if (pair->change != change)
                continue;
            json_t *entry =
                json_pack("{ss ss so so}", "scenario", row->scenario->id, "case", row->name, "old",
                          side_as_json(pair->old), "new", side_as_json(pair->new));
            fields_put_text(&entry, "condition", row->condition);
            fields_put_text(&entry, "caused_by", pair->new ? pair->new->caused_by : NULL);
            fields_append(&cases, entry);
        }
        fields_put(&object, changes[change].key, cases);
    }
    fields_append_json(out, object, JSON_INDENT(2));
    text_append_char(out, '\n');
}
