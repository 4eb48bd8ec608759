// What conditions change in a target. It is a flat record, so that a request can carry it to a
// worker, which then needs to know nothing of the conditions' files.
#ifndef TARGET_OVERLAY_H
#define TARGET_OVERLAY_H

#include "target/target.h"

#define OVERLAY_NAME "name"
#define OVERLAY_FOLDER "folder"
#define OVERLAY_TRACE_FOLDER "trace-folder"
#define OVERLAY_PROGRAM "program"
// Prefixes of keys.
#define OVERLAY_ENV "env."
#define OVERLAY_PROOF "proof."
#define OVERLAY_COMMAND "command."
#define OVERLAY_LAUNCHER "launcher."
#define OVERLAY_WITH "with."
#define OVERLAY_WITHOUT "without."

void overlay_set(struct record *overlay, const char *prefix, const char *key, const char *value);
// Whether both choose the program, or give one thing two values.
bool overlay_conflicts(const struct record *left, const struct record *right);

// The same target under the overlay, not yet identified. It borrows both arguments, and must be
// freed even after a failure.
bool overlay_apply(struct target *derived, const struct target *plain, const struct record *overlay,
                   struct error *error);
// Has the agent put the keys of the proof in its hello line. That loads and compiles code, so it
// is not for a process that runs a case.
void overlay_ask_for_proof(struct target *derived);
// Fails if the hello line shows that a condition did not take effect. Its keys are under `prefix`
// in `hello`. Unless the line `is_whole`, a key that it lacks is no fault.
bool overlay_check_proof(const struct record *overlay, const struct record *hello,
                         const char *prefix, bool is_whole, struct error *error);

// The value of a key of the target's overlay, or `otherwise`.
const char *overlay_get(const struct target *target, const char *key, const char *otherwise);

#endif
