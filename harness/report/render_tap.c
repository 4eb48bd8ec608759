// TAP version 13. A known failure is a TODO test and an unsupported case a SKIP.
#include "report/describe.h"
#include "report/markup.h"
#include "report/render.h"
#include "report/verdict.h"

#include <string.h>

static void append_comments(struct text *out, struct text *lines)
{
    for (const char *rest = text_string(lines); *rest;) {
        size_t length = strcspn(rest, "\n");
        text_append(out, "# ");
        text_append_bytes(out, rest, length);
        text_append_char(out, '\n');
        rest += length + (rest[length] == '\n');
    }
    out->failed |= lines->failed;
    text_free(lines);
}

static void append_case(struct text *out, const struct document *document, const struct row *row,
                        size_t number)
{
    bool is_known = row->row_status == ROW_KNOWN_FAILURE;
    bool is_skipped = row->row_status == ROW_UNSUPPORTED;
    bool is_ok = row->row_status == ROW_PASSED || is_skipped;
    text_format(out, "%s %zu - ", is_ok ? "ok" : "not ok", number);
    size_t start = out->length;
    describe_name(out, row);
    text_append(out, " on ");
    describe_target(out, document, row->target);
    markup_tap(out, start);
    if (is_known || is_skipped) {
        text_append(out, is_known ? " # TODO " : " # SKIP ");
        describe_briefly(out, row);
    }
    text_append_char(out, '\n');

    struct text lines = {0};
    if (!is_ok && !is_known) {
        text_format(&lines, "%s\n", row_status_label(row->row_status));
        describe_fully(&lines, row, 2);
    } else if (row->attempts.count > 1) {
        describe_attempts(&lines, row);
    }
    append_comments(out, &lines);
}

void render_tap(struct text *out, const struct document *document)
{
    size_t number = 0;
    text_append(out, "TAP version 13\n");
    struct text tested = {0};
    for (size_t i = 0; i < document->target_count; i++)
        describe_identity(&tested, document, &document->targets[i]);
    append_comments(out, &tested);
    FOR_EACH(const struct document_target, target, document->targets, document->target_count) {
        if (!*target->error && !verdict_lacks_checks(document, target))
            continue;
        text_format(out, "not ok %zu - %s on ", ++number, *target->error ? "start" : "checks");
        size_t start = out->length;
        text_append_safely(out, target->name);
        markup_tap(out, start);
        text_append_char(out, '\n');
        struct text lines = {0};
        describe_lines(&lines, *target->error ? target->error : "every case is unsupported", 0);
        append_comments(out, &lines);
    }
    for (size_t i = 0; i < document->rows.count; i++) {
        if (!*document->rows.items[i].target->error)
            append_case(out, document, &document->rows.items[i], ++number);
    }
    if (document->partial)
        text_append(out, "Bail out! The run was interrupted.\n");
    else
        text_format(out, "1..%zu\n", number);
}
