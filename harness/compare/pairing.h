// Which target of an old run to compare with which of a new one.
#ifndef COMPARE_PAIRING_H
#define COMPARE_PAIRING_H

#include "base/file.h"
#include "result/document.h"

// One side may be NULL, where a run lacks the target.
struct target_pair {
    const struct document_target *old;
    const struct document_target *new;
};

typedef ARRAY_OF(struct target_pair) target_pairs;

// Pairs as each OLD=NEW of `given` says, which may be NULL; then by name; then by runtime; then if
// one is left on each side. It fails if some are left on both sides, since a regression would then
// look like one case removed and another added. The caller frees the items.
bool pairing_make(target_pairs *pairs, const struct document *old, const struct document *new,
                  const string_array *given, struct error *error);

#endif
