// The overall result of a run, and the words that all reports use for it.
#ifndef REPORT_VERDICT_H
#define REPORT_VERDICT_H

#include "base/text.h"
#include "result/document.h"

// The values are the program's exit statuses.
enum verdict {
    VERDICT_AS_EXPECTED = 0,
    VERDICT_UNEXPECTED = 1,
    VERDICT_BAD_INPUT = 2, // nothing ran, a target could not be used, or a scenario was wrong
    VERDICT_NONE = 3,
};

enum verdict verdict_of(const struct document *document);
// Whether the run cannot pass because every case of this target is unsupported.
bool verdict_lacks_checks(const struct document *document, const struct document_target *target);
// One sentence, such as "All 12 cases are as expected."
void verdict_append(struct text *out, const struct document *document);
// Such as "12 passed, 1 known failure".
void verdict_append_tally(struct text *out, const size_t tally[ROW_COUNT]);

// Such as "known failure"; in capitals if it fails the run.
const char *row_status_label(enum row_status row_status);
bool row_status_fails_run(enum row_status row_status);
bool row_status_lacks_verdict(enum row_status row_status);

#endif
