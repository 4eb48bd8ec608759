// What conditions change in a target. It is a flat record, so that a request can carry it to a
// worker, which then needs to know nothing of the conditions' files.
#ifndef TARGET_OVERRIDES_H
#define TARGET_OVERRIDES_H

#include "target/target.h"

#define OVERRIDE_NAME "name"
#define OVERRIDE_FOLDER "folder"
#define OVERRIDE_TRACE_FOLDER "trace-folder"
#define OVERRIDE_PROGRAM "program"
// Prefixes of keys.
#define OVERRIDE_ENV "env."
#define OVERRIDE_PROOF "proof."
#define OVERRIDE_COMMAND "command."
#define OVERRIDE_LAUNCHER "launcher."
#define OVERRIDE_WITH "with."
#define OVERRIDE_WITHOUT "without."

void overrides_set(struct record *overrides, const char *prefix, const char *key,
                   const char *value);
// Whether both choose the program, or give one thing two values.
bool overrides_conflict(const struct record *left, const struct record *right);

// The same target with the overrides, not yet identified. It borrows both arguments, and must be
// freed even after a failure.
bool overrides_apply(struct target *derived, const struct target *plain,
                     const struct record *overrides, struct error *error);
// Has the agent put the keys of the proof in its hello line. That loads and compiles code, so it
// is not for a process that runs a case.
void overrides_ask_for_proof(struct target *derived);
// Fails if the hello line shows that a condition did not take effect. Its keys are under `prefix`
// in `hello`. Unless the line `is_whole`, a key that it lacks is no fault.
bool overrides_check_proof(const struct record *overrides, const struct record *hello,
                           const char *prefix, bool is_whole, struct error *error);

// The value of a key of the target's overrides, or `otherwise`.
const char *overrides_get(const struct target *target, const char *key, const char *otherwise);

#endif
