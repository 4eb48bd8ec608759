// One page that needs no other file and no network. Its sources are in page/. Where scripts are
// blocked, as on some CI servers, it shows the text report.
#include "report/changes_render.h"
#include "report/describe.h"
#include "report/markup.h"
#include "report/render.h"
#include "report/verdict.h"
#include "result/document_json.h"

// The build embeds these files of page/.
extern const char page_style[], page_body[], page_charts[], page_panel[], page_tabs[],
    page_script[];

static const char page_head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
    "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<link rel=\"icon\" href=\"data:,\">\n<title>EventPipe conformance</title>\n";

static json_t *target_view(const struct document *document, const struct document_target *target)
{
    struct text label = {0}, tally = {0}, build = {0}, command = {0};
    describe_target(&label, document, target);
    verdict_append_tally(&tally, target->tally);
    describe_build(&build, target);
    describe_command(&command, target);
    return json_pack("{so so so so ss so}", "label", fields_take_text(&label), "tally",
                     fields_take_text(&tally), "build", fields_take_text(&build), "command",
                     fields_take_text(&command), "error", target->error, "conformance",
                     conformance_to_json(document, target));
}

static json_t *case_view(const struct document *document, const struct row *row)
{
    struct text words = {0};
    json_t *values = json_array();
    for (size_t i = 0; i < row->result.measurements.count; i++) {
        describe_value(&words, &row->result.measurements.items[i]);
        fields_append(&values, fields_take_text(&words));
    }
    describe_name(&words, row);
    return json_pack("{so si ss so so}", "name", fields_take_text(&words), "column",
                     (int)(row->target - document->targets), "status",
                     row_status_label(row->row_status), "values", values, "result",
                     row_to_json(row));
}

// What the script draws: the document's facts, with the words that the other reports use.
static void append_view(struct text *out, const struct document *document)
{
    json_t *targets = json_array();
    for (size_t i = 0; i < document->target_count; i++)
        fields_append(&targets, target_view(document, &document->targets[i]));
    json_t *cases = json_array();
    for (size_t i = 0; i < document->rows.count; i++)
        fields_append(&cases, case_view(document, &document->rows.items[i]));
    struct text verdict = {0};
    verdict_append(&verdict, document);
    json_t *view = json_pack("{so si ss ss sf so so}", "verdict", fields_take_text(&verdict),
                             "status", (int)verdict_of(document), "version", document->version,
                             "started", document->started, "seconds", document->seconds, "targets",
                             targets, "cases", cases);
    document_put_scenarios(&view, document);
    fields_append_json(out, view, JSON_COMPACT | JSON_ENSURE_ASCII);
}

void render_html_head(struct text *out)
{
    text_format(out, "%s<style>\n%s</style>\n", page_head, page_style);
}

void render_html(struct text *out, const struct document *document)
{
    render_html_head(out);
    text_append(out, page_body);
    if (document->changes) {
        text_append(out, "<article id=\"change-tables\" class=\"wide\" hidden>\n<p>");
        changes_append_tally(out, document->changes);
        text_append(out, "</p>\n");
        changes_render_markup(out, document->changes, true);
        text_append(out, "</article>\n");
    }
    size_t start = markup_start(out, "<pre id=\"plain\">");
    render_text(out, document, (struct render_options){.verbose = true});
    markup_xml(out, start);
    start = markup_start(out, "</pre>\n<script id=\"view\" type=\"application/json\">");
    append_view(out, document);
    markup_script(out, start);
    text_format(out, "</script>\n<script type=\"module\">\n%s%s%s%s</script>\n</html>\n",
                page_charts, page_panel, page_tabs, page_script);
}
