// Drafts a known-failures file from a run.
#ifndef RUN_KNOWN_DRAFT_H
#define RUN_KNOWN_DRAFT_H

#include "run/plan.h"

// It covers every failure of the document that is not yet covered. Each such case is run several
// more times, to learn which checks and values vary. The plan is the one that gave the document.
bool known_draft_append(const struct plan *plan, const struct run_options *options,
                        const struct document *document, struct text *file, struct error *error);

#endif
