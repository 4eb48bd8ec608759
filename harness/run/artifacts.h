// The folders in which cases leave their traces and their target's output.
#ifndef RUN_ARTIFACTS_H
#define RUN_ARTIFACTS_H

#include "check/recording.h"

// Where a run keeps things. A temporary root is not made until something goes into it, so that a
// run that is killed leaves nothing.
struct artifacts_root {
    struct text path; // empty if there is nowhere to keep anything
    bool is_temporary;
};

// `chosen` is the user's folder, or NULL for a temporary one. Close the root even after a failure.
bool artifacts_root_open(struct artifacts_root *root, const char *chosen, struct error *error);
// Removes a temporary root's empty folders.
void artifacts_root_close(struct artifacts_root *root);

// ROOT/TARGET/SCENARIO/CASE, and +ATTEMPT after the first.
void artifacts_append_folder(struct text *path, const struct artifacts_root *root,
                             const char *target, const char *scenario, const char *case_name,
                             size_t attempt);
// Notes in the result where the traces are, or why they are not, which does not change its outcome.
void artifacts_store(const char *private_root, const char *folder,
                     const struct recording *recording, struct result *result);
// Removes what artifacts_store has put in the folder, and the folder if that is all.
void artifacts_discard(const char *folder);
// The same for every attempt at a case, given the folder of the first.
void artifacts_discard_attempts(const char *first);

#endif
