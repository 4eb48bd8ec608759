#include "drive/deadline.h"

#include <math.h>

enum {
    MEASUREMENTS_PER_TIMEOUT = 20
};

struct deadline deadline_set(double now_ms, double timeout_ms, bool is_extensible)
{
    return (struct deadline){timeout_ms, now_ms, now_ms + timeout_ms,
                             .is_extensible = is_extensible};
}

bool deadline_wants_usage(const struct deadline *deadline, double now_ms)
{
    double since_ms = now_ms - fmax(deadline->set_ms, deadline->measured_ms);
    return deadline->is_extensible && (now_ms >= deadline->due_ms ||
                                       since_ms >= deadline->timeout_ms / MEASUREMENTS_PER_TIMEOUT);
}

void deadline_extend(struct deadline *deadline, double lost_ms)
{
    if (!deadline->is_extensible)
        return;
    deadline->starved_ms += lost_ms;
    deadline->due_ms = deadline->set_ms + fmin(deadline->timeout_ms + deadline->starved_ms,
                                               deadline->timeout_ms * DEADLINE_MOST_EXTENSION);
}

// Starved time is the time that the target waited for a CPU, but at most the time in which none of
// its threads ran. The system reports a wait only once it is over, so it may belong to earlier
// measurements. A target that is ready but has not run at all is taken to be waiting now.
void deadline_note_usage(struct deadline *deadline, double now_ms, struct process_usage usage)
{
    if (deadline->measured_ms > 0) {
        double passed_ms = now_ms - deadline->measured_ms;
        double ran_ms = fmax(usage.ran_ms - deadline->usage.ran_ms, 0);
        double waited_ms = fmax(usage.waited_ms - deadline->usage.waited_ms,
                                usage.is_ready && ran_ms == 0 ? passed_ms : 0);
        deadline->not_running_ms += fmax(passed_ms - ran_ms, 0);
        double discounted_ms = fmin(waited_ms, deadline->not_running_ms);
        deadline->not_running_ms -= discounted_ms;
        deadline_extend(deadline, discounted_ms);
    }
    deadline->measured_ms = now_ms;
    deadline->usage = usage;
}

enum deadline_state deadline_state(const struct deadline *deadline, double now_ms)
{
    // Nearly all of the timeout is enough. Otherwise ever smaller extensions would never end.
    double enough_ms = deadline->timeout_ms * (1 - 1.0 / MEASUREMENTS_PER_TIMEOUT);
    double passed_ms = now_ms - deadline->set_ms;
    if (passed_ms >= deadline->timeout_ms && passed_ms - deadline->starved_ms >= enough_ms &&
        (!deadline->is_extensible || deadline->measured_ms == now_ms))
        return DEADLINE_MISSED;
    return now_ms >= deadline->due_ms ? DEADLINE_STARVED : DEADLINE_OPEN;
}
