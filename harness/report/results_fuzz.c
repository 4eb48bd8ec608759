// Whatever loads must go through every report, a comparison and a merge, with no control
// character reaching a report.
#include "compare/compare.h"
#include "compare/merge.h"
#include "report/render.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const unsigned char *bytes, size_t size)
{
    struct report report = {0};
    struct comparison comparison = {0};
    struct text out = {0};
    struct error error;
    if (report_parse(&report, (const char *)bytes, size, &error)) {
        render_text(&out, &report, (struct render_options){0});
        render_text(&out, &report, (struct render_options){.conformance = true});
        render_json(&out, &report);
        render_junit(&out, &report);
        render_tap(&out, &report);
        render_markdown(&out, &report);
        render_html(&out, &report);
        if (comparison_make(&comparison, &report, &report, &error)) {
            comparison_demand_fix(&comparison, "sampler/rate", &error);
            comparison_render_text(&out, &comparison, false);
            comparison_render_markdown(&out, &comparison);
            comparison_render_json(&out, &comparison);
        }
        json_decref(merge_shards(&report, 1, &error));
    }
    for (size_t i = 0; i < out.length; i++) {
        if ((unsigned char)out.bytes[i] < ' ' && out.bytes[i] != '\n')
            abort();
    }
    text_free(&out);
    comparison_free(&comparison);
    report_free(&report);
    return 0;
}
