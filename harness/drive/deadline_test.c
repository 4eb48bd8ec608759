#include "drive/deadline.h"

#include <criterion/criterion.h>

TestSuite(deadline, .timeout = 120);

static double ended_ms;

// Waits as child.c does, for a target that runs and waits for these shares of the time.
static enum deadline_state wait_for(double running, double waiting, bool is_extensible)
{
    struct deadline deadline = deadline_set(7, 20000, is_extensible);
    for (unsigned tick = 0;; tick++) {
        ended_ms = 100.0 * tick;
        double now_ms = 7 + ended_ms;
        if (deadline_wants_usage(&deadline, now_ms))
            deadline_note_usage(
                &deadline, now_ms,
                (struct process_usage){now_ms * running, now_ms * waiting, running + waiting > 0});
        if (deadline_state(&deadline, now_ms) != DEADLINE_OPEN)
            return deadline_state(&deadline, now_ms);
    }
}

Test(deadline, a_target_that_blocks_or_spins_on_a_quiet_machine_fails_on_time)
{
    cr_assert_eq(wait_for(0, 0, true), DEADLINE_MISSED);
    cr_assert_eq(ended_ms, 20000);
    cr_assert_eq(wait_for(1, 0, true), DEADLINE_MISSED);
    cr_assert_eq(ended_ms, 20000);
}

Test(deadline, threads_that_starve_each_other_are_no_excuse)
{
    cr_assert_eq(wait_for(2, 62, true), DEADLINE_MISSED);
    cr_assert_eq(ended_ms, 20000);
}

Test(deadline, half_a_core_gets_about_twice_the_time_and_then_fails)
{
    cr_assert_eq(wait_for(0.5, 0.5, true), DEADLINE_MISSED);
    cr_assert(ended_ms >= 36000 && ended_ms <= 40000, "%g", ended_ms);
}

Test(deadline, a_target_that_never_gets_its_time_is_not_blamed)
{
    cr_assert_eq(wait_for(0.1, 0.9, true), DEADLINE_STARVED);
    cr_assert_eq(ended_ms, 100000);
}

Test(deadline, a_wait_counts_before_the_system_reports_it)
{
    struct deadline deadline = deadline_set(7, 20000, true);
    deadline_note_usage(&deadline, 1007, (struct process_usage){.is_ready = true});
    deadline_note_usage(&deadline, 20007, (struct process_usage){.is_ready = true});
    cr_assert_eq(deadline_state(&deadline, 20007), DEADLINE_OPEN);
}

Test(deadline, a_timer_keeps_to_the_clock)
{
    cr_assert_eq(wait_for(0.1, 0.9, false), DEADLINE_MISSED);
    cr_assert_eq(ended_ms, 20000);
}

Test(deadline, a_paused_machine_takes_nothing_from_the_target)
{
    struct deadline deadline = deadline_set(7, 20000, true);
    deadline_extend(&deadline, 60000);
    deadline_note_usage(&deadline, 60107, (struct process_usage){0});
    cr_assert_eq(deadline_state(&deadline, 60107), DEADLINE_OPEN);
}
