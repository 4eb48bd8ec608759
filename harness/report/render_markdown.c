// Markdown as GitHub renders it, for a job summary or a pull request.
#include "report/changes_render.h"
#include "report/describe.h"
#include "report/markup.h"
#include "report/render.h"
#include "report/verdict.h"

enum {
    // GitHub cuts a job summary at 1 MiB, and a broken runtime can fail every case.
    MOST_CASES_IN_FULL = 50
};

static void append_targets(struct text *out, const struct document *document)
{
    text_append(out, "| Target | Build | Results |\n|---|---|---|\n");
    struct sections table = {.out = out};
    FOR_EACH(const struct document_target, target, document->targets, document->target_count) {
        describe_target(sections_row(&table), document, target);
        describe_build(sections_cell(&table), target);
        if (*target->error)
            text_format_safely(sections_cell(&table), "could not be used: %s", target->error);
        else
            verdict_append_tally(sections_cell(&table), target->tally);
    }
    sections_close_table(&table);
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

static bool is_known_failure(const struct row *row)
{
    return row->row_status == ROW_KNOWN_FAILURE;
}

static bool was_retried(const struct row *row)
{
    return row->expected && row->attempts.count > 1;
}

static void append_folded_list(struct text *out, const struct document *document,
                               const char *heading, bool (*is_listed)(const struct row *),
                               void (*describe)(struct text *, const struct row *))
{
    struct sections table = {.out = out};
    ARRAY_FOR_EACH(const struct row, row, &document->rows) {
        if (!is_listed(row))
            continue;
        if (!table.is_folded)
            text_format(out, "\n<details><summary>%s</summary>\n\n| Case | Why |\n|---|---|\n",
                        heading);
        table.is_folded = true;
        describe_name_and_target(sections_row(&table), document, row);
        describe(sections_cell(&table), row);
    }
    sections_close_table(&table);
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
    changes_render_sections(&(struct sections){.out = out}, document->changes);
    append_folded_list(out, document, "Known failures", is_known_failure, describe_briefly);
    append_folded_list(out, document, "Run more than once", was_retried, describe_attempts);
    append_unsupported(out, document);
    append_commands(out, document);
}
