// Runs one case against one target, in a fresh process, and records what happens.
#ifndef DRIVE_DRIVE_H
#define DRIVE_DRIVE_H

#include "check/recording.h"
#include "target/target.h"

// Fills in the whole recording, whose `early_end` says if anything went wrong.
void drive_case(const struct definitions *definitions, const struct target *target,
                const struct scenario_case *test_case, struct recording *recording);
// Starts the target just to read the keys of its hello line, and its `os`, `arch` and `build`.
bool drive_hello(const struct definitions *definitions, const struct target *target,
                 struct record *hello, struct error *error);

#endif
