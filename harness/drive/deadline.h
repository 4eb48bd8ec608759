// A deadline in the target's own time, which stands still while the machine keeps the target or
// its harness from the processor. The caller supplies the clock and the measurements.
#ifndef DRIVE_DEADLINE_H
#define DRIVE_DEADLINE_H

#include "platform/process.h"

enum {
    // On the clock, a wait takes at most so many times its patience.
    DEADLINE_MOST_STRETCH = 5
};

enum deadline_state {
    DEADLINE_OPEN,
    DEADLINE_MISSED,
    DEADLINE_STARVED, // the clock has run out, but the target has not had its time
};

struct deadline {
    double patience_ms;
    double set_ms;
    double due_ms;
    double withheld_ms;
    bool stretches;
    double measured_ms; // when `usage` was taken; 0 before the first time
    struct process_usage usage;
    double
        excusable_ms; // measured time in which the target did not run, and that is not yet withheld
};

// One that does not stretch is a plain timer.
struct deadline deadline_set(double now_ms, double patience_ms, bool stretches);
// Measuring is costly, so it does not begin until a wait has lasted unusually long.
bool deadline_wants_usage(const struct deadline *deadline, double now_ms);
void deadline_note_usage(struct deadline *deadline, double now_ms, struct process_usage usage);
// For a time in which the harness itself stood still, as when a virtual machine is paused.
void deadline_note_absence(struct deadline *deadline, double absent_ms);
enum deadline_state deadline_state(const struct deadline *deadline, double now_ms);

#endif
