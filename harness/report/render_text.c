// The text report ends with what matters most, because that is what stays on the screen.
#include "report/describe.h"
#include "report/render.h"
#include "report/terminal.h"
#include "report/verdict.h"

enum {
    MOST_ROWS_OF_A_SMALL_RUN = 30
};

static void append_heading(struct text *out, const struct report *report,
                           const struct report_case *result, bool coloured)
{
    terminal_paint(out, coloured, terminal_colour_of(result->standing),
                   standing_label(result->standing));
    text_append(out, "  ");
    describe_name(out, result);
    text_append(out, " on ");
    describe_target(out, report, result->target);
}

static void end_section(struct text *out, size_t start)
{
    if (out->length > start)
        text_append_char(out, '\n');
}

static void append_known_failures(struct text *out, const struct report *report, bool coloured)
{
    size_t start = out->length;
    for (size_t i = 0; i < report->case_count; i++) {
        const struct report_case *result = &report->cases[i];
        if (result->standing != STANDING_KNOWN_FAILURE)
            continue;
        append_heading(out, report, result, coloured);
        text_append(out, ": ");
        describe_briefly(out, result);
        text_append_char(out, '\n');
    }
    end_section(out, start);
}

static void append_retries(struct text *out, const struct report *report, bool coloured)
{
    size_t start = out->length;
    for (size_t i = 0; i < report->case_count; i++) {
        const struct report_case *result = &report->cases[i];
        if (result->attempts.count < 2 || !result->expected)
            continue;
        append_heading(out, report, result, coloured);
        text_append(out, " after ");
        describe_attempts(out, result);
        text_append_char(out, '\n');
    }
    end_section(out, start);
}

static void append_in_full(struct text *out, const struct report *report, enum standing standing,
                           bool coloured)
{
    for (size_t i = 0; i < report->case_count; i++) {
        const struct report_case *result = &report->cases[i];
        if (result->standing != standing || *result->target->error)
            continue;
        append_heading(out, report, result, coloured);
        text_append_char(out, '\n');
        describe_fully(out, result, 2);
        text_append_char(out, '\n');
    }
}

static void append_target_errors(struct text *out, const struct report *report, bool coloured)
{
    for (size_t i = 0; i < report->target_count; i++) {
        const struct report_target *target = &report->targets[i];
        if (!*target->error)
            continue;
        terminal_paint(out, coloured, COLOUR_RED, "error");
        text_append(out, "  the target ");
        describe_string(out, target->name);
        text_append(out, " could not be used\n");
        describe_lines(out, target->error, 2);
        text_append_char(out, '\n');
    }
}

static bool starts_row(const struct report *report, size_t index)
{
    return index == 0 || report_case_order(&report->cases[index - 1], &report->cases[index]) != 0;
}

static bool is_small(const struct report *report)
{
    size_t rows = 0;
    for (size_t i = 0; i < report->case_count; i++)
        rows += starts_row(report, i);
    return rows <= MOST_ROWS_OF_A_SMALL_RUN;
}

static void append_matrix(struct text *out, const struct report *report, bool coloured)
{
    struct table table = {0};
    table_row(&table, COLOUR_NONE);
    for (size_t i = 0; i < report->target_count; i++)
        describe_target(table_cell(&table, COLOUR_BOLD), report, &report->targets[i]);
    const struct report_target *column = report->targets;
    for (size_t i = 0; i < report->case_count; i++, column++) {
        const struct report_case *result = &report->cases[i];
        if (starts_row(report, i)) {
            describe_name(table_row(&table, COLOUR_NONE), result);
            column = report->targets;
        }
        for (; column < result->target; column++)
            table_cell(&table, COLOUR_NONE);
        describe_cell(table_cell(&table, terminal_colour_of(result->standing)), result);
    }
    table_finish(&table, out, 0, coloured);
    text_append_char(out, '\n');
}

static void append_summary(struct text *out, const struct report *report, bool coloured)
{
    struct table table = {0};
    for (size_t i = 0; i < report->target_count; i++) {
        const struct report_target *target = &report->targets[i];
        describe_target(table_row(&table, COLOUR_BOLD), report, target);
        if (*target->error)
            text_append(table_cell(&table, COLOUR_RED), "could not be used");
        else
            verdict_append_tally(table_cell(&table, COLOUR_NONE), target->tally);
    }
    table_finish(&table, out, 0, coloured);

    enum verdict verdict = verdict_of(report);
    enum colour colour = verdict == VERDICT_UNEXPECTED ? COLOUR_RED : COLOUR_YELLOW;
    verdict_append(table_row(&table, verdict == VERDICT_AS_EXPECTED ? COLOUR_GREEN : colour),
                   report);
    text_format(table_cell(&table, COLOUR_DIM), "(%.1f s)", report->seconds);
    table_finish(&table, out, 0, coloured);
}

void render_text(struct text *out, const struct report *report, struct render_options options)
{
    if (options.conformance) {
        for (size_t i = 0; i < report->target_count; i++) {
            if (!*report->targets[i].error)
                render_conformance(out, report, &report->targets[i], options.coloured);
        }
        append_target_errors(out, report, options.coloured);
        append_summary(out, report, options.coloured);
        return;
    }
    if (options.verbose) {
        append_in_full(out, report, STANDING_UNSUPPORTED, options.coloured);
        append_in_full(out, report, STANDING_KNOWN_FAILURE, options.coloured);
    } else {
        append_known_failures(out, report, options.coloured);
    }
    append_retries(out, report, options.coloured);
    for (enum standing i = STANDING_INCONCLUSIVE; i < STANDING_COUNT; i++)
        append_in_full(out, report, i, options.coloured);
    append_target_errors(out, report, options.coloured);
    if (report->case_count > report->tally[STANDING_ERROR] && (options.verbose || is_small(report)))
        append_matrix(out, report, options.coloured);
    append_summary(out, report, options.coloured);
}
