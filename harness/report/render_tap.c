// TAP version 13. A known failure is a TODO test and an unsupported case a SKIP.
#include "compare/changes_json.h"
#include "report/changes_render.h"
#include "report/describe.h"
#include "report/markup.h"
#include "report/render.h"
#include "report/verdict.h"

// Turns the lines from the offset `start` on into TAP comments.
static void make_comments(struct text *out, size_t start)
{
    markup_lines(out, start, "# ", NULL, "\n");
}

static void append_case(struct text *out, const struct document *document, const struct row *row,
                        size_t number)
{
    bool is_known = row->row_status == ROW_KNOWN_FAILURE;
    bool is_skipped = row->row_status == ROW_UNSUPPORTED;
    bool is_ok = row->row_status == ROW_PASSED || is_skipped;
    text_format(out, "%s %zu - ", is_ok ? "ok" : "not ok", number);
    size_t start = out->length;
    describe_name_and_target(out, document, row);
    markup_tap(out, start);
    if (is_known || is_skipped) {
        text_append(out, is_known ? " # TODO " : " # SKIP ");
        describe_briefly(out, row);
    }
    start = markup_start(out, "\n");
    if (!is_ok && !is_known) {
        text_format(out, "%s\n", row_status_label(row->row_status));
        describe_fully(out, row, 2);
    } else if (row->attempts.count > 1) {
        describe_attempts(out, row);
    }
    make_comments(out, start);
}

static void append_changes(struct text *out, const json_t *changes, size_t *number)
{
    size_t index = 0;
    for (const json_t *entry; (entry = changes_next_unexpected(changes, &index));) {
        text_format(out, "not ok %zu - changed ", ++*number);
        size_t start = out->length;
        changes_append_title(out, entry);
        markup_tap(out, start);
        start = markup_start(out, "\n");
        changes_append_details(out, entry);
        make_comments(out, start);
    }
    if (changes_json_count_unexpected(changes) == 0)
        text_format(out, "ok %zu - behaviour against the baseline\n", ++*number);
}

void render_tap(struct text *out, const struct document *document)
{
    size_t number = 0;
    size_t start = markup_start(out, "TAP version 13\n");
    for (size_t i = 0; i < document->target_count; i++)
        describe_identity(out, document, &document->targets[i]);
    make_comments(out, start);
    FOR_EACH(const struct document_target, target, document->targets, document->target_count) {
        if (!*target->error && !verdict_lacks_checks(document, target))
            continue;
        text_format(out, "not ok %zu - %s on ", ++number, *target->error ? "start" : "checks");
        start = out->length;
        text_append_safely(out, target->name);
        markup_tap(out, start);
        start = markup_start(out, "\n");
        describe_lines(out, *target->error ? target->error : "every case is unsupported", 0);
        make_comments(out, start);
    }
    for (size_t i = 0; i < document->rows.count; i++) {
        if (!*document->rows.items[i].target->error)
            append_case(out, document, &document->rows.items[i], ++number);
    }
    if (document->changes)
        append_changes(out, document->changes, &number);
    if (document->partial)
        text_append(out, "Bail out! The run was interrupted.\n");
    else
        text_format(out, "1..%zu\n", number);
}
