#include "compare/compare.h"
#include "report/describe.h"
#include "report/markup.h"
#include "report/terminal.h"
#include "result/document_json.h"
#include "result/result_json.h"

enum {
    COMPARISON_FORMAT = 1
};

static const struct {
    const char *heading;
    const char *words;
    const char *key;
    enum colour colour;
} changes[CHANGE_COUNT] = {
    [CHANGE_FIXED] = {"Fixed", "fixed", "fixed", COLOUR_GREEN},
    [CHANGE_REGRESSED] = {"Regressed", "regressed", "regressed", COLOUR_RED},
    [CHANGE_STILL_FAILING] = {"Still failing", "still failing", "still_failing", COLOUR_YELLOW},
    [CHANGE_UNDECIDED] = {"Undecided", "undecided", "undecided", COLOUR_YELLOW},
    [CHANGE_ADDED] = {"Added", "added", "added", COLOUR_BOLD},
    [CHANGE_REMOVED] = {"Removed", "removed", "removed", COLOUR_BOLD},
    [CHANGE_UNCHANGED] = {"Unchanged", "unchanged", "unchanged", COLOUR_NONE},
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
    const struct row *row = case_pair_either(pair);
    describe_name(out, row);
    if (comparison->targets.count > 1) {
        text_append(out, " on ");
        describe_target(out, pair->new ? comparison->new : comparison->old, row->target);
    }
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

// The outcome with what was measured, or else with what was found. Where both sides fail, but not
// alike, their checks follow.
static void append_side(struct text *out, const struct case_pair *pair, const struct row *row)
{
    text_append(out, row ? outcome_names[case_outcome(row)] : "-");
    if (!row)
        return;
    if (is_known(row))
        text_format(out, " (known%s%s)", describe_nature(row) ? ", " : "",
                    describe_nature(row) ? describe_nature(row) : "");
    else if (case_may_have_been_slow(row))
        text_append(out, " (once)");
    if (row == pair->new && pair->change == CHANGE_REMOVED && case_outcome(row) == OUTCOME_PASS)
        text_append(out, " (skips what failed)");
    describe_measurements(out, row, ": ");
    if (pair->old && pair->new && pair->old->result.failures.count > 0 &&
        pair->new->result.failures.count > 0 &&
        !(case_fails_all_that(pair->old, pair->new) && case_fails_all_that(pair->new, pair->old))) {
        for (size_t i = 0; i < row->result.failures.count; i++) {
            text_append(out, i == 0 ? " [" : ", ");
            text_append_safely(out, row->result.failures.items[i].check);
        }
        text_append_char(out, ']');
    } else if (row->result.measurements.count == 0 && row->result.failures.count > 0) {
        text_append(out, ": ");
        text_append_safely(out, row->result.failures.items[0].check);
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

static void append_finding(struct text *out, const struct required_fix *fix)
{
    text_format(out, "%s%s%s", fix->finding, fix->reason ? ": " : "",
                fix->reason ? fix->reason : "");
}

static void append_required_fix(struct text *out, const struct required_fix *required_fix)
{
    text_append(out, "Must fix: ");
    text_append_safely(out, required_fix->scenario);
    text_append_char(out, ' ');
    append_finding(out, required_fix);
    text_append_char(out, '.');
}

static void append_table(struct text *out, const struct comparison *comparison, bool coloured)
{
    struct table table = {0};
    ARRAY_FOR_EACH(const struct target_pair, pair, &comparison->targets) {
        table_row(&table, COLOUR_NONE);
        append_target(table_cell(&table, COLOUR_BOLD), comparison->old, pair->old);
        append_target(table_cell(&table, COLOUR_BOLD), comparison->new, pair->new);
    }
    for (enum change change = 0; change < CHANGE_UNCHANGED; change++) {
        if (comparison->tally[change] > 0)
            text_append(table_row(&table, changes[change].colour), changes[change].heading);
        ARRAY_FOR_EACH(const struct case_pair, pair, &comparison->cases) {
            if (pair->change != change)
                continue;
            struct text *name = table_row(&table, COLOUR_NONE);
            text_append(name, "  ");
            append_name(name, comparison, pair);
            append_side(table_cell(&table, COLOUR_NONE), pair, pair->old);
            append_side(table_cell(&table, COLOUR_NONE), pair, pair->new);
        }
    }
    table_finish(&table, out, 0, coloured);
}

void comparison_render_text(struct text *out, const struct comparison *comparison, bool coloured)
{
    ARRAY_FOR_EACH(const struct case_pair, pair, &comparison->cases) {
        if (pair->change != CHANGE_REGRESSED)
            continue;
        terminal_paint(out, coloured, COLOUR_RED, "REGRESSED  ");
        append_name(out, comparison, pair);
        text_append_char(out, '\n');
        describe_fully(out, pair->new, 2);
        text_append_char(out, '\n');
    }
    size_t start = out->length;
    append_identities(out, comparison);
    text_append(out, out->length > start ? "\n" : "");
    append_table(out, comparison, coloured);
    text_append_char(out, '\n');

    struct table lines = {0};
    append_tally(table_row(&lines, COLOUR_BOLD), comparison);
    ARRAY_FOR_EACH(const struct required_fix, required_fix, &comparison->required_fixes) {
        bool is_met = required_fix->verdict == VERDICT_AS_EXPECTED;
        append_required_fix(table_row(&lines, is_met ? COLOUR_GREEN : COLOUR_RED), required_fix);
    }
    table_finish(&lines, out, 0, coloured);
}

static void append_markdown_section(struct text *out, const struct comparison *comparison,
                                    enum change change)
{
    text_format(out, "\n### %s\n\n| Case | Old | New |\n|---|---|---|\n", changes[change].heading);
    ARRAY_FOR_EACH(const struct case_pair, pair, &comparison->cases) {
        if (pair->change != change)
            continue;
        size_t start = markup_start(out, "| ");
        append_name(out, comparison, pair);
        markup_markdown(out, start);
        start = markup_start(out, " | ");
        append_side(out, pair, pair->old);
        markup_markdown(out, start);
        start = markup_start(out, " | ");
        append_side(out, pair, pair->new);
        markup_markdown(out, start);
        text_append(out, " |\n");
    }
}

void comparison_render_markdown(struct text *out, const struct comparison *comparison)
{
    text_append(out, "## EventPipe conformance, old against new\n\n**");
    append_tally(out, comparison);
    text_append(out, "**\n");
    ARRAY_FOR_EACH(const struct target_pair, pair, &comparison->targets) {
        size_t start = markup_start(out, "\n- Old: ");
        append_target(out, comparison->old, pair->old);
        text_append(out, ". New: ");
        append_target(out, comparison->new, pair->new);
        text_append_char(out, '.');
        markup_markdown(out, start);
    }
    for (size_t i = 0; i < comparison->required_fixes.count; i++) {
        size_t start = markup_start(out, "\n- ");
        append_required_fix(out, &comparison->required_fixes.items[i]);
        markup_markdown(out, start);
    }
    text_append_char(out, '\n');
    for (enum change change = 0; change < CHANGE_UNCHANGED; change++) {
        if (comparison->tally[change] > 0)
            append_markdown_section(out, comparison, change);
    }
    size_t start = markup_start(out, "\n### What was tested\n\n");
    append_identities(out, comparison);
    markup_code_block(out, start);
}

static json_t *side_as_json(const struct row *row)
{
    if (!row)
        return json_null();
    json_t *side = json_pack("{ss ss ss}", "target", row->target->name, "runtime",
                             row->target->runtime, "version", row->target->version);
    fields_put(&side, "known", json_boolean(is_known(row)));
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
    ARRAY_FOR_EACH(const struct required_fix, required_fix, &comparison->required_fixes) {
        struct text finding = {0};
        append_finding(&finding, required_fix);
        fields_append(&required_fixes,
                      json_pack("{ss sb ss}", "scenario", required_fix->scenario, "fixed",
                                required_fix->verdict == VERDICT_AS_EXPECTED, "finding",
                                text_string(&finding)));
        out->failed |= finding.failed;
        text_free(&finding);
    }
    json_t *targets = json_array();
    ARRAY_FOR_EACH(const struct target_pair, pair, &comparison->targets)
        fields_append(&targets,
                      json_pack("{so so}", "old",
                                pair->old ? document_target_to_json(pair->old) : json_null(), "new",
                                pair->new ? document_target_to_json(pair->new) : json_null()));
    json_t *object = json_pack("{si si so so}", "format", COMPARISON_FORMAT, "status",
                               (int)comparison_verdict(comparison), "targets", targets, "must_fix",
                               required_fixes);
    for (enum change change = 0; change < CHANGE_COUNT; change++) {
        json_t *cases = json_array();
        ARRAY_FOR_EACH(const struct case_pair, pair, &comparison->cases) {
            const struct row *row = case_pair_either(pair);
            if (pair->change == change)
                fields_append(&cases, json_pack("{ss ss so so}", "scenario", row->scenario->id,
                                                "case", row->name, "old", side_as_json(pair->old),
                                                "new", side_as_json(pair->new)));
        }
        fields_put(&object, changes[change].key, cases);
    }
    fields_append_json(out, object, JSON_INDENT(2));
    text_append_char(out, '\n');
}
