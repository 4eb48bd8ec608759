// Markdown as GitHub renders it, for a job summary or a pull request.
#include "report/changes_render.h"
#include "report/describe.h"
#include "report/markup.h"
#include "report/render.h"
#include "report/table.h"
#include "report/verdict.h"

enum {
    // GitHub cuts a job summary at 1 MiB, and a broken runtime can fail every case.
    MOST_CASES_IN_FULL = 50
};

static void append_targets(struct text *out, const struct document *document)
{
    struct table table = {0};
    table_headings(&table, (const char *[]){"Target", "Build", "Results", NULL});
    FOR_EACH(const struct document_target, target, document->targets, document->target_count) {
        describe_target(table_row(&table, COLOUR_NONE), document, target);
        describe_build(table_cell(&table, COLOUR_NONE), target);
        if (*target->error)
            text_format_safely(table_cell(&table, COLOUR_NONE), "could not be used: %s",
                               target->error);
        else
            verdict_append_tally(table_cell(&table, COLOUR_NONE), target->tally);
    }
    table_finish_markup(&table, out, false, NULL, false);
    for (size_t i = 0; i < document->target_count; i++) {
        size_t start = out->length;
        describe_not_run(out, document, &document->targets[i]);
        if (out->length > start)
            markup_code_block(out, start);
    }
}

static void append_problems(struct text *out, const struct document *document)
{
    size_t count = 0;
    for (enum row_status row_status = ROW_FAILED; row_status > ROW_KNOWN_FAILURE; row_status--) {
        ARRAY_FOR_EACH(const struct row, row, &document->rows) {
            if (row->row_status != row_status || *row->target->error ||
                row->result.error_cause == ERROR_CAUSE_NOT_RUN || ++count > MOST_CASES_IN_FULL)
                continue;
            text_format(out, "\n### %s: ", row_status_label(row_status));
            size_t start = out->length;
            describe_name_and_target(out, document, row);
            markup_markdown(out, start);
            start = markup_start(out, "\n\n");
            describe_fully(out, row, 0);
            markup_code_block(out, start);
        }
    }
    if (count > MOST_CASES_IN_FULL)
        text_format(out, "\n%zu more are left out; the other reports have them all.\n",
                    count - MOST_CASES_IN_FULL);
}

static void append_expected_cases(struct text *out, const struct document *document)
{
    struct table known = {0}, retried = {0};
    table_headings(&known, (const char *[]){"Case", "Why", NULL});
    table_headings(&retried, (const char *[]){"Case", "Why", NULL});
    ARRAY_FOR_EACH(const struct row, row, &document->rows) {
        if (row->row_status == ROW_KNOWN_FAILURE) {
            describe_name_and_target(table_row(&known, COLOUR_NONE), document, row);
            describe_briefly(table_cell(&known, COLOUR_NONE), row);
        }
        if (row->expected && row->attempts.count > 1) {
            describe_name_and_target(table_row(&retried, COLOUR_NONE), document, row);
            describe_attempts(table_cell(&retried, COLOUR_NONE), row);
        }
    }
    table_finish_markup(&known, out, false, "Known failures", true);
    table_finish_markup(&retried, out, false, "Run more than once", true);
}

static void append_unsupported(struct text *out, const struct document *document)
{
    if (document->tally[ROW_UNSUPPORTED] == 0)
        return;
    size_t start = markup_start(out, "\n<details><summary>Unsupported cases</summary>\n\n");
    for (size_t i = 0; i < document->target_count; i++)
        describe_unsupported(out, document, &document->targets[i], SIZE_MAX);
    markup_code_block(out, start);
    text_append(out, "\n</details>\n");
}

static void append_commands(struct text *out, const struct document *document)
{
    size_t start = markup_start(out, "\n<details><summary>What was tested</summary>\n\n");
    for (size_t i = 0; i < document->target_count; i++)
        describe_identity(out, document, &document->targets[i]);
    markup_code_block(out, start);
    text_append(out, "\n</details>\n");
}

void render_markdown(struct text *out, const struct document *document)
{
    text_append(out, "## EventPipe conformance\n\n**");
    verdict_append(out, document);
    text_append(out, "**\n\n");
    append_targets(out, document);
    append_problems(out, document);
    changes_render_markup(out, document->changes, false);
    append_expected_cases(out, document);
    append_unsupported(out, document);
    append_commands(out, document);
}
