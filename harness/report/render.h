// The reports. Each appends to `out`, whose `failed` flag tells if memory ran out.
#ifndef REPORT_RENDER_H
#define REPORT_RENDER_H

#include "base/text.h"
#include "report/report.h"

struct render_options {
    bool coloured;
    bool verbose;     // known failures in full, and every case in the table
    bool conformance; // the porter's view, in place of each failure
};

void render_text(struct text *out, const struct report *report, struct render_options options);
// The porter's view of one target, as text.
void render_conformance(struct text *out, const struct report *report,
                        const struct report_target *target, bool coloured);
void render_json(struct text *out, const struct report *report);
void render_junit(struct text *out, const struct report *report);
void render_tap(struct text *out, const struct report *report);
void render_markdown(struct text *out, const struct report *report);
void render_html(struct text *out, const struct report *report);

// Any JSON value, with json_dump's flags. NULL counts as memory having run out.
void render_json_value(struct text *out, const json_t *value, size_t flags);

#endif
