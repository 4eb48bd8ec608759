// Shows changes in behaviour, given as compare/changes_json.h makes them. NULL shows nothing.
#ifndef REPORT_CHANGES_RENDER_H
#define REPORT_CHANGES_RENDER_H

#include "report/render.h"

#include <jansson.h>

// Each section ends with a blank line.
void changes_render_text(struct text *out, const json_t *report, struct render_options options);
void changes_render_markup(struct text *out, const json_t *report, bool is_html);
// Such as "3 behaviour changes: 2 unexpected, 1 accepted."
void changes_append_tally(struct text *out, const json_t *report);

#endif
