// Shows changes in behaviour, given as compare/changes_json.h makes them. NULL shows nothing.
#ifndef REPORT_CHANGES_RENDER_H
#define REPORT_CHANGES_RENDER_H

#include "report/render.h"

#include <jansson.h>

// Each section ends with a blank line.
void changes_render_text(struct text *out, const json_t *report, struct render_options options);
void changes_render_markup(struct text *out, const json_t *report, bool is_html);
// For reports that list tests. Moves `index`, which starts as 0, past the next change that fails
// the run, and returns that or NULL.
const json_t *changes_next_unexpected(const json_t *report, size_t *index);
// Such as "value of PROVIDER/EVENT.FIELD", which is the same in every run that has the change.
void changes_append_title(struct text *out, const json_t *entry);
// The old and new values, the cases, and the command that shows it, on several lines.
void changes_append_details(struct text *out, const json_t *entry);
// Such as "3 behaviour changes: 2 unexpected, 1 accepted."
void changes_append_tally(struct text *out, const json_t *report);

#endif
