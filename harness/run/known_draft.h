// Drafts a known-failures file from a run.
#ifndef RUN_KNOWN_DRAFT_H
#define RUN_KNOWN_DRAFT_H

#include "result/document.h"

// It covers every failure of the document that is not yet covered.
void known_draft_append(const struct document *document, struct text *file);

#endif
