// A timeout that does not count the time for which the target or the harness is starved, that is,
// waits for a CPU. The caller supplies the clock and the measurements.
#ifndef DRIVE_DEADLINE_H
#define DRIVE_DEADLINE_H

#include "platform/process.h"

enum {
    // On the clock, a wait takes at most so many times its timeout.
    DEADLINE_MOST_EXTENSION = 5
};

enum deadline_state {
    DEADLINE_OPEN,
    DEADLINE_MISSED,
    DEADLINE_STARVED, // the longest extension is over, and the target still lacked a CPU
};

struct deadline {
    double timeout_ms;
    double set_ms;
    double due_ms;
    double starved_ms;
    bool is_extensible;
    double measured_ms; // when `usage` was taken; 0 before the first time
    struct process_usage usage;
    double not_running_ms; // measured, and not yet counted as starved
};

// One that is not extensible is a plain timer.
struct deadline deadline_set(double now_ms, double timeout_ms, bool is_extensible);
// Measuring is costly, so it does not begin until a wait has lasted unusually long.
bool deadline_wants_usage(const struct deadline *deadline, double now_ms);
void deadline_note_usage(struct deadline *deadline, double now_ms, struct process_usage usage);
// For a time in which the harness itself did not run, as when a virtual machine is paused.
void deadline_extend(struct deadline *deadline, double lost_ms);
enum deadline_state deadline_state(const struct deadline *deadline, double now_ms);

#endif
