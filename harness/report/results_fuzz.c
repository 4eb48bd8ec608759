// Fuzzes result documents. One that loads must go through every report, a comparison and a merge,
// with no control character reaching a report.
#include "compare/behaviour.h"
#include "compare/merge.h"
#include "report/render.h"
#include "result/document_json.h"

#include <stdlib.h>

// Frees the comparison.
static void render_comparison(struct text *out, struct comparison *comparison, bool is_made)
{
    struct error error;
    if (is_made && comparison_find_changes(comparison, &(struct change_search){0}, &error)) {
        comparison_require_fix(comparison, "sampler/rate", &error);
        comparison_render_text(out, comparison, (struct render_options){0});
        comparison_render_markdown(out, comparison);
        comparison_render_json(out, comparison);
        accepted_append_draft(out, &comparison->changes);
    }
    comparison_free(comparison);
}

int LLVMFuzzerTestOneInput(const unsigned char *bytes, size_t size)
{
    struct document document = {0};
    struct text out = {0};
    struct error error;
    if (document_parse(&document, (const char *)bytes, size, &error)) {
        render_text(&out, &document, (struct render_options){0});
        render_text(&out, &document, (struct render_options){.conformance = true});
        document_append_json(&out, &document);
        render_junit(&out, &document);
        render_tap(&out, &document);
        render_markdown(&out, &document);
        render_html(&out, &document);
        struct comparison with_itself = {0}, within = {0};
        render_comparison(&out, &with_itself,
                          comparison_make(&with_itself, &document, &document, NULL, &error));
        if (document.target_count >= 2)
            render_comparison(&out, &within, comparison_make_within(&within, &document, &error));
        struct document whole;
        if (merge_shards(&whole, &document, 1, &error))
            document_append_json(&out, &whole);
        document_free(&whole);
    }
    for (size_t i = 0; i < out.length; i++) {
        if ((unsigned char)out.bytes[i] < ' ' && out.bytes[i] != '\n')
            abort();
    }
    text_free(&out);
    document_free(&document);
    return 0;
}
