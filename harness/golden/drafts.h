// While goldens are recorded, each attempt at each case leaves its text in a folder of drafts. Only
// when all have run can it be seen whether they agree, and so whether there is a golden to propose.
#ifndef GOLDEN_DRAFTS_H
#define GOLDEN_DRAFTS_H

#include "base/file.h"
#include "golden/golden.h"

// `origin` names the check and the case that made the draft.
bool drafts_add(const char *folder, const char *golden_path, const char *origin,
                const struct golden *golden, struct error *error);

struct draft_outcome {
    string_array pending;  // the files that were written
    struct text conflicts; // for people: the goldens whose drafts differ, and how
};

// Writes the pending file of each golden whose drafts agree with each other and not with it. Any
// earlier pending file of a golden that has drafts goes. The paths live in the arena.
bool drafts_write(const char *folder, struct arena *arena, struct draft_outcome *draft_outcome,
                  struct error *error);

#endif
