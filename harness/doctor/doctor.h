// Takes a target through starting, tracing and exiting, one step at a time, and explains the first
// that fails.
#ifndef DOCTOR_DOCTOR_H
#define DOCTOR_DOCTOR_H

#include "base/file.h"
#include "target/target.h"

// The texts are not yet safe to print.
struct doctor_finding {
    const char *step;
    bool worked;
    const char *seen; // what the step saw, or why it failed
    const char *last_output;
    const char *advice;
};

typedef void doctor_show(const struct doctor_finding *finding);

// `source` is the text of a target file, or empty for the target of that name.
bool doctor_load(struct target *target, const struct definitions *definitions, const char *name,
                 const char *source, struct arena *arena, struct error *error);
// Shows each step as it ends, and waits up to `seconds` (times the target's factor)
// for each. The target is identified once it has said hello. False if there is no verdict.
bool doctor_examine(struct target *target, const char *source, double seconds, doctor_show *show,
                    bool *all_passed, struct error *error);
// The worker's side of it.
bool doctor_serve(struct error *error);
// Runs one case for each capability of a target that has passed those steps. Shows each that
// fails, or else one finding for them all.
bool doctor_try_capabilities(const char *target, doctor_show *show, bool *all_passed,
                             struct error *error);

// Appends the `command` of a target file. Words that name files are made absolute, since a target
// runs in a folder of its own.
void doctor_draft_command(struct text *out, const string_array *words);
// Appends a target file for an identified target: one that runs `words`, or, if there are none,
// one that extends the target.
void doctor_draft(struct text *out, const struct target *target, const string_array *words,
                  const struct definitions *definitions);

#endif
