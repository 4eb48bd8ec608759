// Fuzzes result documents. One that loads must go through every report, a comparison and a merge,
// with no control character reaching a report.
#include "compare/compare.h"
#include "compare/merge.h"
#include "report/render.h"
#include "result/document_json.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const unsigned char *bytes, size_t size)
{
    struct document document = {0};
    struct comparison comparison = {0};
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
        if (comparison_make(&comparison, &document, &document, NULL, &error)) {
            comparison_require_fix(&comparison, "sampler/rate", &error);
            comparison_render_text(&out, &comparison, (struct render_options){0});
            comparison_render_markdown(&out, &comparison);
            comparison_render_json(&out, &comparison);
        }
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
    comparison_free(&comparison);
    document_free(&document);
    return 0;
}
