// Markdown as GitHub renders it, for a job summary or a pull request.
#include "report/describe.h"
#include "report/markup.h"
#include "report/render.h"
#include "report/verdict.h"

enum {
    // GitHub cuts a job summary at 1 MiB, and a broken runtime can fail every case.
    MOST_CASES_IN_FULL = 50
};

static void append_targets(struct text *out, const struct report *report)
{
    text_append(out, "| Target | Results |\n|---|---|\n");
    for (size_t i = 0; i < report->target_count; i++) {
        const struct report_target *target = &report->targets[i];
        size_t start = markup_start(out, "| ");
        describe_target(out, report, target);
        markup_markdown(out, start);
        start = markup_start(out, " | ");
        if (*target->error) {
            text_append(out, "could not be used: ");
            describe_string(out, target->error);
        } else {
            verdict_append_tally(out, target->tally);
        }
        markup_markdown(out, start);
        text_append(out, " |\n");
    }
}

static void append_title(struct text *out, const struct report *report,
                         const struct report_case *result)
{
    size_t start = out->length;
    describe_name(out, result);
    text_append(out, " on ");
    describe_target(out, report, result->target);
    markup_markdown(out, start);
}

static void append_problems(struct text *out, const struct report *report)
{
    size_t count = 0;
    for (enum standing standing = STANDING_FAILED; standing > STANDING_KNOWN_FAILURE; standing--) {
        for (size_t i = 0; i < report->case_count; i++) {
            const struct report_case *result = &report->cases[i];
            if (result->standing != standing || *result->target->error ||
                ++count > MOST_CASES_IN_FULL)
                continue;
            text_format(out, "\n### %s: ", standing_label(standing));
            append_title(out, report, result);
            size_t start = markup_start(out, "\n\n");
            describe_fully(out, result, 0);
            markup_code_block(out, start);
        }
    }
    if (count > MOST_CASES_IN_FULL)
        text_format(out, "\n%zu more are left out; the other reports have them all.\n",
                    count - MOST_CASES_IN_FULL);
}

static bool is_known_failure(const struct report_case *result)
{
    return result->standing == STANDING_KNOWN_FAILURE;
}

static bool was_retried(const struct report_case *result)
{
    return result->expected && result->attempts.count > 1;
}

static void append_folded_list(struct text *out, const struct report *report, const char *heading,
                               bool (*is_listed)(const struct report_case *),
                               void (*describe)(struct text *, const struct report_case *))
{
    bool is_open = false;
    for (size_t i = 0; i < report->case_count; i++) {
        const struct report_case *result = &report->cases[i];
        if (!is_listed(result))
            continue;
        if (!is_open)
            text_format(out, "\n<details><summary>%s</summary>\n\n| Case | Why |\n|---|---|\n",
                        heading);
        is_open = true;
        text_append(out, "| ");
        append_title(out, report, result);
        size_t start = markup_start(out, " | ");
        describe(out, result);
        markup_markdown(out, start);
        text_append(out, " |\n");
    }
    if (is_open)
        text_append(out, "\n</details>\n");
}

void render_markdown(struct text *out, const struct report *report)
{
    text_append(out, "## EventPipe conformance\n\n**");
    verdict_append(out, report);
    text_append(out, "**\n\n");
    append_targets(out, report);
    append_problems(out, report);
    append_folded_list(out, report, "Known failures", is_known_failure, describe_briefly);
    append_folded_list(out, report, "Run more than once", was_retried, describe_attempts);
}
