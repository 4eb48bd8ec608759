#include "drive/deadline.h"

#include <math.h>

enum {
    MEASUREMENTS_PER_PATIENCE = 20
};

struct deadline deadline_set(double now_ms, double patience_ms, bool stretches)
{
    return (struct deadline){patience_ms, now_ms, now_ms + patience_ms, .stretches = stretches};
}

bool deadline_wants_usage(const struct deadline *deadline, double now_ms)
{
    double since_ms = now_ms - fmax(deadline->set_ms, deadline->measured_ms);
    return deadline->stretches && (now_ms >= deadline->due_ms ||
                                   since_ms >= deadline->patience_ms / MEASUREMENTS_PER_PATIENCE);
}

void deadline_note_absence(struct deadline *deadline, double absent_ms)
{
    if (!deadline->stretches)
        return;
    deadline->withheld_ms += absent_ms;
    deadline->due_ms = deadline->set_ms + fmin(deadline->patience_ms + deadline->withheld_ms,
                                               deadline->patience_ms * DEADLINE_MOST_STRETCH);
}

// A target that blocks has had the processor whenever it wanted it. One whose many threads wait for
// each other has had it for as long as they ran. A wait is reported only once it is over, so it may
// belong to earlier measurements, and a target that is ready but has not run is in one.
void deadline_note_usage(struct deadline *deadline, double now_ms, struct process_usage usage)
{
    if (deadline->measured_ms > 0) {
        double passed_ms = now_ms - deadline->measured_ms;
        double ran_ms = fmax(usage.ran_ms - deadline->usage.ran_ms, 0);
        double waited_ms = fmax(usage.waited_ms - deadline->usage.waited_ms,
                                usage.is_ready && ran_ms == 0 ? passed_ms : 0);
        deadline->excusable_ms += fmax(passed_ms - ran_ms, 0);
        double discounted_ms = fmin(waited_ms, deadline->excusable_ms);
        deadline->excusable_ms -= discounted_ms;
        deadline_note_absence(deadline, discounted_ms);
    }
    deadline->measured_ms = now_ms;
    deadline->usage = usage;
}

enum deadline_state deadline_state(const struct deadline *deadline, double now_ms)
{
    // The last part of the patience could be chased for ever in smaller and smaller steps.
    double enough_ms = deadline->patience_ms * (1 - 1.0 / MEASUREMENTS_PER_PATIENCE);
    double passed_ms = now_ms - deadline->set_ms;
    if (passed_ms >= deadline->patience_ms && passed_ms - deadline->withheld_ms >= enough_ms &&
        (!deadline->stretches || deadline->measured_ms == now_ms))
        return DEADLINE_MISSED;
    return now_ms >= deadline->due_ms ? DEADLINE_STARVED : DEADLINE_OPEN;
}
