// The report for a terminal. It ends with what matters most, because that is what stays on the
// screen.
#include "report/changes_render.h"
#include "report/describe.h"
#include "report/render.h"
#include "report/table.h"
#include "report/verdict.h"

enum {
    MOST_ROWS_OF_A_SMALL_RUN = 30,
    MOST_UNSUPPORTED_REASONS = 5
};

static void append_heading(struct text *out, const struct document *document, const struct row *row,
                           bool coloured)
{
    terminal_paint(out, coloured, terminal_colour_of(row->row_status),
                   row_status_label(row->row_status));
    text_append(out, "  ");
    describe_name_and_target(out, document, row);
}

static void end_section(struct text *out, size_t start)
{
    if (out->length > start)
        text_append_char(out, '\n');
}

static void append_known_failures(struct text *out, const struct document *document, bool coloured)
{
    size_t start = out->length;
    ARRAY_FOR_EACH(const struct row, row, &document->rows) {
        if (row->row_status != ROW_KNOWN_FAILURE)
            continue;
        append_heading(out, document, row, coloured);
        text_append(out, ": ");
        describe_briefly(out, row);
        text_append_char(out, '\n');
    }
    end_section(out, start);
}

static void append_unsupported(struct text *out, const struct document *document,
                               size_t most_reasons)
{
    for (size_t i = 0; i < document->target_count; i++) {
        size_t start = out->length;
        describe_unsupported(out, document, &document->targets[i], most_reasons);
        end_section(out, start);
    }
}

static void append_retries(struct text *out, const struct document *document, bool coloured)
{
    size_t start = out->length;
    ARRAY_FOR_EACH(const struct row, row, &document->rows) {
        if (row->attempts.count < 2 || !row->expected)
            continue;
        append_heading(out, document, row, coloured);
        text_append(out, " after ");
        describe_attempts(out, row);
        text_append_char(out, '\n');
    }
    end_section(out, start);
}

static void append_in_full(struct text *out, const struct document *document,
                           enum row_status row_status, bool coloured)
{
    ARRAY_FOR_EACH(const struct row, row, &document->rows) {
        if (row->row_status != row_status || *row->target->error ||
            row->result.error_cause == ERROR_CAUSE_NOT_RUN)
            continue;
        append_heading(out, document, row, coloured);
        text_append_char(out, '\n');
        describe_fully(out, row, 2);
        text_append_char(out, '\n');
    }
}

static void append_target_errors(struct text *out, const struct document *document, bool coloured)
{
    FOR_EACH(const struct document_target, target, document->targets, document->target_count) {
        size_t start = out->length;
        describe_not_run(out, document, target);
        end_section(out, start);
        if (!*target->error)
            continue;
        terminal_paint(out, coloured, COLOUR_RED, "error");
        text_format_safely(out, "  the target %s could not be used\n", target->name);
        describe_lines(out, target->error, 2);
        text_append_char(out, '\n');
    }
}

static bool starts_row(const struct document *document, size_t index)
{
    return index == 0 ||
           row_order(&document->rows.items[index - 1], &document->rows.items[index]) != 0;
}

static bool is_small(const struct document *document)
{
    size_t rows = 0;
    for (size_t i = 0; i < document->rows.count; i++)
        rows += starts_row(document, i);
    return rows <= MOST_ROWS_OF_A_SMALL_RUN;
}

static void append_matrix(struct text *out, const struct document *document, bool coloured)
{
    struct table table = {0};
    table_row(&table, COLOUR_NONE);
    for (size_t i = 0; i < document->target_count; i++)
        describe_target(table_cell(&table, COLOUR_BOLD), document, &document->targets[i]);
    const struct document_target *column = document->targets;
    for (size_t i = 0; i < document->rows.count; i++, column++) {
        const struct row *row = &document->rows.items[i];
        if (starts_row(document, i)) {
            describe_name(table_row(&table, COLOUR_NONE), row);
            column = document->targets;
        }
        for (; column < row->target; column++)
            table_cell(&table, COLOUR_NONE);
        describe_cell(table_cell(&table, terminal_colour_of(row->row_status)), row);
    }
    table_finish(&table, out, 0, coloured);
    text_append_char(out, '\n');
}

static void append_summary(struct text *out, const struct document *document, bool coloured)
{
    size_t start = out->length;
    for (size_t i = 0; i < document->target_count; i++)
        describe_identity(out, document, &document->targets[i]);
    end_section(out, start);

    struct table table = {0};
    FOR_EACH(const struct document_target, target, document->targets, document->target_count) {
        describe_target(table_row(&table, COLOUR_BOLD), document, target);
        if (*target->error)
            text_append(table_cell(&table, COLOUR_RED), "could not be used");
        else
            verdict_append_tally(table_cell(&table, COLOUR_NONE), target->tally);
    }
    table_finish(&table, out, 0, coloured);

    enum verdict verdict = verdict_of(document);
    enum colour colour = verdict == VERDICT_UNEXPECTED ? COLOUR_RED : COLOUR_YELLOW;
    verdict_append(table_row(&table, verdict == VERDICT_AS_EXPECTED ? COLOUR_GREEN : colour),
                   document);
    text_format(table_cell(&table, COLOUR_DIM), "(%.1f s)", document->seconds);
    table_finish(&table, out, 0, coloured);
}

void render_text(struct text *out, const struct document *document, struct render_options options)
{
    if (options.conformance) {
        append_unsupported(out, document, SIZE_MAX);
        for (size_t i = 0; i < document->target_count; i++) {
            if (!*document->targets[i].error)
                render_conformance(out, document, &document->targets[i], options.coloured);
        }
        append_target_errors(out, document, options.coloured);
        append_summary(out, document, options.coloured);
        return;
    }
    if (options.verbose) {
        append_in_full(out, document, ROW_UNSUPPORTED, options.coloured);
        append_in_full(out, document, ROW_KNOWN_FAILURE, options.coloured);
    } else {
        append_unsupported(out, document, MOST_UNSUPPORTED_REASONS);
        append_known_failures(out, document, options.coloured);
    }
    append_retries(out, document, options.coloured);
    for (enum row_status i = ROW_INCONCLUSIVE; i < ROW_COUNT; i++)
        append_in_full(out, document, i, options.coloured);
    append_target_errors(out, document, options.coloured);
    if (document->rows.count > document->tally[ROW_ERROR] &&
        (options.verbose || is_small(document)))
        append_matrix(out, document, options.coloured);
    changes_render_text(out, document->changes, options);
    append_summary(out, document, options.coloured);
}
